"""Turning a URL into redis-py's options. No message repeats the URL: it may hold a password."""

import logging
import re
import ssl
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from redis import RedisError
from redis.asyncio import ConnectionPool, SSLConnection
from redis.asyncio.connection import parse_url

from longtable.store.interface import StoreUnavailable

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5.0
"""How long a node may take to answer, unless the URL has a `socket_timeout`."""

_FORM = (
    "A Redis address looks like redis://HOST:PORT, rediss://USER:PASSWORD@HOST:PORT with TLS, or"
    " redis+sentinel://HOST:PORT,HOST:PORT/NAME. In a password, write / ? # and % as"
    " %2F %3F %23 and %25."
)
_SENTINEL = re.compile(r"(rediss?)\+sentinel://([^/?#]*@)?([^/?#]+)/([^/?#@]+)(.*)", re.I)
# Longtable reads replies as bytes, keeps one connection to a node, and never repeats a write.
_IGNORED = {"protocol", "decode_responses", "encoding", "max_connections", "timeout"}
_IGNORED |= {"retry_on_timeout", "retry_on_error", "health_check_interval"}


class Node(NamedTuple):
    host: str
    port: int
    """0 if `host` is the path of a Unix socket."""

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else self.host


@dataclass(frozen=True)
class Address:
    nodes: list[Node]
    """The one node that the URL names, or its Sentinels."""
    service: str | None
    """What the Sentinels call the primary."""
    tls: bool
    patience: float
    options: dict[str, Any] = field(repr=False)
    """Keywords for a redis-py connection to any node."""
    sentinel_login: dict[str, Any] = field(repr=False)


def parse(url: str) -> Address:
    try:
        address = _parse(re.sub("^valkey", "redis", url.strip(), flags=re.I))
    except ValueError:
        raise StoreUnavailable(_FORM) from None
    if not address.tls and any(name.startswith("ssl_") for name in address.options):
        raise StoreUnavailable("A Redis address with TLS options must begin with rediss://.")
    try:
        if address.tls:
            SSLConnection(**address.options).ssl_context.get()
        else:
            ConnectionPool(**address.options).make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, RedisError):
        raise StoreUnavailable("The Redis address has an option that redis-py refuses.") from None
    except OSError as error:
        names = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
        files = " or ".join(address.options[name] for name in names if name in address.options)
        cause = "it is not a certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise StoreUnavailable(f"Cannot use {files} for TLS with Redis: {cause}.") from None
    return address


def _parse(url: str) -> Address:
    service, nodes = None, []
    if match := _SENTINEL.fullmatch(url):
        scheme, login, hosts, service, rest = match.groups("")
        listed = [urlsplit(f"//{host}") for host in hosts.split(",")]
        nodes = [Node(each.hostname or "localhost", each.port or 26379) for each in listed]
        url = f"{scheme}://{login}sentinel{rest}"
    parts = urlsplit(url)
    if parts.scheme == "unix" and parts.path:
        node = Node(unquote(parts.path), 0)
    elif parts.scheme == "unix" or "://" not in url:
        raise ValueError
    elif "@" in parts.path + parts.query.partition("=")[0] + parts.fragment:
        # An unescaped / ? or # ends a password early, and its start would be shown as the host.
        raise ValueError
    else:
        node = Node(parts.hostname or "localhost", parts.port or 6379)
    options = _options(parts)
    tls = parts.scheme == "rediss"
    if node.port:
        node.host.encode("idna")  # Raises ValueError for a malformed host name.
    if "password" in options:
        # With a user, Redis accepts a password even if it needs none.
        options.setdefault("username", "default")
    if "ssl_certfile" not in options:
        options.pop("ssl_keyfile", None)
    if tls and ssl.VERIFY_X509_STRICT not in options.get("ssl_include_verify_flags", ()):
        # From Python 3.13, strict checks refuse the private CAs that most openssl recipes make.
        options.setdefault("ssl_exclude_verify_flags", []).append(ssl.VERIFY_X509_STRICT)
    patience = options.pop("socket_timeout", PATIENCE_SECONDS)
    options = {"socket_connect_timeout": patience, **options, "protocol": 2}
    names = ("username", "password") if service else ()
    sentinel_login = {name: options.pop(f"sentinel_{name}", None) for name in names}
    return Address(
        nodes or [node], service and unquote(service), tls, patience, options, sentinel_login
    )


def _options(parts: SplitResult) -> dict[str, Any]:
    """Unlike in redis-py, `/N` wins over `db=N`, and a repeated option takes its last value.

    Longtable has always read addresses so, and the other reading would open another database.
    """
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    if parts.scheme != "unix" and (number := parts.path.strip("/")).isdecimal():
        if query.get("db", number) != number:
            logger.warning(
                "The Redis address names two databases. Using %s, from its path: remove db=.",
                number,
            )
        query["db"] = number
    options = parse_url(f"{parts.scheme}://{parts.netloc}?{urlencode(query)}")
    unwanted = _IGNORED | {"connection_class", "host", "port"}
    return {name: value for name, value in options.items() if name not in unwanted}
