"""Taking moves back. Only the game's state returns: the log, seats and chat never rewind."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal

from longtable.engine import Game, Move, NoUndo, Pile, UndoRule
from longtable.engine.chance import derive_key
from longtable.engine.language.phrases import and_list, joined, say
from longtable.engine.position import LAPSED, Position, reshuffle
from longtable.engine.secrets.redeal import secrets_in
from longtable.engine.secrets.reveals import Revealed, is_sealed, revealed_by
from longtable.engine.steps import News
from longtable.table import clocks
from longtable.table.asides import terms
from longtable.table.controls.control import about
from longtable.table.state import Change, Played, Table, names
from longtable.table.timing import banks

MOVES_KEPT = 24
"""How far back an undo can reach, counting every seat's moves."""

_RULE = attrgetter("undo_rule")

Reach = Literal["sealed answer", "move"] | None


def latest_move(table: Table, seat: int) -> Played | None:
    for played in reversed(table.past):
        if played.move.seat == seat:
            return played
    return None


def rule_for(game: Game[Any, Any], before: Position[Any], move: Move) -> UndoRule | None:
    """The stricter of the game's rule and the step's. Where they agree, the step's reason."""
    step = before.step
    own = step.undo_rule(before.state, move) if step and move.type != LAPSED else None
    is_stricter = isinstance(game.undo_rule, NoUndo) and not isinstance(own, NoUndo)
    return game.undo_rule if is_stricter or own is None else own


def is_switched_off(table: Table) -> bool:
    # Only False: a game may have a setting of this name, whose values are never booleans.
    return table.options.get("undo") is False


def _has_rules(table: Table) -> bool:
    return is_switched_off(table) or any(map(_RULE, table.past))


def why_final(table: Table, seat: int) -> str | None:
    """Why the latest move of `seat` cannot be taken back, if it has one and a rule forbids it."""
    if not _has_rules(table) or latest_move(table, seat) is None:
        return None
    if is_switched_off(table):
        return say("Undo is turned off at this table.")
    undone = _undone(table, seat)
    if _within_reach(table)[seat] == "sealed answer":
        undone = undone[:1]
    return next((rule.reason for rule in _rules(table, undone) if isinstance(rule, NoUndo)), None)


def _rules(table: Table, undone: Sequence[Played]) -> list[UndoRule]:
    """The rules of these moves. Those of later answers that are still sealed would betray them."""
    sealed = table.dealt.answers if is_sealed(table.dealt) else ()
    prompt = table.dealt.prompt
    later = [p for p in undone[1:] if p.move not in sealed or p.before.prompt != prompt]
    return [played.undo_rule for played in (undone[0], *later) if played.undo_rule]


def reaches(table: Table) -> list[Reach]:
    """What each seat could take back."""
    return reaches_and_reasons(table)[0]


def reaches_and_reasons(table: Table) -> tuple[list[Reach], dict[int, str]]:
    """Also, by seat, the rule that keeps it from taking its latest move back."""
    found = _within_reach(table)
    if not _has_rules(table):
        return found, {}
    reasons = {seat: why for seat in range(len(found)) if (why := why_final(table, seat))}
    return [None if seat in reasons else reach for seat, reach in enumerate(found)], reasons


def _within_reach(table: Table) -> list[Reach]:
    found: list[Reach] = [None] * len(table.players)
    if table.status == "playing" and table.dealt.awaited:
        for played in reversed(table.past):
            found[played.move.seat] = "move"
            if None not in found:
                break
        position = table.dealt
        if position.answers and is_sealed(position):
            for answer in position.answers:
                found[answer.seat] = "sealed answer"
    return found


def unseal(table: Table, seat: int) -> Change:
    """Withdraw a sealed answer. Nobody has seen it, so later moves by others do not matter."""
    position, me = table.dealt, table.players[seat]
    table = replace(
        table,
        position=_unanswered(position, [seat]),
        past=_without_answers(table.past, position, [seat]),
    )
    table, lapsed = lapse_request(table)
    return table, [
        about(me, "table.unsealed", say("{name} thinks again.", name=me.called)),
        *lapsed,
    ]


def lapse_request(table: Table) -> Change:
    """Cancel any request to undo, since its description of what would be undone is now stale."""
    asked = next((request for request in table.requests if request.kind == "undo"), None)
    if asked is None:
        return table, []
    text = say("The game has moved on, so nothing is taken back.")
    news = News("table.declined", text, {"request": asked.id})
    return replace(table, requests=tuple(r for r in table.requests if r is not asked)), [news]


