"""Building the Starlette app."""

import asyncio
import logging
import os
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import WebSocketRoute

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal
from longtable.history.loading import HistoryLost
from longtable.live.compressing import Compressor
from longtable.live.limits import Limits
from longtable.live.registry import IDLE_SECONDS, MOST_TABLES, TableRegistry
from longtable.live.retention import Retention, enforce
from longtable.store import StoreUnavailable
from longtable.store.opening import open_store
from longtable.testing.packs import offer_packs
from longtable.web import settings as read
from longtable.web.context import Context
from longtable.web.guards.password import HEADER as PASSWORD_HEADER
from longtable.web.guards.proxies import ForwardedMiddleware, PublicPathMiddleware
from longtable.web.guards.rate_limits import RateLimitMiddleware
from longtable.web.guards.security_headers import SecurityHeadersMiddleware
from longtable.web.language import LanguageMiddleware
from longtable.web.limits import MOST_SOCKETS, NO_ADDRESS_LIMITS, AddressLimits
from longtable.web.replies import reply_to_error, reply_to_fault
from longtable.web.routes import API_ROUTES, pages
from longtable.web.settings import DEFAULT_DATA, BadSetting, PathName, Paths, Settings, Words
from longtable.web.site.hooks import OnGameEnd, SignedInUser
from longtable.web.sockets.endpoint import table_socket

logger = logging.getLogger(__name__)

_EXPECTED_ERRORS = (
    Refusal,
    HTTPException,
    StoreUnavailable,
    TimeoutError,
    HistoryLost,
    MemoryError,
)


def create_app(
    data: PathName = DEFAULT_DATA,
    *,
    redis: str | None = None,
    wait_replicas: int = 0,
    public_url: str | None = None,
    password: str | None = None,
    game: Paths = None,
    pack: Paths = None,
    keep_finished: float | None = None,
    keep_abandoned: float | None = None,
    trusted_proxy: Words = None,
    allow_origin: Words = None,
    rate_limits: bool | Literal["on", "off"] = True,
    max_sockets: int = MOST_SOCKETS,
    max_tables: int = MOST_TABLES,
    max_store: int | str | None = None,
    webhook: str | None = None,
    webhook_secret: str | None = None,
    push_host: Words = None,
    push_contact: str | None = None,
    webhook_host: Words = None,
    idle_seconds: float = IDLE_SECONDS,
    describe_pack: Callable[[str], object] = logger.info,
    signed_in_user: SignedInUser | None = None,
    on_game_end: OnGameEnd | None = None,
) -> Starlette:
    """Longtable as a Starlette app. Each keyword means what the flag of `longtable serve` does.

    Games and packs are read at once, and `describe_pack` is given each line about a pack. The
    store is opened by the app's lifespan, so an app that mounts this one must run that too.

    `signed_in_user` gives the `User` of a request, or None for a guest. `on_game_end` is given a
    `GameEnded` at least once for each game. Either may be async. See docs/recipes/your-site.md.
    """
    if not all(days is None or days > 0 for days in (keep_finished, keep_abandoned)):
        raise BadSetting(
            "Days to keep a table must be above 0; leave the flag out to keep it for ever."
        )
    if min(max_sockets, max_tables) < 1 or idle_seconds <= 0:
        raise BadSetting("--max-sockets, --max-tables and --idle-seconds must be above 0.")
    if rate_limits not in (True, False, "on", "off"):
        raise BadSetting("--rate-limits must be on or off.")
    if not all(each is None or callable(each) for each in (signed_in_user, on_game_end)):
        raise BadSetting("signed_in_user and on_game_end must be functions.")
    most_bytes = read.store_size(max_store)
    limited = rate_limits in (True, "on")
    settings = Settings(
        public_url=read.public_url(public_url) if public_url else None,
        origins=tuple(map(read.allowed_origin, read.words(allow_origin))),
        proxies=tuple(map(read.proxy_network, read.words(trusted_proxy))),
        limits=AddressLimits() if limited else NO_ADDRESS_LIMITS,
        most_sockets=min(max_sockets, read.room_for_sockets()),
        push_services=tuple(map(read.push_service, read.words(push_host))),
        push_contact=read.contact_address(push_contact) if push_contact else None,
        webhook_hosts=tuple(map(read.webhook_host, read.words(webhook_host))),
        retention=Retention(keep_finished, keep_abandoned),
        password_hash=None if password is None else read.password(password),
        signed_in_user=signed_in_user,
        on_game_end=on_game_end,
        webhook=read.signed_webhook(webhook, webhook_secret),
    )
    catalogue = Catalogue.discover(read.paths(game))
    for line in offer_packs(catalogue, read.paths(pack)):
        describe_pack(line)

    async def open_registry() -> TableRegistry:
        folder = Path(os.path.expanduser(data))  # noqa: ASYNC240, PTH111 (pathlib may raise)
        store = await open_store(folder, redis, wait_replicas=wait_replicas)
        limits = Limits(rate_limited=limited)
        return TableRegistry(
            store,
            catalogue,
            idle_seconds,
            limits=limits,
            most_tables=max_tables,
            most_bytes=most_bytes,
        )

    return build_app(settings, open_registry)


def build_app(
    settings: Settings, open_registry: Callable[[], Awaitable[TableRegistry]]
) -> Starlette:
    @asynccontextmanager
    async def lifespan(_outermost_app: object) -> AsyncIterator[None]:
        registry = await open_registry()
        context = app.state.context = Context(registry, settings)
        deleting_old_tables = asyncio.create_task(enforce(registry, settings.retention))
        compressing = asyncio.create_task(Compressor(registry).keep_sweeping())
        try:
            for warning in await registry.store.warnings():
                logger.warning("%s", warning)
            yield
        finally:
            deleting_old_tables.cancel()
            compressing.cancel()
            await context.close()

    # Credentials are not allowed, so that no other site can read a reply that a cookie earned.
    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.origins,
        allow_methods=("GET", "POST", "PUT", "DELETE"),
        allow_headers=("authorization", "content-type", "if-none-match", PASSWORD_HEADER),
        expose_headers=("content-disposition", "etag", "retry-after"),
    )
    statuses: Counter[int] = Counter()
    app = Starlette(
        routes=[WebSocketRoute("/ws/{code}", table_socket), *API_ROUTES, *pages.routes],
        middleware=[
            Middleware(ForwardedMiddleware, settings.proxies),
            Middleware(PublicPathMiddleware, settings.public_path),
            Middleware(LanguageMiddleware),
            Middleware(SecurityHeadersMiddleware, statuses, settings.origins),
            # Starlette's own is outside all others, where a 500 would get no security headers.
            Middleware(ServerErrorMiddleware, reply_to_fault),
            *([cors] if settings.origins else []),
            Middleware(GZipMiddleware, compresslevel=6),
            Middleware(RateLimitMiddleware, settings.limits),
        ],
        exception_handlers=dict.fromkeys(_EXPECTED_ERRORS, reply_to_error),
        lifespan=lifespan,
    )
    app.state.statuses = statuses
    return app
