"""The log's records, and their stored form. Changing either needs a new `FORMAT`."""

from dataclasses import dataclass, fields
from typing import Any, TypeAlias

import orjson

FORMAT = 1


class UnreadableRecord(Exception):
    """Bytes that are not a record, or a record that is out of place."""


class NewerFormat(UnreadableRecord):
    """A log that a later version wrote."""


@dataclass(frozen=True, slots=True)
class Created:
    """The first record. It pins all that a replay depends on."""

    seq: int
    at: int
    """Server time, in milliseconds since the Unix epoch."""
    format: int
    code: str
    game: str
    rules: int
    options: dict[str, Any]
    packs: list[str]
    seed: str
    seeded: bool


@dataclass(frozen=True, slots=True)
class Seated:
    """A person sat down. A player's number is the `seq` of the record that seated them."""

    seq: int
    at: int
    player: int
    name: str
    colour: str
    nonce: str
    token_hash: str


@dataclass(frozen=True, slots=True)
class Acted:
    """A game move or a table control, as it was sent."""

    seq: int
    at: int
    player: int
    id: str
    action: dict[str, Any]


Record: TypeAlias = Created | Seated | Acted

_KINDS: dict[str, type[Record]] = {"created": Created, "seated": Seated, "acted": Acted}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode_record(record: Record) -> bytes:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return orjson.dumps({"kind": _NAMES[type(record)], **values})


def decode_record(body: bytes) -> Record:
    try:
        values = orjson.loads(body)
        if values.get("format", FORMAT) != FORMAT:
            raise NewerFormat(f"log format {values['format']} needs a newer Longtable")
        return _KINDS[values.pop("kind")](**values)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UnreadableRecord(f"not a record ({error!r})") from None
