"""The ASGI application, which serves everything but the sockets."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from longtable.engine import Refusal
from longtable.history.loading import HistoryLost
from longtable.live.registry import TableRegistry
from longtable.push.reminders import Reminders
from longtable.store import StoreUnavailable
from longtable.web.addresses import is_this_machine
from longtable.web.guards.admission import Admission
from longtable.web.guards.headers import SecurityHeaders
from longtable.web.guards.proxies import Forwarded, Proxies
from longtable.web.guards.rate_limits import RateLimitMiddleware
from longtable.web.guards.rejections import Rejections
from longtable.web.replies import reply_to_error, reply_to_fault
from longtable.web.requests import route
from longtable.web.routes import api_routes
from longtable.web.routes.health import Health
from longtable.web.routes.metrics import Metrics
from longtable.web.routes.openapi import SchemaApi
from longtable.web.routes.pages import page_routes
from longtable.web.routes.push import PushApi
from longtable.web.settings import Settings

_EXPECTED = (Refusal, HTTPException, StoreUnavailable, TimeoutError, HistoryLost)


class App:
    def __init__(self, registry: TableRegistry, settings: Settings) -> None:
        self.registry = registry
        self.settings = settings
        self.health = Health(registry.store)
        self.rejections = Rejections()
        self.admission = Admission(registry, settings, self.rejections)
        contact = settings.push_contact or settings.public_url
        self.reminders = Reminders(registry, settings.push_services, contact)
        metrics = Metrics(registry, self.health, self.rejections.counts, self.reminders.deliveries)
        self.routes = [
            route("GET", "/healthz", self.health.health),
            route("GET", "/metrics", metrics.metrics),
            *api_routes(registry, self._invite_base),
            *PushApi(registry, self.reminders).routes(),
        ]
        self.routes += SchemaApi(tuple(self.routes)).routes()
        routed = Starlette(
            routes=[*self.routes, *page_routes()],
            middleware=[
                *_sharing_with(settings.origins),
                Middleware(GZipMiddleware, compresslevel=6),
                Middleware(RateLimitMiddleware, self.admission, settings.limits),
            ],
            exception_handlers={
                **dict.fromkeys(_EXPECTED, reply_to_error),
                Exception: reply_to_fault,
            },
        )
        self._app = Forwarded(SecurityHeaders(routed, metrics.statuses), Proxies(settings.proxies))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    def _invite_base(self, request: Request) -> str:
        """The public address, or else the one in the host's own browser if friends can use it."""
        if self.settings.public_url:
            return self.settings.public_url
        if self.settings.lan_url and is_this_machine(request.url.hostname or ""):
            return self.settings.lan_url
        return str(request.base_url).rstrip("/")


def _sharing_with(origins: tuple[str, ...]) -> list[Middleware]:
    """No credentials are allowed, as a seat's token is never a cookie."""
    sharing = Middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_methods=("GET", "POST", "PUT", "DELETE"),
        allow_headers=("authorization", "content-type", "if-none-match"),
        expose_headers=("content-disposition", "etag", "retry-after"),
    )
    return [sharing] if origins else []
