"""The mastermind's bot: it collects artifacts, summons antagonists, and then the World Eater."""

from collections.abc import Iterator
from functools import cached_property

from longtable.engine import Action, Chance, Sight, fill
from longtable.games.world_eater.bot.planner import TYPICAL_CARD, SquareScore, TurnPlanner
from longtable.games.world_eater.content.abilities import Circle
from longtable.games.world_eater.content.cards import UnitCard
from longtable.games.world_eater.content.limits import (
    ANTAGONIST_CAP,
    ARTIFACTS_TO_SUMMON,
    POISON_DAMAGE,
)
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.view import PublicView

_STEP, _STEP_TO_ARTIFACT = 25, 120
_MAGIC_CHEST, _ARTIFACT_CHEST, _SCREENING, _SUMMONS = 120, 800, 170, 330
_OPENING_ROUNDS = 2
_FLEE_BELOW = 0.75


def mastermind_action(sight: Sight[WorldEaterContent], chance: Chance) -> Action:
    game: PublicView = sight.public
    if game["turn"] is None or game["phase"] == "blow":
        hardest = max(game["blows"], key=lambda blow: blow["impacts"][0]["amount"])
        return fill(sight.offers[0], unit=hardest["unit"])
    return planner_for(sight, chance).decide()


def planner_for(sight: Sight[WorldEaterContent], chance: Chance) -> TurnPlanner:
    in_person = sight.public["turn"]["unit"] == sight.content.mastermind
    return (MastermindPlanner if in_person else AntagonistPlanner)(sight, chance)


class AntagonistPlanner(TurnPlanner):
    def decide(self) -> Action:
        if self.reach and (square := self.best_square(self._square_score())) != self.me.square:
            return self.walk(square)
        if play := self.best_play():
            return play[1]
        if "open" not in self.offers and not any(map(self._has_work, self._still_to_act())):
            return fill(self.offers["end_all"])
        return self.finish_turn()

    def _still_to_act(self) -> list[str]:
        order = self.game["order"]
        return order[order.index(self.me.id) + 1 :]

    def _has_work(self, unit: str) -> bool:
        planet = self.world.units[unit].planet
        return planet == self.game["guard_planet"] or bool(self._chests_on(planet))

    def _chests_on(self, planet: str) -> tuple[int, ...]:
        return self.game["planets"][planet]["magic_chests"] if self.game["magic_deck"] else ()

    def _square_score(self) -> SquareScore:
        chests = [chest for chest in self._chests_on(self.me.planet) if chest not in self.others]
        if self.enemies and self.game["summoning"]["turn"] and self.world.boss_stage:
            sides, home = self.grid.neighbours[self.mastermind.square], self.mastermind.square
            steps = self.grid.walks(home)
            return lambda square: _SCREENING * (square in sides) - _STEP * steps[square]
        if self.enemies:
            chase = self.steps_to(self.nearest([enemy.square for enemy in self.enemies]))
            return lambda square: _MAGIC_CHEST * (square in chests) - _STEP * chase(square)
        if chests:
            fetch = self.steps_to(self.nearest(chests))
            return lambda square: -_STEP * fetch(square)
        return lambda square: 0


