"""A game's moves as its table sees them: made by a person, a bot or the clock."""

from typing import Any

from longtable.engine import Action, Refusal, Window
from longtable.engine.data.values import copy_with
from longtable.engine.language.phrases import say
from longtable.engine.position import Outcome, Position, close, lapse, legal_move, play
from longtable.engine.steps import News
from longtable.table import clocks
from longtable.table.asides import pacing, terms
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
        raise not_now(say("No bot is standing in for that player."))
    action: Action = record.action
    by_person = not (player.bot or record.stand_in)
    if player.muted and by_person:
        legal_move(position, seat, action)  # The log holds the move as sent, so that must be legal.
        action = chat.as_heard(rules, table, player, action)
    outcome = play(position, seat, action, names(table))
    if by_person and table.unused_windows:
        table = copy_with(table, unused_windows=0)
    if isinstance(step := position.step, Window) and action["type"] not in step.asides:
        # Nothing else may follow from a secret answer: even a stand-in's leaving would show it.
        return copy_with(table, position=outcome.position, unseen=(*table.unseen, table.seq)), ()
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
        raise not_now(say("That player's time has not run out."))
    if ending := banks.forfeit(rules.game, table, seat, table.at):
        if record.action is not None:
            raise not_now(say("That player has lost on time, so no move is made for them."))
        outcome = ending
    elif record.action is None:
        outcome = lapse(position, seat, names(table))
    else:
        outcome = play(position, seat, record.action, names(table))
    news = [about(player, "table.timeout", say("{name} runs out of time.", name=player.called))]
    return _moved(rules, clocks.run_out(table, seat), position, outcome, False, news)


def close_window(rules: Rules, table: Table) -> Change:
    position = in_play(table)
    if not table.clock or table.at < table.clock.deadline:
        raise not_now(say("The time is not up."))
    outcome = close(position, names(table))
    table = copy_with(table, unused_windows=table.unused_windows + 1)
    return _moved(rules, table, position, outcome, False, [])


def in_play(table: Table) -> Position[Any]:
    """The position, or a `Refusal` if no move can be made at this table now."""
    if table.position is None or table.status == "lobby":
        raise Refusal("not_started", say("The game has not begun yet."))
    if table.status == "finished":
        raise Refusal("game_over", say("The game is over."))
    if table.halted == "paused":
        raise Refusal("paused", say("The game is paused. Resume it to play on."))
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
    past: tuple[Played, ...] = ()
    # No undo reaches into a window or back past one: saying what it crossed would name who moved.
    if before.awaited and (outcome.position.awaited or outcome.position.result):
        left, rule = clocks.time_left(table), rule_for(rules.game, before, outcome.move)
        played = Played(table.seq, before.bare(), outcome.move, by_person, left, table.bank, rule)
        past = (*table.past[1 - MOVES_KEPT :], played)
    table = copy_with(table, position=outcome.position, past=past)
    if outcome.position.prompt != before.prompt:
        if table.bank:
            # An optional move can end a step, but its seat was not charged and earns nothing.
            is_asked = outcome.move.seat in before.awaited
            moves = (*before.answers, outcome.move) if is_asked else before.answers
            table = copy_with(table, bank=banks.after_decision(table, moves))
        table = clocks.restart(table)
    elif len(outcome.position.answers) == len(before.answers):
        table = pacing.noted(table, outcome.move.seat, by_person=by_person)
        table = terms.revised(table, before, outcome.move)
    if table.requests:
        table, lapsed = lapse_request(table)
        news += lapsed
    return table, [*news, *outcome.news]
