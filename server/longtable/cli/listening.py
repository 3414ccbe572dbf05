"""Opening a server's port, and naming the addresses that reach it."""

import errno
import socket

from longtable.cli.failure import Failure
from longtable.web.addresses import http_url, is_everywhere, network_addresses
from longtable.web.server import BACKLOG


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {port} is already in use: choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Failure(f"Cannot listen on {host}, port {port}: {cause}.") from None
    except (TypeError, ValueError):
        raise Failure(f"Cannot listen on {host}: it is not an address of this machine.") from None


def urls_of(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    hosts = (network_addresses() or ["localhost"]) if is_everywhere(host) else [host]
    return [http_url(address, port) for address in hosts]