class MastermindPlanner(TurnPlanner):
    def decide(self) -> Action:
        if "dismiss" in self.offers and (idle := self._idle_antagonists()):
            return self.act("dismiss", cards=idle)
        if "begin_summoning" in self.offers and self._time_to_summon():
            return self.act("begin_summoning")
        if "fly" in self.offers and self._destination in self.choices("fly", "planet"):
            return self._fly(self._destination)
        if self.reach and (square := self.best_square(self._square_score())) != self.me.square:
            return self.walk(square, more_to_do=bool(self._recruit()))
        play = self.best_play()
        if "summon" in self.offers and self._recruit() and not (play and play[0] > _SUMMONS):
            return self.act("summon", card=self._recruit(), to=self._side_to_fill())
        if play:
            return play[1]
        return self.finish_turn()

    def alternatives(self) -> Iterator[Action]:
        if "begin_summoning" in self.offers:
            yield self.act("begin_summoning")
        if "summon" in self.offers and self._recruit():
            yield self.act("summon", card=self._recruit(), to=self._side_to_fill())
        yield from super().alternatives()
        if "fly" in self.offers:
            planets = self.game["planets"]
            rich = [id for id in self.choices("fly", "planet") if planets[id]["artifacts"]]
            yield from map(self._fly, rich[:2])

    @property
    def _boss_planet(self) -> str:
        return self.game["boss"]["planet"]

    @property
    def _health(self) -> float:
        return self.world.life(self.me) / self.world.profile(self.me).life

    def _has_spell(self) -> bool:
        magic, nature = self.content.magic, self.content.units[self.me.id].nature
        return any(card in magic and magic[card].nature == nature for card in self.own["hand"])

    def _time_to_summon(self) -> bool:
        """Whether his shield would absorb all the damage that he can see coming.

        This ignores the Guard's hidden spells: one may break the summoning, but is then used up.
        """
        shield = max(self.me.shield, self.world.profile(self.me)[Circle])
        threat = self.danger[self.me.square] + POISON_DAMAGE * bool(self.me.poison)
        return threat <= shield

    @cached_property
    def _destination(self) -> str:
        """The planet that he wants to be on."""
        planets, guarded = self.game["planets"], self.game["guard_planet"]
        if self.world.boss_stage:
            return self._boss_planet
        needed = ARTIFACTS_TO_SUMMON - len(self.game["race"]["mastermind"])
        bold = self._health > _FLEE_BELOW
        at_hand = any(s in self.planet["artifact_chests"] for s in (self.me.square, *self.reach))
        if self.planet["artifacts"] and (not self.enemies or (bold and at_hand)):
            return self.me.planet
        rich = [id for id, planet in planets.items() if planet["artifacts"] and id != guarded]
        spare = sum(len(planets[id]["artifacts"]) for id in rich) - needed
        # While artifacts are plentiful, he first raises the army that the boss stage will need.
        unhurried = spare >= 2 and self.world.round <= _OPENING_ROUNDS
        if unhurried and self.me.planet == self._boss_planet != guarded and self._recruit():
            return self._boss_planet
        if rich:
            near = self.game["travel"]["destinations"]
            return max(
                self.chance.shuffled(rich),
                key=lambda id: (len(planets[id]["artifacts"]), id not in near),
            )
        if bold and planets[guarded]["artifacts"]:
            return guarded
        quiet = [id for id in (self._boss_planet, self.me.planet, *planets) if id != guarded]
        return quiet[0]

    def _fly(self, planet: str) -> Action:
        landings = self.offers["fly"]["choose"]["planet"]["then"][planet]["to"]["one"]
        walks, seen = self.world.grid(planet).walks, self.game["planets"][planet]
        goals = seen["artifact_chests"] or seen["magic_chests"]
        to = min(landings, key=lambda s: min((walks(goal)[int(s)] for goal in goals), default=0))
        return self.act("fly", planet=planet, to=to)

    def _square_score(self) -> SquareScore:
        caution = 1.3 - self._health if self.enemies else 0
        purpose, chests = self._goal_score(), self.planet["magic_chests"]
        return lambda square: (
            purpose(square) + _MAGIC_CHEST * (square in chests) / 2 - caution * self.danger[square]
        )

    def _goal_score(self) -> SquareScore:
        if self.world.boss_stage:
            walks, sides = self.grid.walks, self.grid.neighbours
            # Prefer a square far from the Guard, with few open sides for antagonists to block.
            return lambda square: (
                _STEP * min(walks(square)[enemy.square] for enemy in self.enemies)
                - _STEP * len(sides[square])
            )
        if self._destination == self.me.planet and self.planet["artifacts"]:
            chests = self.planet["artifact_chests"]
            chest = self.nearest([c for c in chests if c not in self.others] or chests)
            steps = self.steps_to(chest)
            return lambda square: (
                _ARTIFACT_CHEST * (square == chest) - _STEP_TO_ARTIFACT * steps(square)
            )
        exits = self.grid.walks_from(self.me.square, self.others)
        way_out = self.steps_to(min(self.grid.edge, key=lambda square: exits.get(square, 99)))
        edge = self.grid.edge
        return lambda square: 0 if square in edge else -_STEP_TO_ARTIFACT * (1 + way_out(square))

    def _idle_antagonists(self) -> list[str]:
        """Antagonists to dismiss, because their population would be better spent on this planet."""
        if not self.enemies and self.me.planet != self._boss_planet:
            return []
        distant = (self.world.units[unit] for unit in self.choices("dismiss", "cards"))
        away = [unit.id for unit in distant if unit.planet != self._boss_planet]
        return away if self.world.boss_stage or not self._recruit() else []

    def _recruit(self) -> str | None:
        """The antagonist to summon now, if one is wanted and fits."""
        room = ANTAGONIST_CAP - self.game["population"]["antagonists"]
        cards = [self.content.units[card] for card in self.game["reserve"]]
        cards = [card for card in cards if card.population <= room]
        terrain = self.content.planets[self.me.planet].terrain
        suited = [c for c in cards if any(a.terrain == terrain for a in c.abilities)]
        if cards and (self.enemies or self.me.planet == self._boss_planet):
            return max(cards, key=lambda card: _strength(card) * (1 + (card in suited))).id
        # One cheap antagonist at a time opens magic chests, until he has a spell that he can cast.
        away = any(unit.planet != self._boss_planet for unit in self.world.antagonists)
        if self.planet["magic_chests"] and cards and not away and not self._has_spell():
            return min(suited or cards, key=lambda card: card.population).id
        return None

    def _side_to_fill(self) -> int:
        sides: list[int] = self.choices("summon", "to")
        walks, chests = self.grid.walks, self.planet["artifact_chests"]
        if self.enemies and not chests:
            return min(sides, key=lambda s: min(walks(s)[enemy.square] for enemy in self.enemies))
        # Keep the new antagonist off his own route.
        return max(sides, key=lambda s: min(walks(s)[goal] for goal in chests or self.grid.edge))


def _strength(card: UnitCard) -> int:
    return card.life * (card.attack + TYPICAL_CARD)
