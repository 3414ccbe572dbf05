"""When the server moves for a seat at a step that has asides, which it could repeat for ever.

This only decides which records are proposed, so changing it alters no replay.
"""

from collections.abc import Iterable

from longtable.engine import Ask, Chance
from longtable.engine.chance import derive_key
from longtable.engine.data.values import copy_with
from longtable.table.state import Asides, Table
from longtable.table.timing.deadlines import deadlines

FREE_ASIDES = 2
"""How many asides the server makes for a seat at its usual pace, after a person's latest."""
_FREE_AMONG_BOTS = 50
"""The same while no person is waited for: a bot may need many asides to finish its turn."""
_MOST_DOUBLINGS = 20
_SLOWEST_REACTION = 2.25
_PAUSE_AMID_OFFERS = 2.5
"""In bots' pauses. It is longer than any reaction, so that a bot's turn leaves time to trade."""


def noted(table: Table, seat: int, *, by_person: bool) -> Table:
    """The table, with the aside that `seat` has just made counted."""
    was = table.asides_now or Asides(table.dealt.prompt)
    asides = copy_with(was, at=table.at, made=was.made + 1)
    if by_person:
        return copy_with(table, asides=copy_with(asides, in_a_row=()))
    automatic, in_a_row = (*was.automatic, seat), (*was.in_a_row, seat)
    asides = copy_with(asides, automatic_at=table.at, automatic=automatic, in_a_row=in_a_row)
    return copy_with(table, asides=asides)


def made_for(table: Table, seat: int) -> int:
    """How many asides a bot or the clock has made for `seat` at this step."""
    return asides.automatic.count(seat) if (asides := table.asides_now) else 0


def in_turn(table: Table, seats: Iterable[int]) -> list[int]:
    """Fewest asides first, or a seat that has nothing but asides would keep the others out."""
    return sorted(seats, key=lambda seat: made_for(table, seat))


def not_before(table: Table, seat: int) -> int:
    """The earliest time for another move for `seat`. Each aside too many doubles the wait."""
    if (asides := table.asides_now) is None:
        return 0
    free = FREE_ASIDES if table.people_waiting else _FREE_AMONG_BOTS
    extra = asides.in_a_row.count(seat) - free
    return 0 if extra < 0 else asides.automatic_at + (1000 << min(extra, _MOST_DOUBLINGS))


def next_expiry(table: Table) -> tuple[int, int] | None:
    """When the clock next moves for a person, and for which seat."""
    times = deadlines(table)
    if table.asides:
        times = {s: max(times[s], not_before(table, s)) for s in in_turn(table, times)}
    if not times:
        return None
    seat = min(times, key=times.__getitem__)
    return times[seat], seat


def answer_due(table: Table, seat: int) -> int:
    """When the bot in `seat`, which is asked, answers."""
    pause, step = _pause(table), table.dealt.step
    if step is None or not step.asides or table.window:
        return table.asked_at + pause
    # This goes by the step's class, as whether anyone has an optional offer may be a secret.
    if type(step).optional_offers is not Ask.optional_offers:
        pause = round(pause * _PAUSE_AMID_OFFERS)
    # A person's asides do not put a bot's answer off, or they could stall its turn.
    since = max(table.asked_at, asides.automatic_at if (asides := table.asides_now) else 0)
    return max(since + pause, not_before(table, seat))


def reactions(table: Table) -> dict[int, int]:
    """By seat, when each bot that may make an optional move considers doing so.

    Each takes a random time, as a person would, so that neither bots nor early seats always win.
    """
    position, asides = table.position, table.asides_now
    if position is None or position.step is None or not position.step.asides:
        return {}
    if table.status != "playing" or table.holds_bots:
        return {}
    since, times = max(table.asked_at, asides.at if asides else 0), {}
    for seat, offers in position.offers.items():
        is_spent = asides and asides.in_a_row.count(seat) >= FREE_ASIDES
        if table.players[seat].played_by_bot and "optional" in offers[-1] and not is_spent:
            key = derive_key("reaction", table.seed, str(seat), *map(str, moment(table)))
            pause = _pause(table)
            times[seat] = since + Chance(key).between(pause, round(pause * _SLOWEST_REACTION))
    return times


def moment(table: Table) -> tuple[int, int]:
    """It changes whenever the optional offers may have, so a bot thinks again only then."""
    return table.dealt.prompt, asides.made if (asides := table.asides_now) else 0


def _pause(table: Table) -> int:
    """A bot's pause in milliseconds, cut short where a step's own limit would be over first."""
    pause = round(1000 * float(table.options["bot_seconds"]))
    return min(pause, table.clock.whole // 3) if table.clock and table.window else pause
