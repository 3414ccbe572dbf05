"""What a record may hold. Requests, frames and imports are all held to these limits."""

import orjson

from longtable.table.clocks import running
from longtable.table.controls.pack_choice import LONGEST_PACK_NAME
from longtable.table.identity import LONGEST_NAME, free_colour, has_controls
from longtable.table.records import (
    Acted,
    Claimed,
    Counted,
    Created,
    Excused,
    Expired,
    Forked,
    Reclaimed,
    Record,
    Repacked,
    Seated,
)
from longtable.table.seen import is_within_limits
from longtable.table.state import Table

MOST_RECORDS = 100_000

LARGEST_MESSAGE = 64 * 1024
"""Bytes in a frame or a request body, and so in an action."""

LONGEST_ID = 128
LONGEST_SECRET = 256
"""Code points in a seed, nonce, key or token."""

_LATEST_TIME = 1 << 52
_LONGEST_CODE = 12
_HASH_LENGTH = 64


def fault_in(record: Record, before: Table | None) -> str | None:
    """Why no server would have written `record`, as far as the reducer does not check that."""
    if not 0 <= record.at < _LATEST_TIME:
        return "“at” is not a time"
    match record:
        case Created(seed=seed) | Forked(seed=seed) if len(seed) > LONGEST_SECRET:
            return f"a seed can have up to {LONGEST_SECRET} characters"
        case Created(code=code) | Forked(parent=code) if not _is_code(code):
            return "this is not a table's code"
        case Created(pack_name=str(name)) | Repacked(name=name) if not _is_pack_name(name):
            return "this is not a pack's name"
        case Created(seen=dict(seen)) if not is_within_limits(seen):
            return "“seen” holds more than a table remembers"
        case Repacked() if record.pasted < 0 or len(record.hash) != _HASH_LENGTH:
            return "this is not a change of pack"
        case Acted() if not 0 < len(record.id) <= LONGEST_ID:
            return f"a command's id has from 1 to {LONGEST_ID} characters"
        case Acted(action=dict(action)) | Expired(action=dict(action)):
            return _fault_in_action(action)
        case Seated() if record.player != record.seq:
            return "a player's number is that of the record that seats them"
        case Seated() if not _is_name(record.name) or not _is_colour(record.colour):
            return "this name or colour is not allowed"
        case Seated() if len(record.nonce) > LONGEST_SECRET:
            return f"a nonce can have up to {LONGEST_SECRET} characters"
        case Claimed() | Reclaimed() if not _is_name(record.name):
            return "this name is not allowed"
        case Excused() if not (record.ms and -_LATEST_TIME < record.ms <= record.at):
            return "“ms” is not a length of time"
        case Excused() if (
            before
            and (clock := running(before).get(record.request))
            and record.ms > max(0, record.at - clock.since)
        ):
            return "a clock cannot get back more time than it has run"
        case Counted() if before and not _are_players(record.away, before):
            return "“away” must list players of this table, each once"
    return None


def _fault_in_action(action: dict[str, object]) -> str | None:
    if not isinstance(action.get("type"), str):
        return "the action has no type"
    if type(action.get("prompt", 0)) is not int:
        return "the action's prompt is not a whole number"
    if len(orjson.dumps(action)) > LARGEST_MESSAGE:
        return f"an action can have up to {LARGEST_MESSAGE >> 10} KiB"
    return None


def _are_players(ids: list[int], table: Table) -> bool:
    return len({player.id for player in table.players}.intersection(ids)) == len(ids)


def _is_name(name: str) -> bool:
    # Not all of `tidy_name`: which characters are visible varies with the Python version.
    return 0 < len(name) <= LONGEST_NAME and not has_controls(name)


def _is_colour(colour: str) -> bool:
    return free_colour((), colour) == colour


def _is_pack_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_PACK_NAME


def _is_code(code: str) -> bool:
    return code.isascii() and code.isalnum() and len(code) <= _LONGEST_CODE
