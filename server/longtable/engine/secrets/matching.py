"""Dealing cards to places that each allow only some, with every such deal as likely."""

from collections.abc import Sequence

from longtable.engine.chance import Chance

Allowed = Sequence[Sequence[str]]
"""For each place, the cards that may lie there."""

_BLIND_TRIES = 24
_WALKS_PER_PLACE = 10


def deal(
    cards: Sequence[str], allowed: Sequence[Sequence[str] | None], chance: Chance
) -> list[str]:
    """One of `cards` for each place. A place with None takes any. Some deal must be possible."""
    limited = [options for options in allowed if options is not None]
    chosen = _by_rejection(limited, chance)
    if chosen is None:
        chosen = _by_walking(limited, chance)
    first, rest = iter(chosen), iter(chance.shuffled(c for c in cards if c not in chosen))
    return [next(rest if options is None else first) for options in allowed]


def _by_rejection(allowed: Allowed, chance: Chance) -> list[str] | None:
    """Each place picks by itself, until no two pick alike. Exact, but it can fail when tight."""
    for _ in range(_BLIND_TRIES):
        chosen: list[str] = []
        for options in allowed:
            if (card := chance.pick(options)) in chosen:
                break
            chosen.append(card)
        else:
            return chosen
    return None


def _by_walking(allowed: Allowed, chance: Chance) -> list[str]:
    """A Markov chain whose limit is uniform, from a deal that the limits alone decide.

    A place gives up its card and picks again. Whichever place loses its card to that picks next,
    until one picks a free card. A walk is as likely as its reverse, which makes the limit uniform,
    and this still holds when walks that run too long are undone.
    """
    holders = _any_deal(allowed)
    allowed, count = _without_dead_ends(allowed, holders), len(allowed)
    open_places = [place for place in range(count) if len(allowed[place]) > 1]
    for _ in range(_WALKS_PER_PLACE * len(open_places)):
        place = chance.pick(open_places)
        trial = {card: holder for card, holder in holders.items() if holder != place}
        for _ in range(2 * count * count):
            card = chance.pick(allowed[place])
            loser, trial[card] = trial.get(card), place
            if loser is None:
                holders = trial
                break
            place = loser
    return sorted(holders, key=holders.__getitem__)


def _any_deal(allowed: Allowed) -> dict[str, int]:
    """The place of each card that is used, by Kuhn's augmenting paths."""
    holders: dict[str, int] = {}

    def settle(place: int, tried: set[str]) -> bool:
        for card in sorted(allowed[place], key=holders.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in holders or settle(holders[card], tried):
                    holders[card] = place
                    return True
        return False

    if not all(settle(place, set()) for place in range(len(allowed))):
        raise ValueError("no deal fits what has been revealed")
    return holders


def _without_dead_ends(allowed: Allowed, holders: dict[str, int]) -> Allowed:
    """Leaves out each card that a place has in no deal, as a walk through one can be very long."""
    free = len(allowed)
    # The places that each can take from, directly or through others, by Warshall's algorithm.
    reach = [{holders.get(card, free) for card in options} for options in allowed]
    for middle, beyond in enumerate(reach):
        for reached in reach:
            if middle in reached:
                reached |= beyond
    return [
        [card for card in options if card not in holders or reach[holders[card]] & {place, free}]
        for place, options in enumerate(allowed)
    ]
