"""The state of a game of The Newborn World."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from longtable.engine import Memo, Pile, with_fields
from longtable.games.newborn_world.content.cards import PLACES, Effect
from longtable.games.newborn_world.content.pack import NewbornContent

HAND_SIZE = 6
GAPS = 2


@dataclass(frozen=True, slots=True)
class Player:
    words: Pile
    agenda: Pile
    corruption: int = 0
    has_thrown: bool = False

    @property
    def room(self) -> int:
        """How many words would fill the hand. Corruption takes up places (NW-10)."""
        return HAND_SIZE - self.corruption - len(self.words)


@dataclass(frozen=True, slots=True)
class Story:
    teller: int | None
    """None if nobody told a story in time, and the words were drawn at random (NW-27)."""
    words: tuple[str, str]
    text: str | None
    """None while it is being told aloud."""


@dataclass(frozen=True, slots=True)
class Chapter:
    """An event whose story has become true."""

    event: str
    passage: str
    story: Story
    god: str | None = None
    apex: str | None = None
    changes: tuple[str, ...] = ()
    embellishment: str = ""


@dataclass(frozen=True, slots=True)
class Decree:
    """An ascendant god's effect on one event (NW-20)."""

    god: str
    lifted: bool = False


@dataclass(frozen=True, slots=True)
class State:
    content: NewbornContent
    eras: int
    spoken: bool
    players: tuple[Player, ...]
    deck: Pile
    discards: Pile
    spare_agendas: Pile
    seen: tuple[str, ...] = ()
    """The events of the group's earlier games, oldest first."""
    first: int = 0
    number: int = 0
    """Which event is in play, from 1."""
    event: str = ""
    passage: str = ""
    """The event's text with earlier words quoted, and its two gaps open."""
    decree: Decree | None = None
    pool: tuple[str, ...] = ()
    stories: tuple[Story, ...] = ()
    silent: tuple[int, ...] = ()
    """Seats whose time to tell a story of this event ran out."""
    chronicle: tuple[Chapter, ...] = ()
    winners: tuple[int, ...] = ()
    ending: str | None = None
    memo: Memo = field(default_factory=Memo)

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def era(self) -> int:
        return PLACES[self.number - 1][0]

    @property
    def effect(self) -> Effect | None:
        if self.decree is None or self.decree.lifted:
            return None
        return self.content.gods[self.decree.god].effect

    @property
    def tellers(self) -> list[int]:
        """Who has told a story of this event, earliest first."""
        return [story.teller for story in self.stories if story.teller is not None]

    @property
    def ascended(self) -> list[str]:
        """Every god that was ever ascendant, earliest first, with repeats."""
        return [chapter.god for chapter in self.chronicle if chapter.god]

    def agenda_gods(self, seat: int) -> tuple[str, ...]:
        return self.content.agendas[self.players[seat].agenda.cards[0]].gods

    def with_player(self, seat: int, **changes: Any) -> Self:
        return replace(self, players=with_fields(self.players, seat, **changes))

    def with_last_chapter(self, **changes: Any) -> Self:
        return replace(self, chronicle=with_fields(self.chronicle, -1, **changes))
