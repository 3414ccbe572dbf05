"""Whole games played through the same reducer as a live table, with no store or socket."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from typing import Any, Self, TypeAlias

import orjson

from longtable.catalogue.catalogue import rules_named
from longtable.catalogue.plugins import function_at, own_pack
from longtable.engine import Action, Chance, Offer, Pile, Refusal, random_action
from longtable.engine.chance import derive_key
from longtable.engine.data.encoding import encode
from longtable.engine.position import Position, legal_move
from longtable.engine.search import LEVELS, Level
from longtable.engine.secrets.redeal import secrets_in
from longtable.engine.widgets import is_seldom_made
from longtable.table.asides import pacing, terms
from longtable.table.bots import (
    ask_bot,
    ask_bot_if_it_would,
    bot_action,
    default_action,
    optional_action,
)
from longtable.table.controls.votes import awaited
from longtable.table.export import exports
from longtable.table.outcomes import stamp
from longtable.table.records import Acted, Closed, Expired, Record
from longtable.table.reducer import creation, new_table, seating
from longtable.table.standings import standings
from longtable.table.state import Rules, Table
from longtable.table.timing.deadlines import deadlines
from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from longtable.testing.fault import Fault, as_fault
from longtable.testing.stats import GameSummary
from longtable.watchdog import Overdue, TimeLimit

PlayerKind: TypeAlias = str
"""One of `PLAYER_KINDS`, or `FILE.py:function` for a function like `Game.bot`."""
_LEVEL_OF: dict[PlayerKind, Level] = {"bot": "normal", **{level: level for level in LEVELS}}
PLAYER_KINDS = ("random", *_LEVEL_OF)

_SELDOM = 500
MOST_MOVES = 20_000
"""A game that is still going after this many is taken never to end."""

TIMEOUT: Action = {"type": "test.time_out"}
"""As a move: the seat's clock runs out. The table needs a clock. In a window, that closes."""
UNDO: Action = {"type": "test.undo"}
"""As a move: the seat takes back its latest, and everyone agrees."""
WITH_A_CLOCK = {"move_seconds": 60}

# A generous limit, since a bot may search for a long time.
_SECONDS_A_MOVE = 10


class Match:
    """A dealt table and its log. A game's own tests get one from `deal`."""

    def __init__(
        self, rules: Rules, seats: int, seed: str, options: Mapping[str, Any] | None = None
    ) -> None:
        self.rules = rules
        self.chance = Chance(derive_key("players", seed))
        created = creation(rules, "SIMUL8", options or {}, seed, seeded=True, at=0)
        self.log: list[Record] = [created]
        self._considered: Counter[tuple[int, int]] = Counter()
        """By prompt and seat, how often optional offers have been thought about."""
        self.table = new_table(created)
        for seat in range(seats):
            self._append(seating(self.table, f"Seat {seat}", None, "", f"hash-{seat}", at=0))
        self.play(0, {"type": "table.start"})
        self._dealt_at = self.table.seq

    @property
    def moves(self) -> int:
        return self.table.seq - self._dealt_at

    @property
    def position(self) -> Position[Any]:
        assert self.table.position is not None
        return self.table.position

    @property
    def state(self) -> Any:
        """The game's own state, secrets and all."""
        return self.position.state

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """What a seat, or a spectator, would be sent."""
        return dict(orjson.loads(encode(view(self.rules, self.table, seat))))

    def news(self, seat: int | None = None) -> list[dict[str, Any]]:
        """What a seat, or a spectator, heard of the latest move."""
        return news_since(self.table, seat, self.table.seq - 1)

    def play(self, seat: int, action: Action) -> None:
        """Make a move, or raise a `Refusal`."""
        if action == TIMEOUT:
            self.time_out(seat)
        elif action == UNDO:
            self.undo(seat)
        else:
            self._append(acting(self.table, seat, terms.checked(self.table, seat, action)))

    def choose(self, kinds: Sequence[PlayerKind]) -> tuple[int, Action]:
        """A move by any one of the seats that are asked, since people answer in any order."""
        if (move := self.unasked_move(kinds, self.chance)) is None:
            seat = self.chance.pick(list(self.position.asked))
            if kinds[seat] == "random":
                move = seat, random_action(self.position.asked[seat], self.chance)
            else:
                move = seat, self.bot_action(seat, kinds)
        if self.table.asides_now:
            # The move is chosen on the present terms, which its plain prompt would not say.
            return move[0], {name: value for name, value in move[1].items() if name != "prompt"}
        return move

    def unasked_move(
        self, kinds: Sequence[PlayerKind], chance: Chance
    ) -> tuple[int, Action] | None:
        """An optional move that a seat wants to make, or the end of an answered window."""
        prompt, optional = self.position.prompt, self.position.optional
        for seat in chance.shuffled(optional):
            if self._considered[prompt, seat] >= pacing.FREE_ASIDES:
                continue
            if not kinds or kinds[seat] == "random":
                self._considered[prompt, seat] += 1
                offers = [each for each in optional[seat] if self._would_make(each, chance)]
                if offers and chance.below(2):
                    return seat, random_action(offers, chance)
            elif action := self._optional_action(seat, kinds):
                self._considered[prompt, seat] += 1
                return seat, action
        return None if self.position.asked else (0, TIMEOUT)

    def _would_make(self, offer: Offer, chance: Chance) -> bool:
        """A random player who resigned as readily as it did anything else would test nothing."""
        is_seldom = is_seldom_made(self.rules.game.drawn_as, offer["type"])
        return not is_seldom or chance.below(_SELDOM) == 0

    def _optional_action(self, seat: int, kinds: Sequence[PlayerKind]) -> Action | None:
        table, kind = self._with_bots(kinds), kinds[seat]
        if kind in _LEVEL_OF:
            action = optional_action(self.rules, table, seat, _LEVEL_OF[kind])
        else:
            action = ask_bot_if_it_would(function_at(kind), self.rules, table, seat)
        return None if action is None else self._legal(seat, kind, action)

    def _with_bots(self, kinds: Sequence[PlayerKind]) -> Table:
        """A bot may play differently among people, so it is told which seats are bots."""
        players = tuple(
            replace(player, bot=not kinds or kinds[number] != "random")
            for number, player in enumerate(self.table.players)
        )
        return replace(self.table, players=players)

    def bot_action(self, seat: int, kinds: Sequence[PlayerKind] = ()) -> Action:
        table, kind = self._with_bots(kinds), kinds[seat] if kinds else "bot"
        if kind in _LEVEL_OF:
            return bot_action(self.rules, table, seat, _LEVEL_OF[kind])
        return self._legal(seat, kind, ask_bot(function_at(kind), self.rules, table, seat))

    def _legal(self, seat: int, kind: PlayerKind, action: Action) -> Action:
        try:
            if not isinstance(action, Mapping):
                raise Refusal("bad_choice", "An action is a dict, such as fill(offer) makes.")
            legal_move(self.position, seat, action)
        except Refusal as refusal:
            raise Fault("bot", f"{kind} chose {action!r}. {refusal}") from None
        return action

    def finish(self, kinds: Sequence[PlayerKind] = ()) -> Self:
        """Play to the end, at random unless `kinds` says who plays each seat."""
        while self.table.status == "playing":
            if self.moves >= MOST_MOVES:
                raise Fault("stall", f"the game was still going after {MOST_MOVES} moves")
            self.play(*self.choose(kinds or ["random"] * len(self.table.players)))
        return self

    def export(self) -> bytes:
        """The finished game, as a server would export it."""
        header = exports.header_line(self.table, filter(None, [own_pack(self.rules.game)]))
        records = map(exports.record_line, self.log)
        return b"".join([header, *records, exports.closing_line(self.table)])

    def time_out(self, seat: int = 0) -> None:
        """Let the seat's clock run out, or the time of a window."""
        if self.table.window and self.table.clock:
            self._append(Closed(self.table.seq + 1, self.table.clock.deadline))
            return
        table, action = self.table, default_action(self.rules, self.table, seat)
        at = max(table.at, deadlines(table).get(seat, table.at))
        played = None if action is None else dict(action)
        self._append(Expired(table.seq + 1, at, table.players[seat].id, played))

    def undo(self, seat: int) -> None:
        """Take back the seat's latest move, with everyone's consent."""
        self.play(seat, {"type": "table.undo"})
        for request in self.table.requests:
            for person in awaited(self.table, request):
                agreement = {"type": "table.agree", "request": request.id}
                self.play(self.table.require_seat(person.id), agreement)

    def _append(self, record: Record) -> None:
        record, self.table = stamp(self.rules, self.table, record)
        self.log.append(record)


