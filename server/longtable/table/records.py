"""The log's records, and their stored form. A change needs a new `FORMAT` or `TABLE_RULES`."""

from dataclasses import field, replace
from operator import attrgetter
from typing import Any, TypeAlias

import orjson

from longtable.engine.data.values import value
from longtable.memory import raise_if_out_of_memory

FORMAT = 2
"""The format of a new log. A log of format 1 has no outcomes, and stays so when it is played on."""
TABLE_RULES = 2
"""The version of the table's own rules (consent, undo, clocks) that a new table gets.

Raise it for a change that would alter an old replay, and add it to `controls.versions`.
"""


class UnreadableRecord(Exception):
    """Bytes that are not a record, or a record that is out of place."""


class NewerFormat(UnreadableRecord):
    """A log that a later version wrote."""


@value
class _Stamped:
    seq: int
    at: int
    """Server time, in milliseconds since the Unix epoch."""
    outcome: str | None = field(default=None, kw_only=True)
    """A hash of what the record changed in the game, if it changed anything. See `outcomes`."""
    fields: list[str] | None = field(default=None, kw_only=True)
    """The fields of the game's state that outcomes cover from this record on."""
    ending: dict[str, Any] | None = field(default=None, kw_only=True)
    """The `result` and the `seats`, if the record ended the game."""


@value
class Created(_Stamped):
    """The first record. It pins all that a replay depends on."""

    format: int
    code: str
    game: str
    rules: int
    options: dict[str, Any]
    packs: list[str]
    seed: str
    seeded: bool
    imported_at: int | None = None
    """When this server took the game in, if it was played elsewhere."""
    token_hash: str | None = None
    """The hash of the token that can delete an imported table."""
    pack_name: str | None = None
    """None for the game's own pack."""
    table_rules: int | None = None
    """None, in format 1, means version 1."""
    seen: dict[str, list[str]] | None = None
    """In a rematch, what the group has met before in each game. See `table.seen`."""


@value
class Seated(_Stamped):
    """A person sat down. A player's number is the `seq` of the record that seated them."""

    player: int
    name: str
    colour: str
    nonce: str
    token_hash: str | None = None
    """None in a copy, where nobody holds the seat."""


@value
class Acted(_Stamped):
    """A game move or a table control, as it was sent."""

    player: int
    id: str
    action: dict[str, Any]
    stand_in: bool | None = None
    """True if a bot made it for the person who holds the seat."""


@value
class Repacked(_Stamped):
    """Before the deal, the host chose another content pack."""

    player: int
    name: str
    pasted: int
    """How many entries the host pasted into it."""
    hash: str
    changes: dict[str, Any]
    """The differences from the pack in the first record. See `engine.content.pack_changes`."""


@value
class Claimed(_Stamped):
    """After the deal, somebody asked for a player's seat to pass to a new token."""

    player: int
    name: str
    token_hash: str | None = None
    by: int | None = None
    """The player who asks, if they showed the token of their own seat."""


@value
class Withdrawn(_Stamped):
    """Whoever made a claim, and has no seat to say so from, withdrew it."""

    request: int


@value
class Reclaimed(_Stamped):
    """The server recognised a seat's owner, and the seat passed at once to their token."""

    player: int
    name: str
    token_hash: str | None = None
    undoes: int | None = None
    """The `seq` of the record at which the seat passed from them, if it did."""


@value
class Expired(_Stamped):
    """A player's clock ran out."""

    player: int
    action: dict[str, Any] | None = None
    """What was played for them. None where the game goes on without a move."""


@value
class Warned(_Stamped):
    """The time of somebody who is waited for had nearly run out."""


@value
class Closed(_Stamped):
    """The time of a step that waits for nobody was up."""


@value
class Excused(_Stamped):
    """The server was down for `ms` of the running clock, which gets that time back."""

    ms: int
    request: int | None = None
    """The claim whose time to object this is. None for the clock of the current move."""


