"""Reading the flags of `longtable serve`, each into its value or a sentence on what is wrong."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import typer

from longtable.cli.failure import Failure
from longtable.push.services import Service
from longtable.web.guards.origins import origin_of


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def flag(name: str, help: str, metavar: str | None = None, **more: Any) -> Any:
    """An option that is also read from LONGTABLE_<NAME>."""
    envvar = f"LONGTABLE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=envvar, help=help, metavar=metavar, **more)


def each(values: Iterable[str] | None) -> Iterator[str]:
    """A repeated flag's values, which may also be separated by commas or spaces."""
    for value in values or ():
        yield from value.replace(",", " ").split()


def public_origin(url: str) -> str:
    if origin := origin_of(url):
        return origin
    raise Failure("--public-url must look like https://games.example.org, with no path.")


def allowed_origin(url: str) -> str:
    if origin := url if url == "*" else origin_of(url):
        return origin
    raise Failure("--allow-origin must look like https://club.example.org, with no path, or be *.")


def proxy_network(address: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(address, strict=False)
    except ValueError:
        raise Failure(
            f"--trusted-proxy must be an address or a network, such as 10.0.0.0/8, not {address}."
        ) from None


def push_service(entry: str) -> Service:
    if service := Service.named(entry):
        return service
    raise Failure("--push-host must look like push.example.org or *.example.org, with no path.")


def contact_address(contact: str) -> str:
    email = contact.removeprefix("mailto:")
    if re.fullmatch(r"[^\s@:/]+@[\w-]+(\.[\w-]+)+", email):
        return f"mailto:{email}"
    raise Failure("--push-contact must be an email address.")


def passwords_in(url: str | None) -> list[str]:
    with suppress(ValueError):
        parts = urlsplit(url or "")
        written = parts.password or ""
        options = [value for name, value in parse_qsl(parts.query) if name.endswith("password")]
        return [written, unquote(written), *options]
    return []
