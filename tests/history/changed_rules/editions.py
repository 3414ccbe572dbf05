"""Edited copies of Race, and stored games of it."""

from dataclasses import replace
from pathlib import Path

from longtable.catalogue.catalogue import Catalogue, rules_named
from longtable.history.copies.writing import write_log
from longtable.table.records import Seated
from longtable.table.reducer import apply, new_table
from longtable.testing.simulation import Match
from longtable.tokens import hash_token

FILE = Path(__file__).with_name("race.py")
SOURCE = FILE.read_text()

SLOWER = ("state.pace * 1.1", "state.pace * 0.9")
"""An edit under which every old move is still allowed, and which shows only late in a game."""


def edited(folder, *edits):
    """The path of a copy of the game, with each (old, new) replaced."""
    source = SOURCE
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return saved(folder, source)


def saved(folder, source):
    path = folder / f"edition{len(list(folder.glob('edition*')))}" / "race.py"
    path.parent.mkdir()
    path.write_text(source)
    return path


def rules_at(path=FILE):
    return rules_named(str(path))[0]


def catalogue_at(path=FILE):
    return Catalogue([rules_at(path).game])


def played(seed="seed", seats=2):
    return Match(rules_at(), seats, seed).finish()


def first_late_record(match):
    """The `seq` at which `SLOWER` parts from a game."""
    return next(r.seq for r, t in history(match) if t.position and t.position.state.pace != 1)


def history(match):
    table = new_table(match.log[0])
    for record in match.log[1:]:
        yield record, (table := apply(match.rules, table, record))


def in_format_1(log):
    bare = [replace(record, outcome=None, fields=None, ending=None) for record in log]
    return [replace(bare[0], format=1, table_rules=None), *bare[1:]]


async def stored(store, log):
    """Its code. Each seat's token is its name."""
    created, *records = (
        replace(r, token_hash=hash_token(r.name)) if isinstance(r, Seated) else r for r in log
    )
    return await write_log(store, created, records)