def objections(table: Table, seat: int) -> tuple[str, ...]:
    """What the others must be told before `seat` undoes its move. If empty, none need agree."""
    undone = _undone(table, seat)
    told = _describe(_revealed(table, undone, seat), names(table), seat)
    told += dict.fromkeys(rule.reason for rule in _rules(table, undone))
    if not undone[0].by_person:
        told.append(say("That move was made for them, by the clock or a bot."))
    if later := undone[1:]:
        movers = and_list(dict.fromkeys(table.players[p.move.seat].called for p in later))
        told.append(
            say(
                "This also takes back {count, plural, one {# later move} other {# later moves}}"
                " by {names}.",
                count=len(later),
                names=movers,
            )
        )
    return tuple(told)


def take_back(table: Table, seat: int, *, agreed: bool) -> Change:
    """Return to the moment before the latest move of `seat`."""
    now, me = table.dealt, table.players[seat]
    undone = _undone(table, seat)
    first, past = undone[0], table.past[: -len(undone)]
    position = first.before
    revealed = _revealed(table, undone, seat) if agreed else Revealed()
    if revealed.answers and is_sealed(position):
        # The player undoing has seen the sealed answers, so everyone may choose again.
        answered = [answer.seat for answer in position.answers]
        past = _without_answers(past, position, answered)
        position = _unanswered(position, answered)
    if revealed or first.glimpsed:
        position = reshuffle(position, derive_key("undo", now.key, str(table.seq)))
    if revealed:
        past = tuple(replace(played, glimpsed=True) for played in past)
    is_new_prompt = position.prompt != now.prompt
    if is_new_prompt:
        # A prompt's number is never used again, so a late tap from before the undo is refused.
        past = _renumbered(past, position.prompt, now.prompt + 1)
        position = replace(position, prompt=now.prompt + 1)
    table = replace(table, position=position, past=past)
    if is_new_prompt:
        # Otherwise an agreed undo could return to a bank that is empty, or about to be.
        bank = banks.topped_up(first.bank, table.people_waiting if agreed else ())
        table = replace(table, bank=bank)
        table = clocks.restart(table, None if agreed else first.time_left)
    else:
        table = terms.revised(table, now, None)
    text = say(
        "{name} takes back {count, plural, one {a move} other {the last # moves}}.",
        name=me.called,
        count=len(undone),
    )
    if revealed and _has_piles(position):
        text = joined([text, say("The hidden piles are shuffled.")])
    return table, [News("table.undone", text, {"player": me.id, "to": first.seq - 1})]


def _undone(table: Table, seat: int) -> tuple[Played, ...]:
    first = latest_move(table, seat)
    assert first is not None
    return tuple(played for played in table.past if played.seq >= first.seq)


def _revealed(table: Table, undone: Sequence[Played], seat: int) -> Revealed:
    return revealed_by([(played.before, played.move) for played in undone], seat, names(table))


def _describe(revealed: Revealed, called: Sequence[str], seat: int) -> list[str]:
    told = []
    for seats, cards in revealed.cards.items():
        seen = say("{count, plural, one {# hidden card} other {# hidden cards}}", count=cards)
        if seats is None:
            told.append(say("Everyone saw {cards}.", cards=seen))
        else:
            seers = and_list(called[seer] for seer in seats)
            told.append(say("{names} saw {cards}.", names=seers, cards=seen))
    if revealed.answers:
        told.append(say("The sealed choices were opened."))
    if revealed.values:
        told.append(say("A secret came into play."))
    if revealed.parts:
        told.append(say("Part of a secret was revealed."))
    if revealed.chance:
        told.append(say("Chance decided something, and would decide it afresh."))
    if revealed.hint:
        told.append(
            say("What happened depended on something hidden from {name}.", name=called[seat])
        )
    return told


def _unanswered(position: Position[Any], seats: Collection[int]) -> Position[Any]:
    return replace(position, answers=tuple(a for a in position.answers if a.seat not in seats))


def _without_answers(
    past: Sequence[Played], asking: Position[Any], seats: Collection[int]
) -> tuple[Played, ...]:
    """The past as if `seats` had not yet answered this prompt."""
    withdrawn = [answer for answer in asking.answers if answer.seat in seats]
    kept = []
    for played in past:
        if played.before.prompt != asking.prompt:
            kept.append(played)
        elif played.move not in withdrawn:
            kept.append(replace(played, before=_unanswered(played.before, seats)))
    return tuple(kept)


def _has_piles(position: Position[Any]) -> bool:
    return any(isinstance(secret, Pile) for secret in secrets_in(position))


def _renumbered(past: Sequence[Played], old: int, new: int) -> tuple[Played, ...]:
    return tuple(
        replace(p, before=replace(p.before, prompt=new)) if p.before.prompt == old else p
        for p in past
    )
