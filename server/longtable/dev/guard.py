"""Keeping other sites out, as the dev page shows secrets and source, and writes files."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from longtable.engine import Refusal
from longtable.web.guards.origins import check_origin
from longtable.web.replies import error_reply


class OwnPagesOnly:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._names = {"localhost", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan" and not self._allows(Headers(scope=scope)):
            refusal = Refusal(
                "bad_origin",
                "longtable dev answers only its own pages, at localhost, an IP address or the name"
                " given as --host.",
            )
            app = error_reply(refusal) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send)

    def _allows(self, headers: Headers) -> bool:
        with suppress(Refusal, ValueError):
            check_origin(headers, ())
            # Any site can point a name of its own at this machine, and so become "the same origin".
            name = urlsplit(f"//{headers.get('host', '')}").hostname or ""
            return name in self._names or bool(ip_address(name))
        return False
