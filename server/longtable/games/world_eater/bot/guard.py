"""The Guard's bot: it empties a planet's chests, regroups, travels, heals and hunts."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from longtable.engine import Action, Chance, Sight, fill, random_action
from longtable.games.world_eater.bot.planner import SquareScore, TurnPlanner
from longtable.games.world_eater.content.cards import MagicCard
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.rules.combat import aiming
from longtable.games.world_eater.rules.combat.impacts import Impact
from longtable.games.world_eater.state.world import Unit

_STEP, _STEP_TO_ARTIFACT = 25, 70
_MAGIC_CHEST, _ARTIFACT_CHEST, _READY_TO_TRAVEL = 140, 600, 300
_BREAKING = (0, 250, 5000)
"""The worth of hurting the mastermind, by the turn that his summoning has reached."""
_MASTERMIND_WEIGHT = 2
_SPELL, _SPELL_THAT_COULD_BREAK = 110, 330
_FURTHEST_DETOUR, _FURTHEST_CHASE = 4, 6
_CLOSE_BY = 3
_PERSON_WEIGHT = 4
_FRAIL = 0.35


def guard_action(sight: Sight[WorldEaterContent], chance: Chance) -> Action:
    phase = sight.public["phase"]
    if phase == "turn":
        return GuardPlanner(sight, chance).decide()
    if phase == "pick":
        return random_action(sight.offers, chance)
    # Vote for any journey that a teammate proposes, and accept every auxiliary.
    return fill(next(offer for offer in sight.offers if offer["type"] in ("go", "recruit")))


class GuardPlanner(TurnPlanner):
    def decide(self) -> Action:
        if "travel" in self.offers and self._destination and "open" not in self.offers:
            return self.act("travel", planet=self._destination)
        if "march" in self.offers and self._time_to_regroup():
            return self.act("march", to=self._meeting_square)
        if self.reach and (square := self.best_square(self._square_score())) != self.me.square:
            return self.walk(square, more_to_do=self._completes_the_group(square))
        if play := self.best_play():
            return play[1]
        if "discard" in self.offers and "open" not in self.offers:
            cards = [self.content.attacks[card] for card in self.choices("discard", "card")]
            if all(card.range == 1 for card in cards):
                return self.act("discard", card=min(cards, key=lambda c: c.strike.amount).id)
        return self.finish_turn()

    def _time_to_regroup(self) -> bool:
        """Whether to march. It cannot sort out the last steps, so those are taken one by one."""
        if not self._destination or "open" in self.offers or self.best_play():
            return False
        steps = self.grid.walks(self._meeting_square)
        return any(steps[unit.square] > _CLOSE_BY for unit in self.world.living)

    def worth(self, impact: Impact) -> float:
        worth = super().worth(impact)
        if impact.unit != self.mastermind.id:
            return worth
        hurts = impact.kind in ("damage", "poison") and impact.amount > 0
        return worth * _MASTERMIND_WEIGHT + hurts * _BREAKING[self.game["summoning"]["turn"]]

    def cost(self, card: aiming.Playable) -> float:
        if not isinstance(card, MagicCard):
            return 0
        return _SPELL_THAT_COULD_BREAK if card.damaging else _SPELL

    def _square_score(self) -> SquareScore:
        purpose = self._goal_score()
        if not self.enemies or self.world.life(self.me) > _FRAIL * self.world.profile(self.me).life:
            return purpose
        return lambda square: purpose(square) - 0.3 * self.danger[square]

    def _goal_score(self) -> SquareScore:
        if (chest := self._assigned_chests.get(self.me.id)) is not None:
            artifact, steps = chest in self.planet["artifact_chests"], self.steps_to(chest)
            step, prize = (
                (_STEP_TO_ARTIFACT, _ARTIFACT_CHEST) if artifact else (_STEP, _MAGIC_CHEST)
            )
            return lambda square: prize * (square == chest) - step * steps(square)
        if enemy := self._enemy_to_chase():
            chase = self.steps_to(enemy.square)
            return lambda square: -_STEP * chase(square)
        if self.me.id in self.world.protagonists:
            ready, to_meeting = self._completes_the_group, self.steps_to(self._meeting_square)
            return lambda square: _READY_TO_TRAVEL * ready(square) - _STEP * to_meeting(square)
        # An auxiliary travels from wherever it stands, so keep it out of the protagonists' way.
        away, sides = self.grid.walks(self._meeting_square), self.grid.neighbours
        return lambda square: _STEP * min(away[square], 3) + min(len(sides[square]), 3)

    def _enemy_to_chase(self) -> Unit | None:
        if self.mastermind in self.enemies:
            return self.mastermind
        walks = self.grid.walks(self.me.square)
        near = [enemy for enemy in self.enemies if walks[enemy.square] <= _FURTHEST_CHASE]
        return min(near, key=lambda enemy: walks[enemy.square], default=None)

    @cached_property
    def _assigned_chests(self) -> dict[str, int]:
        """The chest that each unit heads for. Every seat's bot gets the same answer by itself."""
        assigned: dict[str, int] = {}
        if self.planet["artifacts"]:
            self._assign(assigned, self.world.living, self.planet["artifact_chests"], None)
        if self.game["magic_deck"]:
            furthest = None if assigned else _FURTHEST_DETOUR
            party = self.world.side_on(self.me.planet, guard=True)
            self._assign(assigned, party, self.planet["magic_chests"], furthest)
        return assigned

    def _assign(
        self,
        assigned: dict[str, int],
        party: Sequence[Unit],
        chests: Sequence[int],
        furthest: int | None,
    ) -> None:
        trips = ((self.grid.walks(c)[unit.square], unit.id, c) for unit in party for c in chests)
        for steps, unit, chest in sorted(trips):
            if (
                unit not in assigned
                and chest not in assigned.values()
                and steps <= (furthest or steps)
            ):
                assigned[unit] = chest

    @cached_property
    def _meeting_square(self) -> int:
        """The edge square nearest all the protagonists, favouring those that people run."""
        seats, walks = self.sight.table["seats"], self.grid.walks
        weighted = [
            (
                walks(unit.square),
                _distance_weight(seats[self.world.protagonists[unit.id]]),
            )
            for unit in self.world.living
        ]
        return min(
            self.grid.edge, key=lambda s: sum(weight * walk[s] ** 2 for walk, weight in weighted)
        )

    def _completes_the_group(self, square: int) -> bool:
        if self.me.id not in self.world.protagonists or not self._destination:
            return False
        squares = [square if unit is self.me else unit.square for unit in self.world.living]
        return any(s in self.grid.edge for s in squares) and self.grid.connected(squares)

    @cached_property
    def _destination(self) -> str | None:
        """Where to travel next, or None while there is reason to stay."""
        planets, options = self.game["planets"], self.game["travel"]["destinations"]
        if not options or self.mastermind in self.enemies:
            return None
        if any(unit in self.world.protagonists for unit in self._assigned_chests):
            return None
        if self.mastermind.planet in options and planets[self.mastermind.planet]["artifacts"]:
            return self.mastermind.planet
        wanted = [id for id, planet in planets.items() if planet["artifacts"]]
        wanted = wanted or [id for id, planet in planets.items() if not planet["settled"]]
        if not wanted or self.me.planet in wanted:
            return None
        return min(options, key=lambda planet: self._journeys(planet, wanted))

    def _journeys(self, start: str, wanted: Sequence[str]) -> int:
        quest, reached = self.content.quests[self.game["quest"]], [start]
        for journeys in range(len(quest.places)):
            if any(planet in wanted for planet in reached):
                return journeys
            reached = [other for planet in reached for other in quest.joined_to(planet)]
        return len(quest.places)


def _distance_weight(seat: Mapping[str, Any]) -> int:
    return 1 if seat["bot"] or seat["stand_in"] else _PERSON_WEIGHT
