"""Changing a table's content pack in the lobby.

The record holds how the new pack differs from the one that the table was made with. So it is
exported, forked, backed up and deleted with the log, and replaying it needs nothing else.
"""

from dataclasses import replace
from functools import lru_cache

import orjson
from typing_extensions import TypedDict

from longtable.engine import BadPack, Content, Refusal
from longtable.engine.content.pack_changes import changed, changes_between
from longtable.engine.content.packs import Pack
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table.records import Repacked
from longtable.table.state import Change, PackChoice, Rules, Table

STANDARD = "Standard"
"""What a game's own pack is called."""

LONGEST_PACK_NAME = 40
MOST_CHANGES = 50
MOST_BYTES = 2 * 1024 * 1024
"""The limit on the total size of one table's pack changes."""

_CONTENTS_KEPT = 16


class PackInfo(TypedDict):
    name: str
    hash: str | None
    """None if the game has no pack."""
    pasted: int


def pack_info(table: Table) -> PackInfo:
    if chosen := table.pack:
        return {"name": chosen.name, "hash": chosen.hash, "pasted": chosen.pasted}
    packs = table.created.packs
    name = table.created.pack_name or STANDARD
    return {"name": name, "hash": packs[0] if packs else None, "pasted": 0}


def pack_of(rules: Rules, table: Table) -> Pack:
    return _changed(rules, table.pack.changes) if table.pack else rules.pack


def content_of(rules: Rules, table: Table) -> Content:
    """What the table plays with, or a `Refusal` if that cannot be played."""
    if table.pack is None or table.content:
        return table.content or rules.content
    try:
        hash, content = read_changes(rules, table.pack.changes)
    except BadPack as error:
        raise unplayable_pack(error) from None
    if hash != table.pack.hash:
        raise unplayable_pack(BadPack("it does not match its hash"))
    return content


def unplayable_pack(error: BadPack) -> Refusal:
    message = say("This table's pack cannot be played: {why}.", why=error.reason)
    return Refusal("bad_pack", message)


@lru_cache(_CONTENTS_KEPT)
def read_changes(rules: Rules, changes: str) -> tuple[str, Content]:
    """The hash and the content of the pack that `changes` make."""
    pack = _changed(rules, changes)
    return pack.hash, rules.game.read_pack(pack.data())


def _changed(rules: Rules, changes: str) -> Pack:
    return Pack.of(changed(rules.pack.data(), orjson.loads(changes)))


def repacking(rules: Rules, pack: Pack, name: str, pasted: int) -> Repacked:
    """The record that would give a table `pack`, lacking its number, time and player."""
    return Repacked(
        0, 0, 0, name, pasted, pack.hash, changes_between(rules.pack.data(), pack.data())
    )


def require_chooser(table: Table, player: int) -> None:
    if player != table.host:
        raise Refusal("not_host", say("Only the host can choose the pack."))
    if table.position:
        raise Refusal(
            "table_started", say("The cards are dealt, so the pack can no longer change.")
        )


def repack(table: Table, record: Repacked) -> Change:
    """The pack is not read until the deal, so a log of many changes is still quick to replay."""
    require_chooser(table, record.player)
    changes = orjson.dumps(record.changes)
    times, spent = (table.pack.times, table.pack.spent) if table.pack else (0, 0)
    if times >= MOST_CHANGES or spent + len(changes) > MOST_BYTES:
        raise Refusal(
            "table_too_long", say("This table's pack cannot change again. Set a new table.")
        )
    choice = PackChoice(
        record.name, record.pasted, record.hash, changes.decode(), times + 1, spent + len(changes)
    )
    name, pack, count = table.player(record.player).called, record.name, record.pasted
    if pack == STANDARD:
        pack = say("Standard", context="pack name")
    if count:
        text = say(
            "{name} chooses the pack “{pack}”, and pastes in {count} of their own.",
            name=name,
            pack=pack,
            count=count,
        )
    else:
        text = say("{name} chooses the pack “{pack}”.", name=name, pack=pack)
    return replace(table, pack=choice), [News("table.repacked", text, {"player": record.player})]
