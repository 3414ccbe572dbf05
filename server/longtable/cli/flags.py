"""Flags that are also read from the environment, and those that name a store."""

import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qsl, unquote, urlsplit

import typer

from longtable.web.settings import DEFAULT_DATA as DEFAULT_DATA


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def flag(name: str, help: str, metavar: str | None = None, *, also: str = "", **more: Any) -> Any:
    """An option that is also read from LONGTABLE_<NAME>, and failing that from `also`."""
    envvar = f"LONGTABLE_{name.upper().replace('-', '_')}"
    names = [envvar, also] if also else envvar
    return typer.Option(f"--{name}", envvar=names, help=help, metavar=metavar, **more)


Data = Annotated[Path, flag("data", "The folder that keeps the games.")]
Redis = Annotated[str | None, flag("redis", "The Redis that keeps the games instead.", "URL")]
WaitReplicas = Annotated[
    int, flag("wait-replicas", "Nothing counts until this many replicas have it.", "N", min=0)
]


def passwords_in(url: str | None) -> list[str]:
    with suppress(ValueError):
        parts = urlsplit(url or "")
        written = parts.password or ""
        options = [value for name, value in parse_qsl(parts.query) if name.endswith("password")]
        return [written, unquote(written), *options]
    return []


def expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on an unknown user)
