"""The export, in JSON Lines: a header, a line for each record of a game, and a closing line."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson
from pydantic import ConfigDict, TypeAdapter, ValidationError

from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.engine.content.packs import Pack
from longtable.engine.language.phrases import say, without_full_stop
from longtable.memory import raise_if_out_of_memory
from longtable.table.export.fingerprints import fingerprint
from longtable.table.records import (
    KINDS,
    NewerFormat,
    Record,
    Rematched,
    as_json,
    check_versions,
    portable,
)
from longtable.table.state import Table

LARGEST_EXPORT = 32 * 1024 * 1024
_LONGEST_LINE = 4 * 1024 * 1024
_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n|\Z)")


class BadExport(Refusal):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(
            "bad_export",
            say("Line {line}: {cause}.", line=str(line), cause=without_full_stop(cause)),
        )


@dataclass(frozen=True, slots=True)
class Header:
    format: int
    game: str
    seed_hash: str
    packs: dict[str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Closing:
    records: int
    result: dict[str, Any]
    fingerprint: str


Line = Header | Record | Closing

_SHAPES: dict[str, type[Line]] = {"header": Header, "end": Closing, **KINDS}
_READERS = {
    # Pydantic refuses a config for a bare dataclass, so it is wrapped in a tuple.
    kind: TypeAdapter(tuple[shape], config=ConfigDict(strict=True, extra="forbid"))  # type: ignore[valid-type]
    for kind, shape in _SHAPES.items()
    if shape is not Rematched
}


def header_line(table: Table, packs: Iterable[Pack]) -> bytes:
    held = {pack.hash: orjson.Fragment(pack.body) for pack in packs}
    created = table.created
    header = {"format": created.format, "game": created.game, "seed_hash": hash_seed(table.seed)}
    return _line({"kind": "header", **header, "packs": held})


def record_line(record: Record) -> bytes:
    return _line(as_json(portable(record)))


def closing_of(table: Table) -> Closing:
    assert table.result is not None and table.ended is not None
    result = orjson.loads(orjson.dumps(table.result.as_json()))
    return Closing(table.ended, result, fingerprint(table))


def closing_line(table: Table) -> bytes:
    return _line({"kind": "end", **orjson.loads(orjson.dumps(closing_of(table)))})


def _line(values: dict[str, Any]) -> bytes:
    return orjson.dumps(values, option=orjson.OPT_APPEND_NEWLINE)


def too_large(line: int) -> Refusal:
    limit = LARGEST_EXPORT >> 20
    return Refusal(
        "too_large",
        say("Line {line}: the file passes the limit of {limit} MiB here.", line=line, limit=limit),
    )


def read_lines(export: bytes) -> Iterator[tuple[int, Line]]:
    """Each line that is not blank, with its number, however an editor has saved the file."""
    if len(export) > LARGEST_EXPORT:
        raise too_large(export.count(b"\n", 0, LARGEST_EXPORT) + 1)
    if export.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        export = export.decode("utf-16", errors="replace").encode()
    # Lines are cut out one at a time, so that the file is never held twice.
    first = len(codecs.BOM_UTF8) if export.startswith(codecs.BOM_UTF8) else 0
    for number, found in enumerate(_LINE.finditer(export, first), start=1):
        # Some editors on Windows end a file with Ctrl+Z.
        if line := found[1].strip(b" \t\x1a"):
            yield number, _read_line(number, line)


def _read_line(number: int, line: bytes) -> Line:
    if len(line) > _LONGEST_LINE:
        raise BadExport(number, f"a line can have up to {_LONGEST_LINE >> 20} MiB")
    try:
        values = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise_if_out_of_memory(error)
        if "UTF-8" in error.msg:
            raise BadExport(number, say("the file must be saved as UTF-8")) from None
        raise BadExport(
            number, say("this is cut short, or is not JSON ({detail})", detail=error.msg)
        ) from None
    if not isinstance(values, dict):
        raise BadExport(number, say("this is not a line of a Longtable export"))
    try:
        check_versions(values)
    except NewerFormat as error:
        raise BadExport(number, str(error)) from None
    kind = values.pop("kind", None)
    if not isinstance(kind, str) or kind not in _READERS:
        raise BadExport(number, say("this is not a line of a Longtable export"))
    try:
        read: Line = _READERS[kind].validate_json(orjson.dumps([values]))[0]
    except orjson.JSONEncodeError:
        raise BadExport(number, "this is nested too deeply") from None
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(str(part)[:40] for part in first["loc"][1:]) or kind
        raise BadExport(number, f"“{field}” is wrong: {first['msg']}") from None
    return read
