"""Where the bot's clans should go next, and which attack it should make."""

from collections.abc import Iterator
from dataclasses import dataclass

from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.rules import travel
from longtable.games.genesia.rules.phases.growth import recruit_prices
from longtable.games.genesia.state import State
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
    earns: float
    """Points for each coin."""


def poorest_return(state: State) -> float:
    """The points for each coin that a move must earn to be worth making."""
    return _POOREST_LAST_RETURN if state.age == state.ages else _POOREST_RETURN


def moves(evaluation: Evaluation, budget: int, roads: travel.Roads) -> list[PlannedMove]:
    """For each destination, the move that earns most for each coin. The best comes first."""
    state, people, own = evaluation.state, evaluation.people, evaluation.own
    by_stack = travel.pays_by_stack(state, people)
    prices, regions = recruit_prices(state, people), state.map.regions
    best: dict[str, PlannedMove] = {}
    gains: dict[str, list[float]] = {}
    for origin in dict.fromkeys((*own.clans, *prices)):
        parties = list(_parties(evaluation, origin, prices.get(origin), budget))
        if not parties:
            continue
        fares = [(to, route[0]) for to, route in roads.cheapest_from(origin).items()]
        for to, fare in [(origin, 0), *fares]:
            if fare > budget:
                break
            # A free move must go to a more valuable region, or the bot could walk in circles.
            if not fare and to != origin and regions[to].value <= regions[origin].value:
                continue
            if to not in gains:
                gains[to] = _gains(evaluation, to)
            gain, to_beat = gains[to], best[to].earns if to in best else 0
            for clans, recruits, outlay, loss in parties:
                if clans >= len(gain):
                    break
                price = outlay + (fare if by_stack else fare * clans)
                earned = (gain[clans] - loss) / (price + 0.5)
                if earned > to_beat and price <= budget and (to != origin or recruits == clans):
                    best[to] = PlannedMove(origin, to, clans, recruits, price, earned)
                    to_beat = earned
    return sorted(best.values(), key=lambda move: -move.earns)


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


def attacks(
    evaluation: Evaluation, battles: dict[str, dict[str, list[BattleView]]]
) -> list[tuple[float, str, str, int]]:
    """The gain, origin, target and clans of the best attack on each front. The best comes first."""
    best = (
        max((_gain(evaluation, origin, target, o), origin, target, o["clans"]) for o in outcomes)
        for origin, targets in battles.items()
        for target, outcomes in targets.items()
    )
    return sorted(best, reverse=True)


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
