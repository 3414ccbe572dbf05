"""Undoing what a reverse proxy does to a request's address, scheme and path."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from longtable.web.addresses import route_path

logger = logging.getLogger(__name__)

Networks = Sequence[IPv4Network | IPv6Network]


def _with_mapped(networks: Networks) -> Networks:
    """A server that listens on "::" sees its IPv4 peers as ::ffff:a.b.c.d."""
    ipv4 = (network for network in networks if network.version == 4)
    mapped = (IPv6Network(f"::ffff:{n.network_address}/{96 + n.prefixlen}") for n in ipv4)
    return [*networks, *mapped]


def is_trusted(host: str, proxies: Networks) -> bool:
    with suppress(ValueError):
        return any(ip_address(host) in network for network in _with_mapped(proxies))
    return False


class ForwardedMiddleware:
    """Believes X-Forwarded-For and X-Forwarded-Proto from the operator's proxies alone."""

    def __init__(self, app: ASGIApp, proxies: Networks) -> None:
        trusted = [str(network) for network in _with_mapped(proxies)]
        self._app = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), trusted))
        self._proxies = proxies
        self._warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._warned and scope.get("client"):
            peer, forwarded = scope["client"][0], dict(scope["headers"]).get(b"x-forwarded-for")
            # If the header names the peer, the ASGI server has already applied it.
            if forwarded and not (peer.encode() in forwarded or is_trusted(peer, self._proxies)):
                self._warned = True
                logger.warning(
                    "Requests are being forwarded by %s. If that is your proxy, name it with"
                    " --trusted-proxy, or everyone behind it shares one address's limits.",
                    peer,
                )
        await self._app(scope, receive, send)


class PublicPathMiddleware:
    """Makes the path of --public-url the `root_path`, whether or not a proxy has stripped it."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._prefix and scope["type"] != "lifespan":
            path = route_path(scope)
            if not f"{path}/".startswith(f"{self._prefix}/"):
                path = self._prefix + path
            scope = {**scope, "path": path, "root_path": self._prefix}
        await self._app(scope, receive, send)
