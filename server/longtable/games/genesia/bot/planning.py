"""Where the bot's clans should go next, and which attack it should make."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.rules import travel
from longtable.games.genesia.rules.phases.growth import recruit_prices
from longtable.games.genesia.state import LAST_AGE
from longtable.games.genesia.view.seat import BattleView

_LARGEST_PARTY = 7
# Coins carry over, so before the last age a poor use of them can wait for a better.
_POOREST_RETURN, _POOREST_LAST_RETURN = 0.7, 0.05


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """Send `clans` from `origin` to `to`, having first recruited `recruits` of them there."""

    origin: str
    to: str
    clans: int
    recruits: int
    price: int


def best_move(
    evaluation: Evaluation, budget: int, offered: dict[str, dict[str, travel.Route]]
) -> PlannedMove | None:
    """The move that earns most for each coin, or None if none earns enough."""
    state, people, own = evaluation.state, evaluation.people, evaluation.own
    by_stack = travel.pays_by_stack(state, people)
    prices, regions = recruit_prices(state, people), state.map.regions
    best, best_return = None, _POOREST_LAST_RETURN if state.age == LAST_AGE else _POOREST_RETURN
    gains: dict[str, list[float]] = {}
    for origin in dict.fromkeys((*own.clans, *prices)):
        parties = list(_parties(evaluation, origin, prices.get(origin), budget))
        if not parties:
            continue
        for to, fare in [(origin, 0), *_fares(evaluation, origin, budget, offered.get(origin, {}))]:
            if fare > budget:
                break
            if to not in gains:
                gains[to] = _gains(evaluation, to)
            # A free move must go to a more valuable region, or the bot could walk in circles.
            is_idle = not fare and regions[to].value <= regions[origin].value
            gain = gains[to]
            for clans, recruits, outlay, loss in parties:
                if clans >= len(gain):
                    break
                price = outlay + (fare if by_stack else fare * clans)
                earned = (gain[clans] - loss) / (price + 0.5)
                allowed = recruits == clans if to == origin else not is_idle
                if earned > best_return and price <= budget and allowed:
                    best, best_return = PlannedMove(origin, to, clans, recruits, price), earned
    return best


def _fares(
    evaluation: Evaluation, origin: str, budget: int, routes: dict[str, travel.Route]
) -> list[tuple[str, int]]:
    """Each destination with its fare, cheapest first.

    The view's `routes` save a search, unless discarding cards could pay for longer ones.
    """
    state, people = evaluation.state, evaluation.people
    barred = sum(holder != people for holder in state.holders.values())
    everywhere = len(routes) == len(state.map.regions) - barred - 1
    if not everywhere and (budget > evaluation.own.coins or origin not in evaluation.own.clans):
        routes = travel.roads_for(state, people).cheapest_from(origin)
    return sorted([(to, route[0]) for to, route in routes.items()], key=itemgetter(1))


def _gains(evaluation: Evaluation, region: str) -> list[float]:
    """What each useful number of newcomers would add to a region."""
    site, present = evaluation.site(region), evaluation.own.clans.get(region, 0)
    now = site.worth(present)
    return [site.worth(present + more) - now for more in range(max(site.useful - present, 1) + 1)]


def _parties(
    evaluation: Evaluation, origin: str, price: int | None, budget: int
) -> Iterator[tuple[int, int, int, float]]:
    """Each group that could leave, smallest first: size, recruits, their price, and value lost."""
    site, present = evaluation.site(origin), evaluation.own.clans.get(origin, 0)
    most_recruits = min(evaluation.own.spare_clans, budget // price) if price else 0
    for clans in range(1, _LARGEST_PARTY + 1):
        for leaving in sorted({min(clans, present), min(clans, max(present - 1, 0)), 0}):
            if (recruits := clans - leaving) <= most_recruits:
                loss = site.worth(present) - site.worth(present - leaving)
                yield clans, recruits, recruits * (price or 0), loss


def best_attack(
    evaluation: Evaluation, battles: dict[str, dict[str, list[BattleView]]]
) -> tuple[float, str, str, int]:
    """The gain, origin, target and clans of the best attack. `battles` must not be empty."""
    return max(
        (_gain(evaluation, origin, target, outcome), origin, target, outcome["clans"])
        for origin, targets in battles.items()
        for target, outcomes in targets.items()
        for outcome in outcomes
    )


def best_advance(
    evaluation: Evaluation, origin: str, target: str, survivors: int
) -> tuple[float, int]:
    """The best value of the two regions together, and how many survivors move in to reach it."""
    behind, ahead = evaluation.site(origin), evaluation.site(target)
    return max((behind.worth(survivors - go) + ahead.worth(go), go) for go in range(survivors + 1))


def _gain(evaluation: Evaluation, origin: str, target: str, outcome: BattleView) -> float:
    site, present = evaluation.site(origin), evaluation.own.clans[origin]
    harm = outcome["defender_loses"] * evaluation.clan * evaluation.rivalry - site.held(present)
    if outcome["sequel"] in ("holds", "city_stands"):
        return site.held(present - outcome["attacker_loses"]) + harm - 0.1
    survivors, prize = outcome["survivors"], evaluation.prize(target)
    if outcome["sequel"] == "siege":
        return site.held(survivors) + prize + evaluation.spoils + harm
    stay = site.held(survivors) + prize - evaluation.land(target)
    go = site.held(survivors - 1) + prize + evaluation.clan if survivors else stay
    return max(stay, go) + evaluation.spoils + harm
