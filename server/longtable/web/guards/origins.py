"""Which sites' pages may use this server."""

from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from longtable.engine import Refusal

_USUAL_PORTS = {"http": ":80", "https": ":443"}


def origin_of(url: str) -> str | None:
    """The origin as a browser would spell it, or None if `url` is more or less than an origin."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        bare = parts.path in ("", "/") and not parts.query and "@" not in parts.netloc
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0 and bare:
            host = parts.netloc.lower().removesuffix(_USUAL_PORTS[parts.scheme])
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    return None


def check_origin(headers: Headers, allowed: Collection[str]) -> None:
    origin = headers.get("origin")
    # Only browsers send an origin, and only they can be made to act for another site.
    if origin is None or origin in allowed or "*" in allowed:
        return
    if headers.get("sec-fetch-site") == "same-origin":
        return
    # Use the page's scheme: behind a proxy, it may be https while the server's is http.
    scheme = origin.partition(":")[0]
    if origin != origin_of(f"{scheme}://{headers.get('host', '')}"):
        raise Refusal(
            "bad_origin",
            "Pages of that site may not use this server. Its operator can allow them"
            " with --allow-origin.",
        )
