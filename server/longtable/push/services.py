"""The allow-list of push services. Clients choose endpoints, so it is what prevents SSRF."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import httpx

BROWSERS_OWN = (
    "fcm.googleapis.com",  # Chrome and its relatives
    "jmt17.google.com",  # Chromium's own builds
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|[0-9a-f:]+")


@dataclass(frozen=True, slots=True)
class Service:
    scheme: str
    host: str
    port: int | None
    subdomains: bool = False

    @classmethod
    def named(cls, entry: str) -> Self | None:
        """From HOST, *.HOST, HOST:PORT or a URL with no path. HTTPS unless it says otherwise."""
        scheme, _, place = entry.rpartition("://")
        url = _parse(f"{scheme or 'https'}://{place.removeprefix('*.')}")
        if url is None or url.raw_path != b"/":
            return None
        return cls(url.scheme, url.raw_host.decode(), url.port, place.startswith("*."))

    def serves(self, url: httpx.URL) -> bool:
        host = url.raw_host.decode()
        named = host.endswith(f".{self.host}") if self.subdomains else host == self.host
        return named and (url.scheme, url.port) == (self.scheme, self.port)


class Services:
    def __init__(self, listed: Iterable[Service] = ()) -> None:
        self._services = [*filter(None, map(Service.named, BROWSERS_OWN)), *listed]

    def allows(self, endpoint: str) -> bool:
        return is_served(endpoint, self._services)


def is_served(address: str, services: Iterable[Service]) -> bool:
    url = _parse(address)
    return url is not None and any(service.serves(url) for service in services)


def _parse(text: str) -> httpx.URL | None:
    """Parse with httpx, which also sends the push, so the host checked is the host used."""
    try:
        url = httpx.URL(text)
        plain = _NAME.fullmatch(url.raw_host.decode()) and not url.userinfo
    except (httpx.InvalidURL, ValueError):
        return None
    return url if plain and url.scheme in ("http", "https") else None
