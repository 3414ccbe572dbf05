"""The security headers on every reply, unless its route has set a stricter one."""

from collections import Counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from longtable.web.addresses import route_path

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    b" font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self';"
    b" worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    # A page's address holds its table's code. "no-referrer" would also blank our Origin header.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
)
_OVER_HTTPS = (
    *_ALWAYS,
    (b"strict-transport-security", b"max-age=15552000"),
    (b"cross-origin-opener-policy", b"same-origin"),
)


class SecurityHeadersMiddleware:
    """It sees every reply, so it also counts those under /api by status, for the metrics."""

    def __init__(self, app: ASGIApp, statuses: Counter[int]) -> None:
        self._app = app
        self._statuses = statuses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = _OVER_HTTPS if scope["scheme"] == "https" else _ALWAYS
                own = message.get("headers", ())
                named = {name for name, _ in own}
                message["headers"] = [*own, *(pair for pair in added if pair[0] not in named)]
                if route_path(scope).startswith("/api/"):
                    self._statuses[message["status"]] += 1
            await send(message)

        await self._app(scope, receive, send_with_headers)
