"""A game's own pack, written out for editing."""

import csv
import io
import json
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from longtable.catalogue.packs.decoding import decode
from longtable.catalogue.packs.files import pack_files
from longtable.catalogue.packs.findings import Findings, Place
from longtable.catalogue.packs.manifest import Manifest, name_of
from longtable.table.state import Rules

_LONGEST_CELL = 1000

_MANIFEST = """\
[pack]
name = {name}
summary = ""
game = {game}

# Where this folder has one of these lists, it is used in place of the game's own.
# Take a list out of this line to add to the game's own instead.
replace = {lists}
"""


def copied(
    rules: Rules, seeds: Path, folder: Path, *, as_sheets: bool
) -> Iterator[tuple[str, bytes]]:
    """The name and the bytes of each file."""
    name, data = name_of(Manifest(), Path(folder.name)), rules.pack.data()
    values = {"name": name, "game": rules.game.id, "lists": list(data)}
    yield "pack.toml", _MANIFEST.format_map({k: _toml(v) for k, v in values.items()}).encode()
    sheets: dict[str, list[Any]] = {}
    for file in pack_files(seeds):
        is_toml = as_sheets and file.suffix == ".toml"
        text = decode(file.read_bytes(), Place(file), Findings()) if is_toml else ""
        lists = tomllib.loads(text or "")
        if lists and all(map(_suits_a_sheet, lists.values())):
            for name, value in lists.items():
                sheets.setdefault(name, []).extend(value if isinstance(value, list) else [value])
        else:
            yield file.name.replace("pack.toml", "content.toml"), file.read_bytes()
    for name, entries in sheets.items():
        yield f"{name}.csv", _sheet(name, entries)


def _suits_a_sheet(value: Any) -> bool:
    entries = value if isinstance(value, list) else [value]
    if all(isinstance(entry, Mapping) for entry in entries):
        cells = [_cell(field) for entry in entries for field in entry.values()]
        return bool(cells) and all(0 < len(cell) < _LONGEST_CELL for cell in cells)
    return isinstance(value, list) and all(isinstance(entry, str) for entry in entries)


def _sheet(name: str, entries: list[Any]) -> bytes:
    rows = [entry if isinstance(entry, Mapping) else {name: entry} for entry in entries]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(field for row in rows for field in row)))
    writer.writeheader()
    writer.writerows({field: _cell(value) for field, value in row.items()} for row in rows)
    # Without a byte order mark, Excel garbles accents and curly quotes.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    plain = isinstance(value, list) and all(
        isinstance(item, str) and "|" not in item for item in value
    )
    return " | ".join(value) if plain and value else _toml(value)


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{name} = {_toml(item)}' for name, item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
