"""Declaring flags that are also read from the environment."""

from contextlib import suppress
from enum import StrEnum
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import typer


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def flag(name: str, help: str, metavar: str | None = None, *, also: str = "", **more: Any) -> Any:
    """An option that is also read from LONGTABLE_<NAME>, and failing that from `also`."""
    envvar = f"LONGTABLE_{name.upper().replace('-', '_')}"
    names = [envvar, also] if also else envvar
    return typer.Option(f"--{name}", envvar=names, help=help, metavar=metavar, **more)


def passwords_in(url: str | None) -> list[str]:
    with suppress(ValueError):
        parts = urlsplit(url or "")
        written = parts.password or ""
        options = [value for name, value in parse_qsl(parts.query) if name.endswith("password")]
        return [written, unquote(written), *options]
    return []
