"""The operator's settings, each read into its value or refused in a sentence."""

import base64
import hashlib
import os
import re
import resource
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from math import inf
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import platformdirs
from pydantic import ByteSize, TypeAdapter, ValidationError

from longtable.live.retention import Retention
from longtable.push.services import Service
from longtable.table.limits import LONGEST_SECRET
from longtable.web.guards.origins import origin_of
from longtable.web.limits import AddressLimits
from longtable.web.site.endings import SignedWebhook
from longtable.web.site.hooks import OnGameEnd, SignedInUser

PathName = str | os.PathLike[str]
Paths = PathName | Iterable[PathName] | None
Words = str | Iterable[str] | None

DEFAULT_DATA = platformdirs.user_data_path("longtable")

_URL_WITH_PATH = re.compile(r"([^/]*//[^/?#]*)((?:/(?!\.)[\w.~-]+)*)/?", re.ASCII)
_OWN_PATHS = ("api", "assets", "c", "healthz", "icons", "metrics", "t", "ws")


class BadSetting(ValueError):
    """The message names the flag, which is also `create_app`'s keyword."""


@dataclass(frozen=True, slots=True)
class Settings:
    public_url: str | None = None
    origins: tuple[str, ...] = ()
    """Other sites whose pages may use this server, or "*" for all."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    limits: AddressLimits = field(default_factory=AddressLimits)
    most_sockets: float = inf
    push_services: tuple[Service, ...] = ()
    push_contact: str | None = None
    webhook_hosts: tuple[Service, ...] = ()
    retention: Retention = field(default_factory=Retention)
    password_hash: bytes | None = field(default=None, repr=False)
    signed_in_user: SignedInUser | None = None
    on_game_end: OnGameEnd | None = None
    webhook: SignedWebhook | None = None

    @property
    def public_path(self) -> str:
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.public_path)


def words(given: Words) -> list[str]:
    """A repeated flag's values, which may also be separated by commas or spaces."""
    return (given if isinstance(given, str) else " ".join(given or ())).replace(",", " ").split()


def paths(given: Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [*map(Path, given or ())]


def public_url(url: str) -> str:
    parts = _URL_WITH_PATH.fullmatch(url.strip())
    if not parts or not (origin := origin_of(parts[1])):
        raise BadSetting(
            "--public-url must look like https://games.example.org or https://example.org/games,"
            " with only ASCII letters, digits and - . _ ~ in its path."
        )
    # A request that a proxy has stripped of such a path would look like one that still has it.
    if (first := parts[2][1:].partition("/")[0]) in _OWN_PATHS:
        raise BadSetting(f"--public-url cannot be under /{first}, which Longtable uses itself.")
    return origin + parts[2]


def allowed_origin(url: str) -> str:
    if origin := url if url == "*" else origin_of(url):
        return origin
    raise BadSetting(
        "--allow-origin must look like https://club.example.org, with no path, or be *."
    )


def proxy_network(address: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(address, strict=False)
    except ValueError:
        raise BadSetting(
            f"--trusted-proxy must be an address or a network, such as 10.0.0.0/8, not {address}."
        ) from None


def push_service(entry: str) -> Service:
    if service := Service.named(entry):
        return service
    raise BadSetting("--push-host must look like push.example.org or *.example.org, with no path.")


def webhook_host(entry: str) -> Service:
    if host := Service.named(entry):
        return host
    raise BadSetting("--webhook-host must look like discord.com or hooks.slack.com, with no path.")


def contact_address(contact: str) -> str:
    email = contact.removeprefix("mailto:")
    if re.fullmatch(r"[^\s@:/]+@[\w-]+(\.[\w-]+)+", email):
        return f"mailto:{email}"
    raise BadSetting("--push-contact must be an email address.")


def signed_webhook(url: str | None, secret: str | None) -> SignedWebhook | None:
    """No message quotes either value, as the path of a webhook is often a secret too."""
    if url is None and secret is None:
        return None
    if url is None or secret is None:
        raise BadSetting("--webhook and --webhook-secret must be given together.")
    return SignedWebhook(_webhook_url(url.strip()), _webhook_key(secret.strip()))


def _webhook_url(url: str) -> str:
    with suppress(httpx.InvalidURL, ValueError):
        parts = httpx.URL(url)
        if " " not in url and origin_of(f"{parts.scheme}://{urlsplit(url).netloc}"):
            return url
    raise BadSetting(
        "--webhook must look like https://example.org/hooks/games, with no user or password."
    )


def _webhook_key(secret: str) -> bytes:
    written = secret.removeprefix("whsec_")
    with suppress(ValueError):
        key = base64.b64decode(written + "=" * (-len(written) % 4), validate=True)
        if 24 <= len(key) <= 64:
            return key
    raise BadSetting(
        "--webhook-secret must be whsec_ and then 24 to 64 random bytes in base64."
        " This makes one: echo whsec_$(openssl rand -base64 32)"
    )


def password(chosen: str) -> bytes:
    # An empty one is most likely an unset shell variable, and must not leave the server open.
    if not 0 < len(chosen.strip()) <= LONGEST_SECRET:
        raise BadSetting(f"--password must have from 1 to {LONGEST_SECRET} characters.")
    return password_hash(chosen)


def password_hash(typed: str) -> bytes:
    """Keyboards differ in how they spell an accent, and a phone may add a space at the end."""
    tidy = unicodedata.normalize("NFKC", typed).strip()
    return hashlib.sha256(tidy.encode(errors="backslashreplace")).digest()


def store_size(size: int | str | None) -> float:
    if size is None:
        return inf
    with suppress(ValidationError):
        # A few bytes, as in "500", are a unit left out.
        if (read := TypeAdapter(ByteSize).validate_python(size)) >= 1_000_000:
            return int(read)
    raise BadSetting("--max-store must be a size of at least 1MB, such as 500MB or 20GB.")


def room_for_sockets() -> float:
    """Each socket is an open file, and some of those are kept for requests and the store."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return inf if files == resource.RLIM_INFINITY else files - min(files // 5, 1000)
