"""The state of a game of The World Eater."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

from longtable.engine import Pile, with_fields, with_item
from longtable.games.world_eater.content.cards import Quest, UnitKind
from longtable.games.world_eater.content.limits import SHORT_RACE_ROUNDS
from longtable.games.world_eater.state.world import Unit, World

Stage = Literal["move", "combat", "open", "done"]
"""The earliest part of its turn that a unit may still take. It may skip to any later one."""


@dataclass(frozen=True)
class Hand:
    attacks: Pile
    magic: Pile

    @cached_property
    def cards(self) -> list[str]:
        return [*self.attacks.cards, *self.magic.cards]


@dataclass(frozen=True, slots=True)
class Chests:
    """The squares of a planet's unopened chests."""

    magic: tuple[int, ...]
    artifact: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class State(World):
    quest_id: str
    hands: tuple[Hand, ...]
    attack_deck: Pile
    magic_deck: Pile
    auxiliary_deck: Pile
    chests: dict[str, Chests]
    guard_planet: str
    visited: tuple[str, ...]
    is_short: bool = False
    settled: tuple[str, ...] = ()
    """Planets where the Guard has ended two rounds in a row."""
    previous_planet: str | None = None
    """The planet where the Guard ended the previous round."""
    slain: tuple[str, ...] = ()
    """Antagonists that have left the game."""
    dismissed: dict[str, int] = field(default_factory=dict)
    """The wounds that antagonists in the reserve will return with."""
    summoning: int = 0
    """Which of the summoning's three turns the mastermind has reached, or 0 if not summoning."""
    active: str | None = None
    """The unit whose turn it is."""
    controller: int = 0
    """The seat that runs the active unit."""
    stage: Stage = "done"
    travel_decided: bool = False
    """Whether a journey has been proposed this round."""
    travelled: bool = False
    """Whether the Guard has travelled this round."""
    newcomer: str | None = None
    """The antagonist summoned this round."""
    ended_all: tuple[int, ...] = ()
    """Seats that have ended this round's turns for all their remaining units."""
    marches: dict[int, int] = field(default_factory=dict)
    """The square that each seat's protagonists are marching towards this round."""
    out_of_time: tuple[int, ...] = ()
    """Seats of the Guard whose clock has run out this round."""

    @property
    def quest(self) -> Quest:
        return self.content.quests[self.quest_id]

    @property
    def latest_boss_round(self) -> int:
        return SHORT_RACE_ROUNDS if self.is_short else self.rulings.latest_boss_round

    @property
    def guard_seats(self) -> range:
        return range(1, len(self.hands))

    @cached_property
    def actor(self) -> Unit:
        assert self.active is not None
        return self.units[self.active]

    @property
    def actor_kind(self) -> UnitKind:
        return self.content.kinds[self.actor.id]

    @cached_property
    def actor_reach(self) -> tuple[int, ...]:
        return self.reach(self.actor)

    @property
    def hand(self) -> Hand:
        """The hand that the active unit uses."""
        return self.hands[self.controller]

    @cached_property
    def token(self) -> object:
        """The basis on which the memo keeps a result for this state alone.

        The state itself would be slow to compare, and would make a cycle with its memo.
        """
        return object()

    def at_stage(self, stage: Stage) -> Self:
        return replace(self, stage=stage)

    def with_unit(self, unit: Unit, **changes: Any) -> Self:
        changed = replace(unit, **changes) if changes else unit
        return replace(self, units=with_item(self.units, unit.id, changed))

    def without_units(self, *gone: str) -> Self:
        return replace(self, units={id: u for id, u in self.units.items() if id not in gone})

    def with_hand(self, seat: int, **changes: Pile) -> Self:
        return replace(self, hands=with_fields(self.hands, seat, **changes))

    def with_artifacts(self, holder: str, *gained: str) -> Self:
        held = self.held_by(holder) + gained
        return replace(self, artifacts=with_item(self.artifacts, holder, held))

    def unheld(self, artifacts: tuple[str, ...]) -> list[str]:
        held = [artifact for holding in self.artifacts.values() for artifact in holding]
        return [artifact for artifact in artifacts if artifact not in held]
