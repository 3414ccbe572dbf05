"""A table's link, as a player would paste it."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qs, urlsplit


@dataclass(frozen=True, slots=True)
class Link:
    server: str
    code: str
    token: str | None = field(default=None, repr=False)
    """From a link that moves a seat to another device."""

    @classmethod
    def parse(cls, link: str) -> Self:
        """Any page of a table, such as `https://games.example.org/t/KFM4TX`.

        Whatever comes before `/t/` is the server, which may be under a path.
        """
        link = link.strip()
        parts = urlsplit(link if "://" in link else f"http://{link}")
        page = re.fullmatch(r"(.*)/t/([0-9A-Za-z-]+)(/[a-z]*)?", parts.path)
        if parts.scheme not in ("http", "https") or not parts.hostname or not page:
            raise ValueError("A table's link looks like https://games.example.org/t/KFM4TX.")
        token = parse_qs(parts.fragment).get("seat", [None])[0]
        return cls(f"{parts.scheme}://{parts.netloc}{page[1]}", page[2], token)
