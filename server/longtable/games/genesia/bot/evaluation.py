"""What the board is worth to one people, in points that it expects at the end."""

from collections.abc import Iterable
from functools import cached_property

from longtable.games.genesia.content.cards import Objective
from longtable.games.genesia.content.measures import ARMY, Measure, Thing, Zone
from longtable.games.genesia.content.powers import Founders, Glory, Invent, Plunder, Prestige, Score
from longtable.games.genesia.rules import battle
from longtable.games.genesia.rules.counting import award_points, count, in_zone
from longtable.games.genesia.rules.phases.cities import CLANS_FOR_A_CITY
from longtable.games.genesia.rules.scoring import ABROAD_BONUS
from longtable.games.genesia.state import State

# The points that each is worth, by age. Early ones have more time to pay off.
_COIN = (2.1, 1.9, 1.5)
_CLAN = (2.6, 2.0, 0.05)
_CITY = (9, 5, 0.1)

_KEPT_WHEN_OUTNUMBERED = 0.3
_ATTACK_GOES_AHEAD = 0.5
_EXPOSURE_AT_HOME, _EXPOSURE_ELSEWHERE = 0.4, 1.2


class Evaluation:
    def __init__(self, state: State, people: int, objective: Objective) -> None:
        self.state, self.people, self.objective = state, people, objective
        self.own = state.peoples[people]
        self.ages_left = state.ages - state.age + 1
        moves_are_over = state.phase in ("attack", "end")
        self.clan, self.city = _CLAN[-self.ages_left], _CITY[-self.ages_left]
        self.coin = _COIN[-self.ages_left]
        if moves_are_over:
            later = self.ages_left - 1
            self.coin = _COIN[-later] if later else self.bonus("coins") + 0.01
        self.rivalry = 0 if state.solo else 1 / (len(state.peoples) - 1)
        last_to_move = moves_are_over or state.order[-1] == people
        self._settled = state.solo or (state.age == state.ages and last_to_move)
        self._sites: dict[str, RegionValue] = {}
        self._needs: dict[str, int] = {}

    @cached_property
    def bonuses(self) -> dict[Thing, list[tuple[Zone, float]]]:
        """What one more of each thing would add, through cards and the objective."""
        bonuses: dict[Thing, list[tuple[Zone, float]]] = {}
        for measure, points in self._rewards():
            bonuses.setdefault(measure.count, []).append((measure.zone, points / measure.every))
        return bonuses

    def _rewards(self) -> Iterable[tuple[Measure, float]]:
        state, people = self.state, self.people
        held = (award for id in self.own.hand for award in state.content.cards[id].awards)
        for award in (*state.powers(people, Invent), *state.powers(people, Score), *held):
            if award.per and (not award.most or award_points(state, people, award) < award.most):
                yield award.per, award.points * (self.ages_left if type(award) is Invent else 1)
        for prestige in state.powers(people, Prestige):
            yield Measure("regions", prestige.zone), prestige.points
        for goal in self.objective.goals:
            missing = goal.every - count(state, people, goal)
            # The last few count most, once there is no later age to leave them to.
            urgency = goal.every / max(missing, 1) if self.ages_left == 1 else 1
            if missing >= 0:
                yield goal, self.objective.points * min(urgency, 3)

    def bonus(self, thing: Thing, region: str = "") -> float:
        return sum(
            points
            for zone, points in self.bonuses.get(thing, ())
            if not region or in_zone(self.state, self.people, region, zone)
        )

    def land(self, region: str) -> float:
        """What occupying a region is worth, if it is kept."""
        drawn = self.state.map.regions[region]
        abroad = drawn.continent not in (None, self.people)
        if abroad and region in self.state.map.homelands:
            return 0
        return drawn.value + abroad * ABROAD_BONUS + self.bonus("regions", region)

    @cached_property
    def spoils(self) -> float:
        """What any conquest brings, apart from the region."""
        glory = sum(power.points for power in self.state.powers(self.people, Glory))
        coins = sum(power.coins for power in self.state.powers(self.people, Plunder))
        return glory + coins * self.coin + self.bonus("conquests")

    def prize(self, target: str) -> float:
        """What taking a rival's region is worth, their loss included."""
        rival = self.state.peoples[self.state.holders[target]]
        city = self.city + self.bonus("cities", target) if target in rival.cities else 0
        return self.land(target) + city + self.state.map.regions[target].value * self.rivalry

    @cached_property
    def _clans_needed(self) -> dict[str, int]:
        return battle.clans_needed(self.state)

    def clans_to_take(self, target: str) -> int:
        """The smallest stack that would win a rival's region, with both sides' powers."""
        if target not in self._needs:
            odds = battle.odds(self.state, self.people, target, target)
            lost = max(1, odds.defending - odds.ferocity - odds.armour) + odds.ambush
            to_hold = 1 if odds.siege_price is None else odds.siege_price
            self._needs[target] = max(self._clans_needed[target], lost + to_hold)
        return self._needs[target]

    def site(self, region: str) -> "RegionValue":
        if region not in self._sites:
            self._sites[region] = RegionValue(self, region)
        return self._sites[region]

    def exposure(self, region: str) -> float:
        if self._settled:
            return 0
        at_home = self.state.map.regions[region].continent == self.people
        return _EXPOSURE_AT_HOME if at_home else _EXPOSURE_ELSEWHERE

    def board(self, state: State) -> float:
        """The worth of the pieces in a state that could follow, with the present bonuses."""
        later = Evaluation(state, self.people, self.objective)
        later.bonuses = self.bonuses
        own = later.own
        regions = dict.fromkeys((*own.clans, *own.cities))
        mine = sum(later.site(region).worth(own.clans.get(region, 0)) for region in regions)
        drawn = state.map.regions
        theirs = sum(
            drawn[region].value + state.clans_in(region, holder) * self.clan
            for region, holder in state.holders.items()
            if holder != self.people
        )
        return mine - theirs * self.rivalry