@value
class Counted(_Stamped):
    """A request was waiting only for people who were `away`, or whose time to object was over."""

    away: list[int]


@value
class Promoted(_Stamped):
    """The host had gone, so the server made `player` the host."""

    player: int


@value
class Rested(_Stamped):
    """Everyone had gone, so clocks and bots stopped."""


@value
class Woken(_Stamped):
    """Somebody came back to a resting table."""


@value
class Omitted(_Stamped):
    """In a fork, a placeholder for a line of chat that was not copied."""


@value
class Forked(_Stamped):
    """The records so far are a copy of another table's. The seats are open from here on."""

    parent: str
    seed: str
    table_rules: int | None = None
    """The version that holds from here on. None, in format 1, means version 1."""


@value
class Rematched(_Stamped):
    """After the game, a player made a table for the next one."""

    player: int
    code: str


Record: TypeAlias = (
    Created
    | Seated
    | Acted
    | Repacked
    | Claimed
    | Withdrawn
    | Reclaimed
    | Expired
    | Warned
    | Closed
    | Excused
    | Counted
    | Promoted
    | Rested
    | Woken
    | Omitted
    | Forked
    | Rematched
)

KINDS: dict[str, type[Record]] = {
    "created": Created,
    "seated": Seated,
    "acted": Acted,
    "repacked": Repacked,
    "claimed": Claimed,
    "withdrawn": Withdrawn,
    "reclaimed": Reclaimed,
    "expired": Expired,
    "warned": Warned,
    "closed": Closed,
    "excused": Excused,
    "counted": Counted,
    "promoted": Promoted,
    "rested": Rested,
    "woken": Woken,
    "omitted": Omitted,
    "forked": Forked,
    "rematched": Rematched,
}
"""The name under which each record is stored and exported."""
_NAMES = {kind: name for name, kind in KINDS.items()}
_READERS = {kind: attrgetter(*kind.__match_args__) for kind in KINDS.values()}


def with_outcome(
    record: Record, outcome: str | None, fields: list[str] | None, ending: dict[str, Any] | None
) -> Record:
    """Every move is copied so, and `dataclasses.replace` is slower."""
    kind = type(record)
    return kind(*_READERS[kind](record), outcome=outcome, fields=fields, ending=ending)


def without_outcome(record: Record) -> dict[str, Any]:
    """What happened, as JSON values, without what it led to."""
    kind = type(record)
    values = {"kind": _NAMES[kind]}
    for name in kind.__match_args__:
        if (held := getattr(record, name)) is not None:
            values[name] = held
    return values


def as_json(record: Record) -> dict[str, Any]:
    values = without_outcome(record)
    if record.outcome is not None:
        values["outcome"] = record.outcome
    if record.fields is not None:
        values["fields"] = record.fields
    if record.ending is not None:
        values["ending"] = record.ending
    return values


def encode_record(record: Record) -> bytes:
    return orjson.dumps(as_json(record))


def portable(record: Record) -> Record:
    """The record without its token hash or import time, as exports and forks hold it."""
    if isinstance(record, Created):
        return replace(record, imported_at=None, token_hash=None)
    if isinstance(record, (Seated, Claimed, Reclaimed)):
        return replace(record, token_hash=None)
    return record


def check_versions(values: dict[str, Any]) -> None:
    """Comes before reading any other field, as a later version may have changed them all."""
    if type(format := values.get("format")) is int and format > FORMAT:
        raise NewerFormat(f"log format {format} needs a newer Longtable")
    if type(version := values.get("table_rules")) is int and version > TABLE_RULES:
        raise NewerFormat(f"version {version} of the table's own rules needs a newer Longtable")


def decode_record(body: bytes) -> Record:
    try:
        values = orjson.loads(body)
        check_versions(values)
        return KINDS[values.pop("kind")](**values)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise_if_out_of_memory(error)
        raise UnreadableRecord(f"not a record ({error!r})") from None
