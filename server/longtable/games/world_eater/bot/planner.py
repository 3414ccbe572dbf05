"""What both bots share: weighing each square and card for the active unit, in points of damage."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any

from longtable.engine import Action, Chance, Sight, fill
from longtable.games.world_eater.bot.from_view import world_from_view
from longtable.games.world_eater.content.abilities import Longshot, Sorcery
from longtable.games.world_eater.content.cards import MagicCard
from longtable.games.world_eater.content.limits import POISON_DAMAGE
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.rules.combat import aiming
from longtable.games.world_eater.rules.combat.impacts import Impact
from longtable.games.world_eater.state.world import Unit
from longtable.games.world_eater.view import PublicView, SeatView

SquareScore = Callable[[int], float]
"""How much a unit would like to end its turn on a square."""

TYPICAL_CARD = 60
_KILL, _PROTAGONIST_KILL, _WIN, _RESURRECTION = 150, 400, 10_000, 900
_BLOCKED_DETOUR = 6
_OTHER_PLAYS = 4
_CAUTIONS = (0, 1)
"""How much a point of danger counts against a square, in the alternatives for a search."""
_MINOR_WORTH = {"snare": 35, "expose": 45, "cleanse": 70, "sap": 10, "push": 10}


class TurnPlanner(ABC):
    """Chooses one move on a unit's turn. A new planner is made for each move."""

    def __init__(self, sight: Sight[WorldEaterContent], chance: Chance) -> None:
        self.sight, self.chance, self.content = sight, chance, sight.content
        self.game: PublicView = sight.public
        self.own: SeatView = sight.own
        self.offers = {offer["type"]: offer for offer in sight.offers}
        self.world = world_from_view(self.game, self.content)
        assert self.game["turn"] is not None
        self.reach = self.game["turn"]["reach"]
        self.me = self.world.units[self.game["turn"]["unit"]]
        self.mastermind = self.world.units[self.content.mastermind]
        self.grid = self.world.grid(self.me.planet)
        self.planet = self.game["planets"][self.me.planet]
        self.enemies = self.world.side_on(self.me.planet, not self.me.guard)
        self.others = self.world.occupied(self.me.planet) - {self.me.square}
        self._worths: dict[tuple[str, str], float] = {}

    @abstractmethod
    def decide(self) -> Action: ...

    @abstractmethod
    def _square_score(self) -> SquareScore: ...

    def act(self, type: str, **values: Any) -> Action:
        return fill(self.offers[type], unit=self.me.id, **values)

    def choices(self, type: str, field: str) -> list[Any]:
        chooser = self.offers[type]["choose"][field]
        return chooser["one"] if "one" in chooser else chooser["some"]

    def best_square(self, score: SquareScore) -> int:
        """The best square to stand and fight on. A tie goes to staying put, which saves a move."""
        squares = [self.me.square, *self.reach]
        return max(squares, key=lambda square: score(square) + self._best_worths[square])

    def walk(self, square: int, *, more_to_do: bool = False) -> Action:
        fights = more_to_do or self._best_worths[square] > 0
        return self.act("move" if fights else "move_and_end", to=square)

    def best_play(self) -> tuple[float, Action] | None:
        """The best card that is on offer, if any is worth using."""
        return max(self._plays(), key=itemgetter(0), default=None)

    def alternatives(self) -> Iterator[Action]:
        """Other moves for a search to try. With no enemy about, the plan is good enough."""
        if not self.enemies:
            return
        plays = sorted(self._plays(), key=itemgetter(0), reverse=True)
        yield from (action for _, action in plays[: 1 if self.reach else _OTHER_PLAYS])
        if self.reach:
            score, worths = self._square_score(), self._best_worths
            for caution in _CAUTIONS:
                merit = {s: score(s) + worths[s] - caution * self.danger[s] for s in self.reach}
                yield self.walk(max(merit, key=merit.__getitem__))
            yield self.walk(max(self.reach, key=lambda square: (worths[square], score(square))))

    def _plays(self) -> Iterator[tuple[float, Action]]:
        """Each use of a card on offer that is worth more than it costs."""
        for type in ("attack", "cast"):
            cards = self.choices(type, "card") if type in self.offers else ()
            for card in map(self._playable, cards):
                for target in aiming.targets(self.world, self.me, card):
                    if (worth := self._worth_of_play(card, target)) > 0:
                        yield worth, self.act(type, card=card.id, target=target.id)

    def finish_turn(self) -> Action:
        return self.act("open" if "open" in self.offers else "end")

    @cached_property
    def _best_worths(self) -> dict[int, float]:
        """For each square that the unit could walk to, the worth of its best card from there."""
        best: dict[int, float] = dict.fromkeys((self.me.square, *self.reach), 0)
        for card in self._usable:
            for square, target in aiming.shots(self.world, self.me, card, best, self.others):
                best[square] = max(best[square], self._worth_of_play(card, target))
        return best

    @cached_property
    def _usable(self) -> list[aiming.Playable]:
        kind = self.content.kinds[self.me.id]
        if kind == "protagonist" and self.world.round == 1:
            return []
        casts = kind != "antagonist" or self.world.profile(self.me)[Sorcery]
        return [
            card
            for card in map(self._playable, self.own["hand"])
            if (
                casts and aiming.power(self.world, self.me, card)
                if isinstance(card, MagicCard)
                else self.enemies
            )
        ]

    def _playable(self, card: str) -> aiming.Playable:
        return self.content.attacks.get(card) or self.content.magic[card]

    def _worth_of_play(self, card: aiming.Playable, target: Unit) -> float:
        # Where the unit stands hardly changes the result, so one result serves every square.
        if (card.id, target.id) not in self._worths:
            worth = sum(map(self.worth, aiming.impacts_of(self.world, self.me, card, target)))
            self._worths[card.id, target.id] = worth - self.cost(card)
        return self._worths[card.id, target.id]

    def cost(self, card: aiming.Playable) -> float:
        """The worth that the bot gives up by using the card now, rather than keeping it."""
        return 0

    def worth(self, impact: Impact) -> float:
        if impact.kind == "resurrect":
            return _RESURRECTION
        unit = self.world.units[impact.unit]
        life, profile = self.world.life(unit), self.world.profile(unit)
        if impact.kind == "damage":
            # Damage to a wounded unit counts for more, so that a side gangs up on one target.
            harm = (
                min(impact.amount, life) * (1.4 - 0.4 * life / profile.life) + impact.absorbed / 2
            )
            harm += self._kill_worth(unit) * impact.lethal
            return harm if unit.guard != self.me.guard else -harm
        if impact.kind == "heal":
            return impact.amount * (1.5 - life / profile.life)
        if impact.kind in ("shield", "fury"):
            return 0.7 * (impact.amount - (unit.shield if impact.kind == "shield" else unit.fury))
        if impact.kind == "poison":
            return 0.7 * POISON_DAMAGE * (impact.amount - unit.poison)
        return _MINOR_WORTH[impact.kind]

    def _kill_worth(self, unit: Unit) -> float:
        if unit is self.mastermind:
            return _WIN
        return _PROTAGONIST_KILL if unit.id in self.world.protagonists else _KILL

    def steps_to(self, goal: int) -> Callable[[int], int]:
        """A function giving a square's steps to `goal`, around other units where there is a way."""
        around, through = self.grid.walks_from(goal, self.others), self.grid.walks(goal)
        return lambda square: min(around.get(square, 99), through[square] + _BLOCKED_DETOUR)

    def nearest(self, squares: list[int] | tuple[int, ...]) -> int:
        return min(squares, key=self.grid.walks(self.me.square).__getitem__)

    @cached_property
    def danger(self) -> dict[int, int]:
        """Roughly the damage that enemies could bring to each square on their next turns."""
        danger = dict.fromkeys(self.grid.floor, 0)
        for enemy in self.enemies:
            profile = self.world.profile(enemy)
            stands = self.grid.routes(enemy.square, self.world.steps(enemy), self.others)
            threatened = {enemy.square, *stands}
            for _ in range(1 + profile[Longshot]):
                threatened.update(*[self.grid.neighbours[square] for square in threatened])
            for square in threatened:
                danger[square] += profile.attack + TYPICAL_CARD
        return danger
