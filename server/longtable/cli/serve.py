"""`longtable serve`."""

import asyncio
import logging
import resource
import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import uvloop

from longtable.catalogue import stuck_tables
from longtable.cli.banner import print_banner
from longtable.cli.failure import Failure
from longtable.cli.flags import (
    DEFAULT_DATA,
    Data,
    Redis,
    Switch,
    WaitReplicas,
    expanded,
    flag,
    passwords_in,
)
from longtable.cli.garbage import collect_garbage
from longtable.cli.listening import listen, urls_of
from longtable.cli.logs import LogFormat, LogLevel, start_logging
from longtable.live.registry import IDLE_SECONDS, MOST_TABLES
from longtable.watchdog import end_process_if_stuck, evidence_in
from longtable.web.app import create_app
from longtable.web.limits import MOST_SOCKETS
from longtable.web.server import started
from longtable.web.settings import BadSetting

logger = logging.getLogger(__name__)

# macOS says that there is no ceiling, and then refuses anything much above the last of these.
_OPEN_FILES_TO_TRY = (1 << 20, 1 << 16, 10_240)


def serve(
    host: Annotated[str, flag("host", "The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, flag("port", "0 picks a free one.", also="PORT", min=0, max=65535)] = 8000,
    data: Data = DEFAULT_DATA,
    redis: Redis = None,
    wait_replicas: WaitReplicas = 0,
    public_url: Annotated[
        str | None, flag("public-url", "The address in invitations. It may have a path.", "URL")
    ] = None,
    password: Annotated[
        str | None, flag("password", "Making tables needs this. Invited guests do not.", "P")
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
        list[str] | None, flag("allow-origin", "Let this site use and frame the server.", "URL")
    ] = None,
    rate_limits: Annotated[
        Switch, flag("rate-limits", "Off is for load tests.", case_sensitive=False)
    ] = Switch.ON,
    max_sockets: Annotated[
        int, flag("max-sockets", "Refuse sockets past this many.", "N", min=1)
    ] = MOST_SOCKETS,
    max_tables: Annotated[
        int, flag("max-tables", "Keep at most this many tables in memory.", "N", min=1)
    ] = MOST_TABLES,
    max_store: Annotated[
        str | None, flag("max-store", "Refuse new tables past this size, such as 20GB.", "SIZE")
    ] = None,
    webhook: Annotated[
        str | None, flag("webhook", "Post each game's result to this address.", "URL")
    ] = None,
    webhook_secret: Annotated[
        str | None, flag("webhook-secret", "Sign those posts with this, as whsec_BASE64.", "S")
    ] = None,
    push_host: Annotated[
        list[str] | None, flag("push-host", "Also send Web Push to this service.", "HOST")
    ] = None,
    push_contact: Annotated[
        str | None, flag("push-contact", "How push services can reach you.", "EMAIL")
    ] = None,
    webhook_host: Annotated[
        list[str] | None, flag("webhook-host", "Let clubs post to webhooks on this host.", "HOST")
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
    start_logging(log_format, log_level, passwords_in(redis))
    _raise_open_files()
    as_text = log_format is LogFormat.TEXT
    try:
        app = create_app(
            data,
            redis=redis,
            wait_replicas=wait_replicas,
            public_url=public_url,
            password=password,
            game=game,
            pack=pack,
            keep_finished=keep_finished,
            keep_abandoned=keep_abandoned,
            trusted_proxy=trusted_proxy,
            allow_origin=allow_origin,
            rate_limits=rate_limits is Switch.ON,
            max_sockets=max_sockets,
            max_tables=max_tables,
            max_store=max_store,
            webhook=webhook,
            webhook_secret=webhook_secret,
            push_host=push_host,
            push_contact=push_contact,
            webhook_host=webhook_host,
            idle_seconds=idle_seconds,
            describe_pack=print if as_text else lambda line: logger.info("%s", line.strip()),
        )
    except BadSetting as error:
        raise Failure(str(error)) from None

    end_process_if_stuck()

    async def run(listener: socket.socket) -> None:
        async with started(app, drain_seconds) as server:
            urls, public = urls_of(listener), server.context.settings.public_url
            server.context.lan_url = urls[0]
            collecting = asyncio.create_task(collect_garbage())
            if as_text:
                print_banner(
                    [public] if public else urls, "Redis" if redis else str(expanded(data))
                )
            logger.info("Ready at %s.", public or urls[0])
            await server.serve(listener, obey_signals=True)
            collecting.cancel()

    with (
        listen(host, port) as listener,
        stuck_tables.remembered(
            f"{redis} {port}" if redis else str(expanded(data).absolute())
        ) as file,
        evidence_in(file),
        suppress(KeyboardInterrupt),
    ):
        uvloop.run(run(listener))


def _raise_open_files() -> None:
    """Each socket is an open file, and a process often starts with room for 256 or 1,024."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for most in _OPEN_FILES_TO_TRY:
        wanted = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        if wanted > allowed != resource.RLIM_INFINITY:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                return
