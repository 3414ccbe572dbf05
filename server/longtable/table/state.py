"""What a table's log adds up to."""

from dataclasses import dataclass
from typing import Any, Literal

from longtable.engine import Content, Game, Refusal
from longtable.engine.position import Position
from longtable.engine.steps import News
from longtable.table.records import Created

Status = Literal["lobby", "playing", "finished"]


@dataclass(frozen=True, slots=True)
class Rules:
    """A game at one rules version, with the content of the packs that a table pinned."""

    game: Game[Any, Any]
    content: Content
    packs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    colour: str
    bot: bool = False
    nonce: str = ""
    token_hash: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """News, with the record that brought it."""

    seq: int
    news: News


@dataclass(frozen=True, slots=True)
class Fork:
    """Where a table was copied from."""

    parent: str
    at: int
    seed: str
    names: tuple[str, ...]
    """Who sat there, in seat order."""
    resumed: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    created: Created
    seq: int
    at: int
    """The time of the latest record."""
    digest: str
    """Of every record to the game's end. See `fingerprints`."""
    options: dict[str, Any]
    players: tuple[Player, ...] = ()
    """In seat order."""
    host: int | None = None
    """The host's player number."""
    position: Position[Any] | None = None
    reports: tuple[Report, ...] = ()
    """The latest news, oldest first."""
    listed: bool = False
    fork: Fork | None = None
    rematch: str | None = None

    @property
    def seed(self) -> str:
        return self.fork.seed if self.fork else self.created.seed

    @property
    def seeded(self) -> bool:
        return self.created.seeded and not self.fork

    @property
    def nonces(self) -> list[str]:
        """What the seats add to the seed, in seat order."""
        return [] if self.seeded else [player.nonce for player in self.players]

    @property
    def status(self) -> Status:
        if self.position is None or (self.fork and not self.fork.resumed):
            return "lobby"
        return "playing" if self.position.result is None else "finished"

    @property
    def waiting(self) -> list[int]:
        return list(self.position.offers) if self.position and self.status != "lobby" else []

    def seat_range(self, game: Game[Any, Any]) -> tuple[int, int]:
        """The fewest and most players. A game that was forked after its deal keeps its number."""
        if self.fork and self.position:
            return len(self.fork.names), len(self.fork.names)
        return game.min_seats, game.max_seats

    def seat_of(self, player: int | None) -> int | None:
        for seat, seated in enumerate(self.players):
            if seated.id == player:
                return seat
        return None

    def require_seat(self, player: int) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise unseated()
        return seat

    def player_with(self, token_hash: str) -> Player | None:
        return next((p for p in self.players if p.token_hash == token_hash), None)


def unseated() -> Refusal:
    return Refusal("unseated", "You no longer have a seat at this table.")
