"""The one function through which live play, bots, replay and tests all change a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from longtable.engine import Refusal
from longtable.engine.position import play
from longtable.table import lobby, sequels
from longtable.table.fingerprints import digest_after
from longtable.table.identity import free_colour, tidy_name
from longtable.table.options import complete_options
from longtable.table.records import (
    FORMAT,
    Acted,
    Created,
    Forked,
    Record,
    Rematched,
    Seated,
    UnreadableRecord,
)
from longtable.table.state import Report, Rules, Table

NEWS_KEPT = 200


def creation(
    rules: Rules, code: str, options: Mapping[str, Any], seed: str, *, seeded: bool, at: int
) -> Created:
    game = rules.game
    return Created(
        seq=1,
        at=at,
        format=FORMAT,
        code=code,
        game=game.id,
        rules=game.rules_version,
        options=complete_options(game, options),
        packs=list(rules.packs),
        seed=seed,
        seeded=seeded,
    )


def seating(
    table: Table, name: str, colour: str | None, nonce: str, token_hash: str, *, at: int
) -> Seated:
    """The record that would seat a person next.

    Names are checked here and not on replay, as what counts as a letter varies with the Python.
    """
    seq = table.seq + 1
    return Seated(
        seq, at, seq, tidy_name(name), free_colour(table.players, colour), nonce, token_hash
    )


def new_table(created: Created) -> Table:
    return Table(created, created.seq, created.at, digest_after("", created), created.options)


def apply(rules: Rules, table: Table, record: Record) -> Table:
    """The table after `record`, or a `Refusal`."""
    if isinstance(record, Created) or record.seq != table.seq + 1:
        raise UnreadableRecord(f"record {record.seq} cannot follow record {table.seq}")
    digest = table.digest if table.status == "finished" else digest_after(table.digest, record)
    table = replace(table, seq=record.seq, at=record.at, digest=digest)
    match record:
        case Acted():
            table, news = _act(rules, table, record)
        case Seated():
            table, news = lobby.sit(rules, table, record)
        case Forked():
            table, news = sequels.fork(table, record)
        case Rematched():
            table, news = sequels.rematch(table, record)
    if not news:
        return table
    reports = (*table.reports, *(Report(record.seq, item) for item in news))
    return replace(table, reports=reports[-max(NEWS_KEPT, len(news)) :])


def _act(rules: Rules, table: Table, record: Acted) -> lobby.Change:
    seat = table.require_seat(record.player)
    if record.action["type"].startswith("table."):
        return lobby.use_control(rules, table, seat, record.action)
    if table.position is None or table.status == "lobby":
        raise Refusal("not_started", "The game has not begun yet.")
    outcome = play(table.position, seat, record.action, lobby.names(table))
    return replace(table, position=outcome.position), outcome.news
