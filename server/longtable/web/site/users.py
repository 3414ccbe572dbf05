"""Asking the site who is signed in."""

import asyncio
import logging

from starlette.requests import Request

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.web.context import context_of
from longtable.web.site.hooks import User, call

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3.0


async def site_user(request: Request) -> User | None:
    """Only for a request from our own pages, as a browser adds the site's cookie to anyone's.

    A function that fails is a `Refusal`, which is neither a signing-in nor a signing-out.
    """
    if (function := context_of(request).settings.signed_in_user) is None:
        return None
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            user = await call(function, request)
        if user is None or isinstance(user, User):
            return user
        raise TypeError(f"It must return a longtable.User or None, not {type(user).__name__}.")
    except Exception:
        logger.exception("The signed_in_user function failed.")
        raise Refusal(
            "site_unavailable",
            say("This site cannot say who is signed in just now. Try again soon."),
        ) from None
