"""`longtable serve`."""

import asyncio
import errno
import logging
import resource
import socket
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import uvloop

from longtable.catalogue.catalogue import Catalogue
from longtable.cli import serve_flags
from longtable.cli.banner import print_banner
from longtable.cli.failure import Failure
from longtable.cli.garbage import collect_garbage
from longtable.cli.logs import LogFormat, LogLevel, start_logging
from longtable.cli.serve_flags import Switch, each, flag
from longtable.cli.store_flags import DEFAULT_DATA, Data, Redis, WaitReplicas, expanded
from longtable.live.limits import Limits
from longtable.live.registry import IDLE_SECONDS, MOST_TABLES, TableRegistry
from longtable.live.retention import Retention, enforce
from longtable.store.opening import open_store
from longtable.testing.packs import offer_packs
from longtable.web.addresses import http_url, is_everywhere, network_addresses
from longtable.web.app import App
from longtable.web.limits import NO_ADDRESS_LIMITS, AddressLimits
from longtable.web.server import Server
from longtable.web.settings import Settings

logger = logging.getLogger(__name__)

# macOS says that there is no ceiling, and then refuses anything much above the last of these.
_OPEN_FILES_TO_TRY = (1 << 20, 1 << 16, 10_240)


def serve(
    host: Annotated[str, flag("host", "The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, flag("port", "0 picks a free one.", min=0, max=65535)] = 8000,
    data: Data = DEFAULT_DATA,
    redis: Redis = None,
    wait_replicas: WaitReplicas = 0,
    public_url: Annotated[
        str | None, flag("public-url", "The address in invitations.", "URL")
    ] = None,
    game: Annotated[
        list[Path] | None, flag("game", "Also serve the game in this file or folder.")
    ] = None,
    pack: Annotated[
        list[Path] | None, flag("pack", "Also offer the content pack in this file or folder.")
    ] = None,
    keep_finished: Annotated[
        float | None, flag("keep-finished", "Delete finished games after this long.", "DAYS")
    ] = None,
    keep_abandoned: Annotated[
        float | None,
        flag("keep-abandoned", "Delete unfinished tables this long after their last move.", "DAYS"),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        flag("trusted-proxy", "Believe what this address or network forwards.", "ADDRESS"),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, flag("allow-origin", "Let this site's pages use the server.", "URL")
    ] = None,
    rate_limits: Annotated[
        Switch, flag("rate-limits", "Off is for load tests.", case_sensitive=False)
    ] = Switch.ON,
    max_sockets: Annotated[
        int, flag("max-sockets", "Refuse sockets past this many.", "N", min=1)
    ] = 50_000,
    max_tables: Annotated[
        int, flag("max-tables", "Keep at most this many tables in memory.", "N", min=1)
    ] = MOST_TABLES,
    push_host: Annotated[
        list[str] | None, flag("push-host", "Also send Web Push to this service.", "HOST")
    ] = None,
    push_contact: Annotated[
        str | None, flag("push-contact", "How push services can reach you.", "EMAIL")
    ] = None,
    drain_seconds: Annotated[
        float,
        flag("drain-seconds", "After SIGTERM, serve on with /healthz failing.", "SECONDS", min=0),
    ] = 0,
    idle_seconds: Annotated[
        float,
        flag("idle-seconds", "A table with nobody at it then leaves memory.", "SECONDS", min=1),
    ] = IDLE_SECONDS,
    log_format: Annotated[
        LogFormat, flag("log-format", "JSON also replaces the banner.", case_sensitive=False)
    ] = LogFormat.TEXT,
    log_level: Annotated[
        LogLevel, flag("log-level", "The least that is logged.", case_sensitive=False)
    ] = LogLevel.WARNING,
) -> None:
    """Run the server."""
    start_logging(log_format, log_level, serve_flags.passwords_in(redis))
    if not all(days is None or days > 0 for days in (keep_finished, keep_abandoned)):
        raise Failure(
            "Days to keep a table must be above 0; leave the flag out to keep it for ever."
        )
    settings = Settings(
        public_url=serve_flags.public_origin(public_url) if public_url else None,
        origins=tuple(map(serve_flags.allowed_origin, each(allow_origin))),
        proxies=tuple(map(serve_flags.proxy_network, each(trusted_proxy))),
        limits=AddressLimits() if rate_limits is Switch.ON else NO_ADDRESS_LIMITS,
        most_sockets=min(max_sockets, _room_for_sockets()),
        push_services=tuple(map(serve_flags.push_service, each(push_host))),
        push_contact=serve_flags.contact_address(push_contact) if push_contact else None,
    )
    folder = expanded(data)
    catalogue = Catalogue.discover(game or ())
    for line in offer_packs(catalogue, pack or ()):
        if log_format is LogFormat.TEXT:
            print(line)
        else:
            logger.info("%s", line.strip())

    async def run(listener: socket.socket) -> None:
        urls = _urls_of(listener)
        store = await open_store(folder, redis, wait_replicas=wait_replicas)
        registry = TableRegistry(
            store,
            catalogue,
            idle_seconds,
            limits=Limits(rate_limited=rate_limits is Switch.ON),
            most_tables=max_tables,
        )
        sweeping = asyncio.create_task(enforce(registry, Retention(keep_finished, keep_abandoned)))
        collecting = asyncio.create_task(collect_garbage())
        try:
            for warning in await store.warnings():
                logger.warning("%s", warning)
            server = Server(App(registry, replace(settings, lan_url=urls[0])), drain_seconds)
            server.obey_signals()
            shown = [settings.public_url] if settings.public_url else urls
            if log_format is LogFormat.TEXT:
                print_banner(shown, "Redis" if redis else str(folder))
            logger.info("Ready at %s.", shown[0])
            await server.serve([listener])
        finally:
            sweeping.cancel()
            collecting.cancel()
            await registry.close()

    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        uvloop.run(run(listener))


def _urls_of(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    hosts = (network_addresses() or ["localhost"]) if is_everywhere(host) else [host]
    return [http_url(address, port) for address in hosts]


def _room_for_sockets() -> int:
    """Some open files are kept for requests and the store."""
    files = _raise_open_files()
    return files - min(files // 5, 1000)


def _raise_open_files() -> int:
    """Each socket is an open file, and a process often starts with room for 256 or 1,024."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for most in _OPEN_FILES_TO_TRY:
        wanted = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        if wanted > allowed != resource.RLIM_INFINITY:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                return wanted
    return _OPEN_FILES_TO_TRY[0] if allowed == resource.RLIM_INFINITY else allowed


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=1 << 15, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {port} is already in use: choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Failure(f"Cannot listen on {host}, port {port}: {cause}.") from None
    except (TypeError, ValueError):
        raise Failure(f"Cannot listen on {host}: it is not an address of this machine.") from None
