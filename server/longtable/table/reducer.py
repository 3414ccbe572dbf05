"""The one function through which live play, bots, replay and tests all change a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from longtable.engine.data.values import copy_with
from longtable.table import clocks, forks, turns
from longtable.table.controls import (
    claims,
    consent,
    dispatch,
    hosting,
    leavers,
    lobby,
    pack_choice,
    pausing,
)
from longtable.table.export.fingerprints import digest_after
from longtable.table.identity import free_colour, tidy_name
from longtable.table.options import complete_options, with_default_clock
from longtable.table.records import (
    FORMAT,
    TABLE_RULES,
    Acted,
    Claimed,
    Closed,
    Counted,
    Created,
    Excused,
    Expired,
    Forked,
    Omitted,
    Promoted,
    Reclaimed,
    Record,
    Rematched,
    Repacked,
    Rested,
    Seated,
    UnreadableRecord,
    Warned,
    Withdrawn,
    Woken,
)
from longtable.table.state import Change, Report, Rules, Table
from longtable.table.timing import banks, warnings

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
        options=complete_options(game, with_default_clock(game, options)),
        packs=list(rules.packs),
        seed=seed,
        seeded=seeded,
        table_rules=TABLE_RULES,
    )


def seating(
    table: Table, name: str, colour: str | None, nonce: str, token_hash: str, *, at: int
) -> Seated:
    """The record that would seat a person next.

    Names are checked here and not on replay, as Unicode data varies with the Python version.
    """
    seq, taken = table.seq + 1, [player.colour for player in table.players]
    colour = free_colour(taken, colour, more=table.version.has_more_colours)
    name = tidy_name(name)
    if table.status == "lobby":
        leavers.refuse_if_barred(table, name, token_hash, at)
    return Seated(seq, at, seq, name, colour, nonce, token_hash)


def new_table(created: Created) -> Table:
    digest, version = digest_after("", created), created.table_rules or 1
    return Table(created, created.seq, created.at, digest, created.options, table_rules=version)


def apply(rules: Rules, before: Table, record: Record) -> Table:
    """The table after `record`, or a `Refusal`.

    A record that is to be stored goes through `outcomes.stamp`, and a stored one through
    `outcomes.replay`.
    """
    if isinstance(record, Created) or record.seq != before.seq + 1:
        raise UnreadableRecord(f"record {record.seq} cannot follow record {before.seq}")
    digest = before.digest if before.ended else digest_after(before.digest, record)
    table = copy_with(before, seq=record.seq, at=record.at, digest=digest)
    if before.bank:
        table = copy_with(table, bank=banks.charged(before, record.at - before.at))
    table, news = _change(rules, table, record)
    if table.unseen is not before.unseen and table.unseen:
        return copy_with(table, at=before.at)  # When a secret answer came is secret too.
    if table.requests is not before.requests:
        table = clocks.hold_for_pause(before, table)
    if not table.ended and table.status == "finished":
        table = replace(table, ended=table.seq, clock=None, halted=None, requests=(), past=())
    if not news:
        return table
    reports = (*table.reports, *(Report(record.seq, item) for item in news))
    return copy_with(table, reports=reports[-max(NEWS_KEPT, len(news)) :])


def _change(rules: Rules, table: Table, record: Record) -> Change:
    match record:
        case Acted() if record.action["type"].startswith("table."):
            return dispatch.use(rules, table, record)
        case Acted():
            return turns.move(rules, table, record)
        case Expired():
            return turns.expire(rules, table, record)
        case Closed():
            return turns.close_window(rules, table)
        case Seated():
            return lobby.sit(rules, table, record)
        case Repacked():
            return pack_choice.repack(table, record)
        case Claimed():
            return consent.claim(table, record)
        case Withdrawn():
            return consent.withdraw_claim(table, record)
        case Reclaimed():
            return claims.reclaim(table, record)
        case Counted():
            return consent.settle(table, record.away)
        case Promoted():
            return hosting.promote(table, record)
        case Warned():
            return warnings.warn(table)
        case Excused():
            return clocks.excuse(table, record)
        case Rested():
            return pausing.rest(table)
        case Woken():
            return pausing.wake(table)
        case Forked():
            return forks.fork(table, record)
        case Rematched():
            return forks.rematch(table, record)
        case Omitted() | Created():
            return table, ()
