"""Simple plans for The World Eater, none of which should beat the bots most of the time.

Each is a normal bot with its judgement replaced by one fixed idea, so it still fights competently.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from longtable.engine import Action, Chance, Sight
from longtable.games.world_eater import bot
from longtable.games.world_eater.bot.guard import GuardPlanner
from longtable.games.world_eater.bot.mastermind import MastermindPlanner
from longtable.games.world_eater.bot.planner import SquareScore, TurnPlanner
from longtable.games.world_eater.content.limits import ANTAGONIST_CAP
from longtable.games.world_eater.rules.combat.impacts import Impact
from longtable.games.world_eater.state.world import Unit

Plan = Callable[[Sight[Any], Chance], Action]


class Raid(MastermindPlanner):
    """Lands on the Guard's planet, and summons his strongest antagonist on every turn."""

    artifacts_first: ClassVar[int] = 0

    @property
    def _raiding(self) -> bool:
        return len(self.game["race"]["mastermind"]) >= self.artifacts_first

    def decide(self) -> Action:
        if not self._raiding:
            return super().decide()
        if "dismiss" in self.offers:
            return self.act("dismiss", cards=self.choices("dismiss", "cards"))
        if self.enemies and "summon" in self.offers:
            safest = min((self.me.square, *self.reach), key=self._exposure)
            if safest != self.me.square:
                return self.act("move", to=safest)
            return self.act("summon", card=self._recruit(), to=self._side_to_fill())
        return super().decide()

    def _exposure(self, square: int) -> tuple[bool, int]:
        """He keeps out of the Guard's reach, on a square with room to summon beside it."""
        return self.others.issuperset(self.grid.neighbours[square]), self.danger[square]

    @cached_property
    def _destination(self) -> str:
        return self.game["guard_planet"] if self._raiding else super()._destination

    def _goal_score(self) -> SquareScore:
        return (lambda square: 0) if self._raiding and self.enemies else super()._goal_score()


class RaidWithTwo(Raid):
    artifacts_first = 2


class RaidWithThree(Raid):
    artifacts_first = 3


class Swarm(Raid):
    """Raids with as many cheap antagonists as fit."""

    artifacts_first = 2

    def _recruit(self) -> str | None:
        room = ANTAGONIST_CAP - self.game["population"]["antagonists"]
        cards = [self.content.units[card] for card in self.game["reserve"]]
        fitting = [card for card in cards if card.population <= room]
        if not (self._raiding and fitting):
            return super()._recruit()
        return max(fitting, key=lambda card: (card.attack + 60) / card.population).id


class HitAndRun(Raid):
    """Raids, leaves when hurt, and dismisses whatever the Guard leaves behind to use it again."""

    @cached_property
    def _destination(self) -> str:
        guarded = self.game["guard_planet"]
        if self._health > 0.5 or self.world.boss_stage:
            return guarded
        return next(planet for planet in reversed(self.game["planets"]) if planet != guarded)

    def decide(self) -> Action:
        if "fly" in self.offers and self._destination in self.choices("fly", "planet"):
            return self._fly(self._destination)
        return super().decide()


class Resummon(MastermindPlanner):
    """Plays as usual, but dismisses every hurt antagonist that he can, to summon it again."""

    def _idle_antagonists(self) -> list[str]:
        distant = self.choices("dismiss", "cards")
        hurt = [unit for unit in distant if self.world.units[unit].wounds]
        return hurt or super()._idle_antagonists()


class Turtle(MastermindPlanner):
    """Never leaves the last planet, and fills it with antagonists."""

    @cached_property
    def _destination(self) -> str:
        return self._boss_planet


class Fortify(MastermindPlanner):
    """Fills the last planet with antagonists, and only then gathers artifacts."""

    def _recruit(self) -> str | None:
        return super()._recruit() if self.me.planet == self._boss_planet else None

    @cached_property
    def _destination(self) -> str:
        return self._boss_planet if self._recruit() else super()._destination


class RushArtifacts(MastermindPlanner):
    """Gathers artifacts without a pause, and calls the World Eater on every turn that he can."""

    def _time_to_summon(self) -> bool:
        return True

    def _recruit(self) -> str | None:
        return super()._recruit() if self.world.boss_stage else None


class Brawl(MastermindPlanner):
    """Gathers artifacts, and then only fights."""

    def _time_to_summon(self) -> bool:
        return False


class Hunt(GuardPlanner):
    """Ignores chests, and follows the mastermind wherever he goes."""

    @cached_property
    def _assigned_chests(self) -> dict[str, int]:
        return {}

    @cached_property
    def _destination(self) -> str | None:
        options, quarry = self.game["travel"]["destinations"], self.mastermind.planet
        if not options or quarry == self.me.planet:
            return None
        return min(options, key=lambda planet: self._journeys(planet, [quarry]))


class Tour(Hunt):
    """Ignores chests, and visits each planet in order for its auxiliary, ending on the last."""

    @cached_property
    def _destination(self) -> str | None:
        return None if self.world.boss_stage else self.game["travel"]["next_planet"]

    def _enemy_to_chase(self) -> Unit | None:
        return None if self._destination else super()._enemy_to_chase()


class StayHome(GuardPlanner):
    """Empties the first planet, and waits there for the boss stage."""

    @cached_property
    def _destination(self) -> str | None:
        return None


class OnlyTheMastermind(GuardPlanner):
    """Plays as usual, but strikes an antagonist only when the mastermind is out of reach."""

    def worth(self, impact: Impact) -> float:
        return super().worth(impact) * (4 if impact.unit == self.mastermind.id else 1)


def _plan(planner: type[TurnPlanner]) -> Plan:
    def decide(sight: Sight[Any], chance: Chance) -> Action:
        game = sight.public
        leads = game["phase"] == "turn" and game["turn"]["unit"] not in sight.content.antagonists
        return planner(sight, chance).decide() if leads else bot.decide(sight, chance)

    return decide


MASTERMIND_PLANS = {
    "raid": _plan(Raid),
    "raid-with-two": _plan(RaidWithTwo),
    "raid-with-three": _plan(RaidWithThree),
    "swarm": _plan(Swarm),
    "hit-and-run": _plan(HitAndRun),
    "resummon": _plan(Resummon),
    "turtle": _plan(Turtle),
    "fortify": _plan(Fortify),
    "rush-artifacts": _plan(RushArtifacts),
    "brawl": _plan(Brawl),
}
GUARD_PLANS = {
    "hunt": _plan(Hunt),
    "tour": _plan(Tour),
    "stay-home": _plan(StayHome),
    "only-the-mastermind": _plan(OnlyTheMastermind),
}