def deal(
    game: str | PathLike[str], seats: int, seed: str = "", options: Mapping[str, Any] | None = None
) -> Match:
    """A table of the game at that path, or installed under that id, for a test to play."""
    clock = {} if options and "bank_seconds" in options else WITH_A_CLOCK
    return Match(rules_named(fspath(game))[0], seats, seed, {**clock, **(options or {})})


def acting(table: Table, seat: int, action: Action) -> Acted:
    """The record of `seat` making the next move."""
    return Acted(table.seq + 1, table.at, table.players[seat].id, f"move-{table.seq}", dict(action))


def play_out(
    rules: Rules, kinds: Sequence[PlayerKind], seed: str, options: Mapping[str, Any]
) -> GameSummary:
    named: Counter[tuple[str, int]] = Counter()
    try:
        with TimeLimit(_SECONDS_A_MOVE) as limit:
            match = Match(rules, len(kinds), seed, options)
            cards = _cards_in(match)
            while match.moves < MOST_MOVES and not match.position.result:
                limit.restart()
                seat, action = match.choose(kinds)
                match.play(seat, action)
                for field, value in action.items():
                    values = value if isinstance(value, list | tuple) else [value]
                    named.update((v, seat) for v in values if type(v) is str and field != "type")
            cards |= _cards_in(match)
            ranked = standings(rules.game, match.table)
    except (Exception, Overdue) as error:
        fault = as_fault(error, rules.game)
        where = f" ({fault.places[-1]})" if fault.places else ""
        return GameSummary(failure=f"seed {seed}: {fault.message}{where}")
    if not (result := match.position.result):
        return GameSummary(failure=f"seed {seed} was still going after {MOST_MOVES} moves.")
    if not all(seat in range(len(kinds)) for seat in result.winners):
        return GameSummary(
            failure=f"seed {seed} was won by {list(result.winners)}, which are not seats."
        )
    uses = Counter({use: times for use, times in named.items() if use[0] in cards})
    return GameSummary(match.moves, result.winners, frozenset(cards), uses, standings=ranked)


def _cards_in(match: Match) -> set[str]:
    position, game = match.position, match.rules.game
    seats = range(len(match.table.players))
    hands = (game.seat_view(position.scene(seat), seat).get("hand", ()) for seat in seats)
    piles = (secret for secret in secrets_in(position) if isinstance(secret, Pile))
    return {card for pile in (*piles, *hands) for card in pile if type(card) is str}
