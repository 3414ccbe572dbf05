"""A game's moves as its table sees them: made by a person, a bot or the clock."""

from typing import Any

from longtable.engine import Action, Refusal
from longtable.engine.data.values import copy_with
from longtable.engine.position import Outcome, Position, lapse, legal_move, play
from longtable.engine.steps import News
from longtable.table import clocks
from longtable.table.controls import chat, leavers, pausing
from longtable.table.controls.control import about, not_now
from longtable.table.controls.undo import MOVES_KEPT, lapse_request, rule_for
from longtable.table.records import Acted, Expired
from longtable.table.state import Change, Played, Rules, Table, names
from longtable.table.timing import banks
from longtable.table.timing.deadlines import has_run_out


def move(rules: Rules, table: Table, record: Acted) -> Change:
    seat = table.require_seat(record.player)
    player, position = table.players[seat], in_play(table)
    if record.stand_in and not player.stand_in:
        raise not_now("No bot is standing in for that player.")
    action: Action = record.action
    by_person = not (player.bot or record.stand_in)
    if player.muted and by_person:
        legal_move(position, seat, action)  # The log holds the move as sent, so that must be legal.
        action = chat.as_heard(rules, table, player, action)
    outcome = play(position, seat, action, names(table))
    news: list[News] = []
    if table.halted:
        table, woken = pausing.wake(table)
        news += woken
    if by_person and player.stand_in:
        table, returned = leavers.take_back(table, player)
        news += returned
    elif by_person and player.missed:
        table = table.with_player(player.active())
    return _moved(rules, table, position, outcome, by_person, news)


def expire(rules: Rules, table: Table, record: Expired) -> Change:
    seat = table.require_seat(record.player)
    player, position = table.players[seat], in_play(table)
    if not has_run_out(table, seat, table.at):
        raise not_now("That player's time has not run out.")
    if ending := banks.forfeit(rules.game, table, seat, table.at):
        if record.action is not None:
            raise not_now("That player has lost on time, so no move is made for them.")
        outcome = ending
    elif record.action is None:
        outcome = lapse(position, seat, names(table))
    else:
        outcome = play(position, seat, record.action, names(table))
    news = [about(player, "table.timeout", f"{player.called} runs out of time.")]
    return _moved(rules, clocks.run_out(table, seat), position, outcome, False, news)


def in_play(table: Table) -> Position[Any]:
    """The position, or a `Refusal` if no move can be made at this table now."""
    if table.position is None or table.status == "lobby":
        raise Refusal("not_started", "The game has not begun yet.")
    if table.abandoned:
        raise Refusal("game_over", "The game is over.")
    if table.halted == "paused":
        raise Refusal("paused", "The game is paused. Resume it to play on.")
    return table.position


def _moved(
    rules: Rules,
    table: Table,
    before: Position[Any],
    outcome: Outcome[Any],
    by_person: bool,
    news: list[News],
) -> Change:
    assert outcome.move is not None
    left, rule = clocks.time_left(table), rule_for(rules.game, before, outcome.move)
    played = Played(table.seq, before.bare(), outcome.move, by_person, left, table.bank, rule)
    table = copy_with(
        table, position=outcome.position, past=(*table.past[1 - MOVES_KEPT :], played)
    )
    if outcome.position.prompt != before.prompt:
        if table.bank:
            moves = (*before.answers, outcome.move)
            table = copy_with(table, bank=banks.after_decision(table, moves))
        table = clocks.restart(table)
    if table.requests:
        table, lapsed = lapse_request(table)
        news += lapsed
    return table, [*news, *outcome.news]