class RegionValue:
    """What one region is worth with any number of the people's clans in it."""

    def __init__(self, evaluation: Evaluation, region: str) -> None:
        state, people = evaluation.state, evaluation.people
        sheltered = region in state.map.homelands
        self._has_city = region in evaluation.own.cities
        self._land = evaluation.land(region)
        self._city = 0 if sheltered else evaluation.city + evaluation.bonus("cities", region)
        self._clan = evaluation.clan + evaluation.bonus("clans", region)
        self._army = evaluation.bonus("armies", region)
        self._exposure = 0 if sheltered else evaluation.exposure(region)
        lone = any(in_zone(state, people, region, p.zone) for p in state.powers(people, Founders))
        self._founders = 1 if lone else CLANS_FOR_A_CITY
        self._threat = 0
        self._attacks: list[tuple[int, float]] = []
        self._worths: dict[int, float] = {}
        if not state.solo and state.phase != "end":
            self._look_around(evaluation, region, sheltered)

    def _look_around(self, evaluation: Evaluation, region: str, sheltered: bool) -> None:
        state, stacks = evaluation.state, evaluation.own.clans
        people, holders, neighbours = evaluation.people, state.holders, state.map.neighbours
        for target in neighbours[region]:
            if (rival := holders.get(target, people)) == people:
                continue
            defenders = state.clans_in(target, rival)
            self._threat = 0 if sheltered else max(self._threat, defenders)
            needed = evaluation.clans_to_take(target)
            others = (other for other in neighbours[target] if other != region)
            if all(stacks.get(other, 0) < needed for other in others):
                gain = evaluation.prize(target) + evaluation.spoils - defenders * evaluation.clan
                self._attacks.append((needed, gain))

    @property
    def useful(self) -> int:
        """More clans than this add next to nothing."""
        return max(ARMY, self._threat, *(needed + 1 for needed, _ in self._attacks))

    def held(self, clans: int) -> float:
        """Its worth if these clans stay where they are."""
        if not clans and not self._has_city:
            return 0
        kept = 1 - self._exposure / (1 + clans + self._has_city)
        if self._threat > max(clans, self._has_city):
            kept *= _KEPT_WHEN_OUTNUMBERED
        city = self._city if self._has_city or clans >= self._founders else 0
        return (self._land + city + self._army * (clans >= ARMY)) * kept + clans * self._clan

    def worth(self, clans: int) -> float:
        """Its worth with the best attack that these clans could make."""
        if clans not in self._worths:
            gains = [
                gain - (0 if clans > needed or self._has_city else self._land)
                for needed, gain in self._attacks
                if clans >= needed
            ]
            self._worths[clans] = self.held(clans) + _ATTACK_GOES_AHEAD * max([0, *gains])
        return self._worths[clans]
