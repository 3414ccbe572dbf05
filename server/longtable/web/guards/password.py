"""A private server's password. A program sends it in a header, and a browser holds a cookie."""

import hmac
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.web.context import context_of
from longtable.web.guards.allowances import OverLimit, client_address
from longtable.web.guards.cookies import set_secret_cookie
from longtable.web.guards.origins import check_origin
from longtable.web.settings import password_hash

HEADER = "X-Longtable-Password"

_COOKIE = "longtable_password"


async def require_password(request: Request) -> None:
    """Refuse the request, unless the server has no password or the sender knows it."""
    if not await knows_password(request):
        raise Refusal(
            "password_needed", say("This server is private, and that needs its password.")
        )


async def knows_password(request: Request) -> bool:
    """False if the request offers none. A wrong one is refused."""
    if context_of(request).settings.password_hash is None:
        return True
    if sent := request.headers.get(HEADER):
        check_password(request, _readings(sent))
        return True
    if not (cookie := request.cookies.get(_COOKIE)):
        return False
    # A site that --allow-origin lets in may use the server, but not with a visitor's cookie.
    check_origin(request.headers, [context_of(request).settings.public_origin or ""])
    return hmac.compare_digest(cookie.encode(), (await _cookie_value(request)).encode())


def check_password(request: Request, readings: Iterable[str]) -> None:
    """Past its allowance an address is refused the right one too, so guessing reveals nothing."""
    context, address = context_of(request), client_address(request)
    if (right := context.settings.password_hash) is None:
        return
    try:
        context.admission.wrong_passwords.require(address)
    except OverLimit as refusal:
        context.admission.count_if_rejection(refusal, address)
        raise
    if not any(hmac.compare_digest(password_hash(each), right) for each in readings):
        context.admission.wrong_passwords.charge(address, 1)
        raise Refusal("password_needed", say("That is not this server's password."))


async def remember_password(request: Request, response: Response) -> None:
    set_secret_cookie(request, response, _COOKIE, await _cookie_value(request))


async def _cookie_value(request: Request) -> str:
    """It changes with the password, and without the server's key it is no help in guessing that."""
    context = context_of(request)
    key = await context.key.derived("password cookie")
    return hmac.digest(key, context.settings.password_hash or b"", "sha256").hex()


def _readings(header: str) -> set[str]:
    """A header has no standard encoding: clients send UTF-8, Latin-1 or percent escapes."""
    readings = {header, unquote(header)}
    with suppress(UnicodeDecodeError):
        readings.add(header.encode("latin-1").decode())
    return readings
