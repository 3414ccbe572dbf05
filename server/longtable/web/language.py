"""The language that a request or a socket asks for, with `?lang=`."""

from contextvars import ContextVar

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from longtable.engine.language.rendering import Language
from longtable.live.fanout.frames import Encoded
from longtable.live.fanout.outbox import Close, Outbox
from longtable.web.context import context_of

PARAMETER = "lang"

reply_language: ContextVar[Language | None] = ContextVar("reply_language", default=None)


def language_of(connection: HTTPConnection) -> Language | None:
    """Accept-Language does not count: a browser sends it for programs that asked for nothing."""
    if not connection.scope.get("query_string"):
        return None
    wish = connection.query_params.get(PARAMETER, "")
    return context_of(connection).registry.catalogue.languages.choose([wish])


class LanguageMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Always set, as a connection's next request may inherit this one's context.
        reply_language.set(language_of(HTTPConnection(scope)) if scope["type"] == "http" else None)
        await self._app(scope, receive, send)


class TranslatedOutbox(Outbox):
    __slots__ = ("_socket",)

    def __init__(self, socket: Outbox, language: Language) -> None:
        super().__init__()
        self._socket, self.language = socket, language

    def send(self, frame: bytes) -> None:
        if isinstance(frame, Encoded) and self.language:
            frame = frame.in_language(self.language)
        self._socket.send(frame)

    def close(self, code: Close) -> None:
        self._socket.close(code)


def in_language(socket: Outbox, language: Language | None) -> Outbox:
    return TranslatedOutbox(socket, language) if language else socket
