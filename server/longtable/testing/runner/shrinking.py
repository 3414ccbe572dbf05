"""Shrinking a failing game to the shortest one found that fails in the same way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from longtable.engine import Chance, random_action
from longtable.testing.checks.legality import why_invalid
from longtable.testing.fault import Fault, Trail
from longtable.testing.runner.trials import Mover, Trial, Trials, by_chance, by_script, cpu_clock
from longtable.testing.simulation import WITH_A_CLOCK, Match

Attempt: TypeAlias = Callable[[Trail, Mover], Trial]

_FRESH_GAMES = 150
_FILLINGS = 12
_PLAYOUTS = 6


def shrink(found: Trial, attempt: Attempt, fewest_seats: int, until: float) -> Trial:
    best = found
    while True:
        for deal, mover in _candidates(best.trail, fewest_seats):
            if cpu_clock() > until:
                return best
            trial = attempt(deal, mover)
            if is_alike(trial.fault, found.fault) and _size(trial.trail) < _size(best.trail):
                best = trial
                break
        else:
            return best


def is_alike(fault: Fault | None, other: Fault | None) -> bool:
    if not fault or not other or fault.kind != other.kind:
        return False
    if fault.kind == "stall":
        return fault.field == other.field
    return fault.kind != "crash" or fault.places[-1:] == other.places[-1:]


def _size(trail: Trail) -> tuple[int, int, int]:
    return len(trail.moves), trail.seats, len(trail.options)


def _candidates(trail: Trail, fewest_seats: int) -> Iterator[tuple[Trail, Mover]]:
    moves = trail.moves
    for seats in range(fewest_seats, trail.seats):
        yield replace(trail, seats=seats), by_script(moves)
    if trail.options:
        yield replace(trail, options={}), by_script(moves)
    if not moves:
        return
    # A whole round can often be removed where one move cannot, so try every short length.
    halves = [len(moves) >> shift for shift in range(1, len(moves).bit_length())]
    for length in sorted({*halves, *range(1, min(len(moves), trail.seats + 3))}, reverse=True):
        for start in range(0, len(moves) - length + 1, max(1, length // 2)):
            yield trail, by_script(moves[:start] + moves[start + length :])
    # Another deal may reach the same fault in fewer moves.
    for number in range(_FRESH_GAMES):
        seats = fewest_seats if number % 3 else trail.seats
        deal = replace(trail, seats=seats, seed=str(number))
        most = len(moves) - (seats == trail.seats)
        yield (
            deal,
            by_script(moves[-most:] if most else ())
            if number % 5 == 4
            else by_chance(most_moves=most, disruptive=number % 2 == 1),
        )


def field_to_blame(trials: Trials, found: Trial) -> str | None:
    """The field of the last move for which another value avoids the fault."""
    trail = found.trail
    *earlier, (seat, action) = trail.moves
    match = Match(trials.rules, trail.seats, trail.seed, {**WITH_A_CLOCK, **trail.options})
    for move in earlier:
        match.play(*move)
    offers = [o for o in match.position.offers.get(seat, ()) if o["type"] == action["type"]]
    chance = Chance("blame")
    for _ in range(_FILLINGS if offers else 0):
        for field, value in random_action(offers, chance).items():
            other = {**action, field: value}
            if field in action and other != action and not why_invalid(match.position, seat, other):
                mover = by_script([*earlier, (seat, other)])
                if not trials.run(trail, mover, thorough=False).fault:
                    return f"{action['type']}.{field}, which offered {action[field]!r}"
    return None


def point_of_no_return(trials: Trials, endless: Trail, patience: int, until: float) -> Trail:
    """The shortest prefix of an endless game from which no random playout reaches an end."""

    def can_end(length: int) -> bool:
        movers = (
            by_chance(after=endless.moves[:length], salt=str(n), most_moves=length + patience)
            for n in range(_PLAYOUTS)
        )
        return any(trials.run(endless, mover, thorough=False).finished for mover in movers)

    # Search from the start: the point is usually early, and short prefixes are cheap to try.
    safe, trapped = -1, len(endless.moves)
    while trapped - safe > 1 and cpu_clock() < until:
        middle = min((safe + trapped) // 2, 2 * safe + 2)
        safe, trapped = (middle, trapped) if can_end(middle) else (safe, middle)
    return replace(endless, moves=endless.moves[:trapped])
