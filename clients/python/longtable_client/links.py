"""A table's link, as a player would paste it."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit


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
        link = "".join(each for each in link if unicodedata.category(each) != "Cf")
        # A link that was copied from a chat may come with brackets, a full stop or a sentence.
        found = re.search(r"[A-Za-z]+://\S+", link) or re.search(r"[\w\[]\S*/t/\S+", link)
        link = found[0] if found else ""
        parts = urlsplit(link if "://" in link else f"http://{link}")
        page = re.fullmatch(r"(.*)/t/([0-9A-Za-z-]+)[^/]*(/[^/]*)?/?", unquote(parts.path))
        if parts.scheme not in ("http", "https") or not parts.hostname or not page:
            raise ValueError("A table's link looks like https://games.example.org/t/KFM4TX.")
        seat = re.search(r"(?:^|&)seat=([\w-]+)", parts.fragment, re.ASCII)
        token = seat[1] if seat else None
        return cls(f"{parts.scheme}://{parts.netloc}{page[1]}", page[2], token)
