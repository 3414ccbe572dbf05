"""The security headers on every reply, unless its route has set a stricter one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from longtable.web.addresses import route_path

_ALWAYS = (
    (b"x-content-type-options", b"nosniff"),
    # A page's address holds its table's code. "no-referrer" would also blank our Origin header.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
)
_PERMISSIONS = (b"permissions-policy", b"camera=(), microphone=(), geolocation=()")
_NO_PAGES = ("/api/", "/assets/")
"""Nothing under these runs by itself, so a policy that allows nothing will do, and is shorter."""
_NOTHING = (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'")
_OVER_HTTPS = (
    (b"strict-transport-security", b"max-age=15552000"),
    (b"cross-origin-opener-policy", b"same-origin"),
)


def policy(framers: Sequence[str]) -> str:
    """The content security policy of a page that only `framers` may put in a frame."""
    ancestors = " ".join(framers) or "'none'"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self';"
        f" worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"
    )


class SecurityHeadersMiddleware:
    """It sees every reply, so it also counts those under /api by status, for the metrics."""

    def __init__(self, app: ASGIApp, statuses: Counter[int], origins: Iterable[str]) -> None:
        self._app = app
        self._statuses = statuses
        # A frame uses the visitor's own seats, so a site must be named: "*" is not enough.
        framers = [origin for origin in origins if origin != "*"]
        self._for_pages = [(b"content-security-policy", policy(framers).encode()), _PERMISSIONS]
        self._always = [*_ALWAYS]
        if not framers:
            self._always.append((b"x-frame-options", b"DENY"))
        self._over_https = [*self._always, *_OVER_HTTPS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = self._over_https if scope["scheme"] == "https" else self._always
                is_page = not route_path(scope).startswith(_NO_PAGES)
                added = [*added, *(self._for_pages if is_page else [_NOTHING])]
                own = message.get("headers", ())
                named = {name for name, _ in own}
                message["headers"] = [*own, *(pair for pair in added if pair[0] not in named)]
                if route_path(scope).startswith("/api/"):
                    self._statuses[message["status"]] += 1
            await send(message)

        await self._app(scope, receive, send_with_headers)
