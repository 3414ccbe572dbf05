"""What each record led to, kept in the record so that a replay notices rules that have changed."""

import sys
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

import orjson

from longtable.engine.data.changes import Comparison
from longtable.engine.data.values import copy_with
from longtable.table.records import Created, Record, with_outcome
from longtable.table.reducer import apply, new_table
from longtable.table.state import Rules, Table

_SCORES = "view:scores"


class DifferentOutcome(Exception):
    """The rules accept a record, but it no longer leads to what it did."""


def stamp(rules: Rules, before: Table, record: Record) -> tuple[Record, Table]:
    """Apply a new record. Returns it as it is to be stored, and the table after it."""
    if record.outcome is not None:
        record = with_outcome(record, None, None, None)
    table = apply(rules, before, record)
    if not _has_outcome(before, table):
        return record, table
    outcome, unknown = _outcome(rules, before, table)
    fields: list[str] = []
    while unknown:
        # A new field may hold a dataclass, whose own fields the next comparison finds.
        fields += sorted(unknown)
        table = _knowing(table, unknown)
        outcome, unknown = _outcome(rules, before, table)
    return with_outcome(record, outcome, fields or None, ending_of(table)), table


def replay(rules: Rules, before: Table, record: Record) -> Table:
    """Apply a stored record, and check that it leads to what it did when it was stamped."""
    table = apply(rules, before, record)
    if record.fields:
        table = _knowing(table, record.fields)
    outcome = _outcome(rules, before, table)[0] if _has_outcome(before, table) else None
    if record.outcome != outcome:
        raise DifferentOutcome("it leads to another position than it did")
    return table


def stamp_all(rules: Rules, created: Created, records: Iterable[Record]) -> Iterator[Record]:
    """The records that follow `created`, with the outcomes that `rules` give them."""
    table = new_table(created)
    for record in records:
        stamped, table = stamp(rules, table, record)
        yield stamped


def ending_of(table: Table) -> dict[str, Any] | None:
    """If the latest record ended the game, what a summary needs and only the rules could give."""
    if table.ended != table.seq or table.result is None:
        return None
    seats = [{"name": p.name, "colour": p.colour, "bot": p.bot} for p in table.players]
    return {"result": orjson.loads(orjson.dumps(table.result.as_json())), "seats": seats}


def _has_outcome(before: Table, after: Table) -> bool:
    changed = after.position is not before.position or after.ended != before.ended
    return changed and after.created.format > 1


def _outcome(rules: Rules, before: Table, after: Table) -> tuple[str, set[str]]:
    """A hash of what changed, and the new fields that it leaves out."""
    old, new, comparison = before.position, after.dealt, Comparison(after.known_fields)
    parts = [
        comparison.change(old and old.state, new.state, "state"),
        comparison.change(old and old.step, new.step, "step"),
    ]
    for seat, offers in new.offers.items():
        parts.append(f"{seat:d}:{','.join(sorted({offer['type'] for offer in offers}))}")
    if result := after.result:
        parts.append(comparison.change(None, result.as_json(), "result"))
        # A game may add up its scores only in its view, which is too dear to make for each record.
        shown: object = rules.game.public_view(new.scene(None))
        scores = shown.get("scores") if isinstance(shown, dict) else None
        if _SCORES in after.known_fields:
            parts.append(comparison.change(None, scores, _SCORES))
        elif scores is not None:
            comparison.unknown.add(_SCORES)
    return blake2b("\n".join(parts).encode(), digest_size=6).hexdigest(), comparison.unknown


def _knowing(table: Table, fields: Iterable[str]) -> Table:
    # Interned, as every table of a game holds the same names.
    added = dict.fromkeys(map(sys.intern, sorted(fields)))
    return copy_with(table, known_fields=table.known_fields | added)
