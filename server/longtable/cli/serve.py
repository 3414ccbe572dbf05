"""`longtable serve`."""

import asyncio
import errno
import gc
import logging
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import platformdirs
import typer
import uvicorn
import uvloop

from longtable.cli.banner import print_banner
from longtable.cli.failure import Failure
from longtable.live.catalogue import Catalogue
from longtable.live.hall import Hall
from longtable.live.retention import Retention, enforce
from longtable.store import Store
from longtable.store.redis import RedisStore
from longtable.store.sqlite import SqliteStore
from longtable.web.addresses import http_url, is_everywhere, network_addresses
from longtable.web.app import create_app
from longtable.web.limits import LARGEST_FRAME_READ

_DEFAULT_DATA = platformdirs.user_data_path("longtable")
_SHUTDOWN_SECONDS = 3


def serve(
    host: Annotated[
        str, typer.Option(envvar="LONGTABLE_HOST", help="The address to listen on.")
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(envvar="LONGTABLE_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    data: Annotated[
        Path, typer.Option(envvar="LONGTABLE_DATA", help="The folder that keeps the games.")
    ] = _DEFAULT_DATA,
    redis: Annotated[
        str | None,
        typer.Option(envvar="LONGTABLE_REDIS", metavar="URL", help="Keep the games in Redis."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="LONGTABLE_PUBLIC_URL", metavar="URL", help="The address in invitations."
        ),
    ] = None,
    game: Annotated[
        list[Path] | None,
        typer.Option(envvar="LONGTABLE_GAME", help="Also serve the game in this file or folder."),
    ] = None,
    keep_finished: Annotated[
        float | None,
        typer.Option(
            envvar="LONGTABLE_KEEP_FINISHED",
            metavar="DAYS",
            help="Delete finished games after this long.",
        ),
    ] = None,
    keep_abandoned: Annotated[
        float | None,
        typer.Option(
            envvar="LONGTABLE_KEEP_ABANDONED",
            metavar="DAYS",
            help="Delete unfinished tables this long after their last move.",
        ),
    ] = None,
) -> None:
    """Run the server."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    public_url = _checked_url(public_url) if public_url else None
    if not all(days is None or days > 0 for days in (keep_finished, keep_abandoned)):
        raise Failure(
            "Days to keep a table must be above 0; leave the flag out to keep it for ever."
        )
    folder = Path(os.path.expanduser(data))  # noqa: PTH111 (pathlib raises on an unknown user)
    retention = Retention(keep_finished, keep_abandoned)
    catalogue = Catalogue.discover(game or ())
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        uvloop.run(_run(listener, catalogue, folder, redis, public_url, retention))


async def _run(
    listener: socket.socket,
    catalogue: Catalogue,
    data: Path,
    redis: str | None,
    public_url: str | None,
    retention: Retention,
) -> None:
    host, port = listener.getsockname()[:2]
    hosts = (network_addresses() or ["localhost"]) if is_everywhere(host) else [host]
    urls = [http_url(address, port) for address in hosts]
    store: Store = await RedisStore.connect(redis) if redis else SqliteStore(data)
    hall = Hall(store, catalogue)
    sweeping = asyncio.create_task(enforce(hall, retention))
    try:
        config = uvicorn.Config(
            create_app(hall, public_url=public_url, lan_url=urls[0]),
            ws="websockets-sansio",
            ws_max_size=LARGEST_FRAME_READ,
            # Patches are small, and a compressor would cost each socket far more than it saves.
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        config.load()
        _calm_the_collector()
        print_banner([public_url] if public_url else urls, "Redis" if redis else str(data))
        await uvicorn.Server(config).serve([listener])
    finally:
        sweeping.cancel()
        await hall.close()


def _calm_the_collector() -> None:
    """A full collection stops every table, and most of what it would walk is code and packs."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {port} is already in use: choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Failure(f"Cannot listen on {host}, port {port}: {cause}.") from None
    except (TypeError, ValueError):
        raise Failure(f"Cannot listen on {host}: it is not an address of this machine.") from None


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise Failure("--public-url must look like https://games.example.org, with no path.")
