"""Whole games played through the same reducer as a live table, with no store or socket."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

from longtable.engine import Action, Chance, random_action
from longtable.engine.chance import derive_key
from longtable.live.plugins import own_pack
from longtable.table import exports
from longtable.table.bots import bot_action
from longtable.table.options import complete_options
from longtable.table.records import Acted, Record
from longtable.table.reducer import apply, creation, new_table, seating
from longtable.table.state import Rules, Table

PlayerKind = Literal["bot", "random"]
PLAYER_KINDS: tuple[PlayerKind, ...] = get_args(PlayerKind)

MOST_MOVES = 20_000
"""A game that is still going after this many is taken never to end."""


class Match:
    """A dealt table and its log. `Match(rules, 3, "seed").play(0, {"type": "pass"})`."""

    def __init__(
        self, rules: Rules, seats: int, seed: str, options: Mapping[str, Any] | None = None
    ) -> None:
        self.rules = rules
        self.chance = Chance(derive_key("players", seed))
        created = creation(rules, "SIMUL8", options or {}, seed, seeded=True, at=0)
        self.log: list[Record] = [created]
        self.table = new_table(created)
        for seat in range(seats):
            self._append(seating(self.table, f"Seat {seat}", None, "", f"hash-{seat}", at=0))
        self.play(0, {"type": "table.start"})
        self._dealt_at = self.table.seq

    @property
    def moves(self) -> int:
        return self.table.seq - self._dealt_at

    def play(self, seat: int, action: Action) -> None:
        self._append(acting(self.table, seat, action))

    def choose(self, kinds: Sequence[PlayerKind]) -> tuple[int, Action]:
        """A move by any one of the seats that owe one, since people answer in any order."""
        assert self.table.position is not None
        seat = self.chance.pick(self.table.waiting)
        if kinds[seat] == "random":
            return seat, random_action(self.table.position.offers[seat], self.chance)
        # A bot may play differently among people, so it is told which seats are bots.
        seated = zip(self.table.players, kinds, strict=True)
        players = tuple(replace(player, bot=kind == "bot") for player, kind in seated)
        return seat, bot_action(self.rules, replace(self.table, players=players), seat)

    def finish(self, kinds: Sequence[PlayerKind]) -> Self:
        while self.table.status == "playing":
            self.play(*self.choose(kinds))
        return self

    def export(self) -> bytes:
        """The finished game, as a server would export it."""
        header = exports.header_line(self.table, filter(None, [own_pack(self.rules.game)]))
        records = map(exports.record_line, self.log)
        return b"".join([header, *records, exports.closing_line(self.table)])

    def _append(self, record: Record) -> None:
        self.table = apply(self.rules, self.table, record)
        self.log.append(record)


def acting(table: Table, seat: int, action: Action) -> Acted:
    """The record of `seat` making the next move."""
    return Acted(table.seq + 1, 0, table.players[seat].id, f"move-{table.seq}", dict(action))


@dataclass(frozen=True, slots=True)
class Ending:
    moves: int = 0
    winners: tuple[int, ...] = ()
    failure: str | None = None


def play_out(
    rules: Rules, kinds: Sequence[PlayerKind], seed: str, options: Mapping[str, Any]
) -> Ending:
    complete_options(rules.game, options)
    try:
        match = Match(rules, len(kinds), seed, options)
        while match.moves < MOST_MOVES:
            match.play(*match.choose(kinds))
            if match.table.position and (result := match.table.position.result):
                return Ending(match.moves, result.winners)
    except Exception as error:
        return Ending(failure=f"seed {seed} raised {type(error).__name__}: {error}")
    return Ending(failure=f"seed {seed} was still going after {MOST_MOVES} moves.")


@dataclass
class Tally:
    seats: int
    games: int = 0
    finished: int = 0
    draws: int = 0
    moves: int = 0
    wins: list[int] = field(init=False)
    """A shared win counts for each seat that shares it. A draw is a game that nobody won."""
    first_failure: str | None = None

    def __post_init__(self) -> None:
        self.wins = [0] * self.seats

    @property
    def mean_moves(self) -> float:
        return self.moves / self.finished if self.finished else 0.0

    def add(self, ending: Ending) -> None:
        self.games += 1
        if ending.failure:
            self.first_failure = self.first_failure or ending.failure
            return
        self.finished += 1
        self.moves += ending.moves
        self.draws += not ending.winners
        for seat in ending.winners:
            self.wins[seat] += 1

    def figures(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "finished": self.finished,
            "wins": self.wins,
            "draws": self.draws,
            "mean_moves": round(self.mean_moves, 2),
        }
