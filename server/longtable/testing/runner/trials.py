"""One try at a game: a deal, then moves from a script or from chance, under a time limit."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from longtable.engine import Action, Chance, random_action
from longtable.engine.secrets.redeal import secrets_in
from longtable.table.controls.undo import reaches
from longtable.table.state import Rules
from longtable.testing.checks.declared_fields import check_declared_fields, check_pictures
from longtable.testing.checks.legality import check_offers, checked_bot_action, why_invalid
from longtable.testing.checks.suite import MoveChecker
from longtable.testing.checks.warnings import about_result
from longtable.testing.fault import Fault, Played, Trail, as_fault
from longtable.testing.simulation import MOST_MOVES, TIMEOUT, UNDO, WITH_A_CLOCK, Match, PlayerKind
from longtable.watchdog import Overdue, TimeLimit

Mover: TypeAlias = Callable[[Match], Iterator[Played]]
"""Yields a match's moves one at a time. Each is played before the next is chosen."""


def cpu_clock() -> float:
    """The clock of a search: processor time, so that a busy machine checks as much as an idle one.

    A little real time is added for the sake of a game that sleeps.
    """
    return time.process_time() + time.monotonic() / 20


@dataclass(frozen=True, slots=True)
class Trial:
    trail: Trail
    """The moves that were made. If there is a fault, the last one caused it."""
    fault: Fault | None = None
    finished: bool = False


class Trials:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.limit = TimeLimit(3)
        self.slowest = 0.0
        """The most processor time that any passing move has taken, with its checks."""
        self.met_secrets = False
        self.warnings: set[str] = set()
        self.keys_met: set[str] = set()
        """Every key of `drawn_as` that would have matched a field or a move."""

    def run(self, deal: Trail, mover: Mover, *, thorough: bool) -> Trial:
        """Without `thorough`, it finds only crashes, stalls and bad offers, but far faster."""
        moves: list[Played] = []
        match = None
        try:
            with self.limit:
                began = time.process_time()
                match = Match(self.rules, deal.seats, deal.seed, {**WITH_A_CLOCK, **deal.options})
                checker = MoveChecker(match, strict=True) if thorough else None
                if thorough:
                    check_pictures(self.rules)
                chosen = mover(match)
                while match.table.status == "playing":
                    for offers in match.position.offers.values():
                        check_offers(offers)
                    if thorough:
                        self._check_fields(match)
                    if thorough and not self.met_secrets:
                        self.met_secrets = bool(secrets_in(match.position))
                    now = time.process_time()
                    self.slowest, began = max(self.slowest, now - began), now
                    self.limit.restart()
                    if (move := next(chosen, None)) is None:
                        break
                    moves.append((move[0], {k: v for k, v in move[1].items() if k != "prompt"}))
                    (checker or match).play(*moves[-1])
                if checker:
                    self.limit.restart()
                    checker.close()
                    self._check_fields(match)
                    self.warnings |= checker.warnings
                self.warnings.update(about_result(match.position, deal.seats))
        except (Exception, Overdue, SystemExit) as error:
            fault = as_fault(error, self.rules.game)
            fault.trail = replace(deal, moves=tuple(moves))
            if not fault.field:
                step = match and match.position.step
                fault.field = f"the step {type(step).__name__}" if step else "start"
            return Trial(fault.trail, fault.with_traceback(None))
        return Trial(replace(deal, moves=tuple(moves)), finished=match.table.status == "finished")

    def _check_fields(self, match: Match) -> None:
        seats = len(match.table.players)
        self.keys_met |= check_declared_fields(self.rules.game, match.position, seats)


def by_chance(
    kinds: Sequence[PlayerKind] = (),
    *,
    after: Iterable[Played] = (),
    salt: str = "",
    most_moves: int = MOST_MOVES,
    until: float = float("inf"),
    disruptive: bool = False,
) -> Mover:
    """Random play after the moves in `after`. If `disruptive`, seats also time out and undo."""

    def mover(match: Match) -> Iterator[Played]:
        yield from after
        chance = Chance(f"{match.table.seed}/{salt}")
        while match.moves < most_moves and cpu_clock() < until:
            position = match.position
            if unasked := match.unasked_move(kinds, chance):
                yield unasked
                continue
            seat = chance.pick(list(position.asked))
            roll, anyone = chance.below(12), chance.below(len(match.table.players))
            if disruptive and roll < 3:
                yield seat, TIMEOUT
            elif disruptive and roll == 3 and _can_undo_cheaply(match, anyone):
                yield anyone, UNDO
            elif kinds and kinds[seat] == "bot":
                yield seat, checked_bot_action(match, seat)
            else:
                yield seat, random_action(position.asked[seat], chance)

    return mover


def _can_undo_cheaply(match: Match, seat: int) -> bool:
    """Allow only short undos. Long ones would remove moves faster than play adds them."""
    is_recent = any(played.move.seat == seat for played in match.table.past[-3:])
    return is_recent and reaches(match.table)[seat] is not None


def by_script(moves: Iterable[Played]) -> Mover:
    """Makes each move, or the nearest one on offer. A move with none is skipped."""

    def mover(match: Match) -> Iterator[Played]:
        for seat, action in moves:
            waiting = list(match.position.asked if action == TIMEOUT else match.position.offers)
            if action == TIMEOUT and match.table.window:
                yield seat, TIMEOUT
                continue
            if action == UNDO:
                if reaches(match.table)[seat]:
                    yield seat, UNDO
                continue
            for other in [seat] if seat in waiting else waiting:
                if nearest := _nearest(match, other, action):
                    yield other, nearest
                    break

    return mover


def _nearest(match: Match, seat: int, action: Action) -> Action | None:
    position = match.position
    if action == TIMEOUT or not why_invalid(position, seat, action):
        return action
    alike = [offer for offer in position.offers[seat] if offer["type"] == action["type"]]
    if not alike:
        return None
    nearest = random_action(alike, Chance(""))
    for field, value in action.items():
        if not why_invalid(position, seat, {**nearest, field: value}):
            nearest = {**nearest, field: value}
    return nearest
