"""Reading a request's body, token and query, within the limits on size and time."""

import asyncio
import io
import time
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.table.limits import LARGEST_MESSAGE
from longtable.web import models
from longtable.web.limits import SILENCE_SECONDS, SLOWEST_BODY

T = TypeVar("T", bound=models.Input)


async def read_body(request: Request, limit: int) -> bytes:
    """The body, or if it is longer than `limit` only enough of it to show that."""
    body = io.BytesIO()  # Unlike a bytearray, it gives up its bytes without copying them.
    chunks = request.stream()
    began = time.monotonic()
    try:
        while body.tell() <= limit:
            behind = max(0, time.monotonic() - began - body.tell() / SLOWEST_BODY)
            async with asyncio.timeout(SILENCE_SECONDS - behind):
                body.write(await anext(chunks))
    except StopAsyncIteration:
        pass
    except (ClientDisconnect, TimeoutError):
        raise Refusal(
            "bad_request", say("The request was cut short, or came too slowly.")
        ) from None
    return body.getvalue()


async def read_json(request: Request, model: type[T], if_empty: bytes = b"") -> T:
    body = await read_body(request, LARGEST_MESSAGE)
    return models.parse(model.model_validate, body or if_empty, "bad_request")


def bearer_token(request: Request) -> str | None:
    header = request.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # A proxy in front may use Basic for its own login; that is not a seat token.
    if not header or scheme.lower() == "basic":
        return None
    if scheme.lower() != "bearer":
        raise _no_token()
    return token.strip()


def required_token(request: Request) -> str:
    token = bearer_token(request)
    if token is None:
        raise _no_token()
    return token


def whole_number(request: Request, name: str) -> int | None:
    typed = request.query_params.get(name)
    if typed is None:
        return None
    if not (typed.isascii() and typed.isdigit() and len(typed) < 16):
        raise Refusal("bad_request", f"“{name}” must be a whole number.")
    return int(typed)


def _no_token() -> Refusal:
    return Refusal("bad_token", "Send a seat's token as “Authorization: Bearer TOKEN”.")
