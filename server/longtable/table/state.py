"""A table's state: the result of applying every record of its log."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, Self, TypeAlias

from longtable.engine import Content, Game, Move, Refusal, Result, UndoRule
from longtable.engine.content.packs import Pack
from longtable.engine.data.values import value
from longtable.engine.language.phrases import say
from longtable.engine.position import Position
from longtable.engine.search import Level
from longtable.engine.steps import News, Window
from longtable.table.controls.versions import VERSIONS, TableRules
from longtable.table.identity import free_label, in_a_sentence
from longtable.table.records import Claimed, Created

Status = Literal["lobby", "playing", "finished"]
Halt = Literal["paused", "resting"]
RequestKind = Literal["undo", "pause", "abandon", "claim", "expel"]
ClockKind = Literal["move", "bank", "step"]
"""What times a decision: `move_seconds` alone, the seats' banks too, or the step's own limit."""
HandoverKind = Literal["claim", "return", "expel", "remove", "leave"]

_ABANDONED = Result((), {"abandoned": True})
_NO_PACK = Pack.of({})
_IS_PLAYED_BY_BOT = attrgetter("played_by_bot")


@dataclass(frozen=True, slots=True, eq=False)
class Rules:
    """A game at one rules version, with the content of the packs that a table pinned."""

    game: Game[Any, Any]
    content: Content
    packs: tuple[str, ...] = ()
    pack: Pack = _NO_PACK
    """What `content` was read from. A lobby may choose another: see `pack_choice`."""


@dataclass(frozen=True, slots=True)
class PackChoice:
    """The latest `Repacked` record, with the count and total bytes of all such records."""

    name: str
    pasted: int
    hash: str
    changes: str
    """Kept as JSON text, so that a snapshot need not walk through it."""
    times: int
    spent: int


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    colour: str
    bot: bool = False
    """No person holds the seat."""
    nonce: str = ""
    token_hash: str | None = None
    stand_in: bool = False
    """A bot plays for the person who holds the seat."""
    muted: bool = False
    timed_out: bool = False
    """The table's clock has run out for them since they last did anything."""
    missed: bool = False
    """Like `timed_out`, but a step's own limit counts too."""
    claimed: int | None = None
    """The `seq` of the holder's claim, if the seat has changed hands since the deal."""
    label: str | None = None
    """The name with a number after it, if a namesake was at the table first."""
    level: Level | None = None
    """None for a bot that plays at the table's `bot_level`."""

    @cached_property
    def played_by_bot(self) -> bool:
        return self.bot or self.stand_in

    def active(self) -> "Player":
        """This player, having just done something."""
        return replace(self, timed_out=False, missed=False)

    @cached_property
    def called(self) -> str:
        """The name for use in a sentence, with any right-to-left text isolated."""
        return in_a_sentence(self.shown_name)

    @property
    def shown_name(self) -> str:
        return self.label or self.name

    def answers_to(self, name: str) -> bool:
        return name in (self.name, self.label)


@value
class Clock:
    deadline: int
    since: int
    """Outages before this moment are accounted for."""
    whole: int = 0
    """The milliseconds that a decision had at its start."""
    kind: ClockKind = "move"


@value
class Bank:
    """Every seat's time bank, in milliseconds."""

    left: tuple[int, ...]
    """By seat, at the time of the latest record."""
    whole: int
    increment: int
    emptied: tuple[int, ...] = ()
    """The seats that have run out, and so play in overtime."""


@value
class Terms:
    """What is known of one offer since its step began. See `asides.terms`."""

    prompt: int
    makers: tuple[tuple[int, str], ...] = ()
    """The seat and the type of each aside that has changed the offer."""


@value
class Asides:
    """The asides made at one prompt."""

    prompt: int
    made: int = 0
    at: int = 0
    """The time of the latest."""
    automatic: tuple[int, ...] = ()
    """The seat of each that a bot or the clock made."""
    automatic_at: int = 0
    in_a_row: tuple[int, ...] = ()
    """Those of `automatic` since a person last made one."""
    terms: dict[tuple[int, str], Terms] = field(default_factory=dict)
    """By seat and type of offer."""


@value
class Played:
    """A move that might yet be taken back."""

    seq: int
    before: Position[Any]
    move: Move
    by_person: bool
    time_left: int | None
    bank: Bank | None
    undo_rule: UndoRule | None
    glimpsed: bool = False
    """A later move that revealed something was undone, so this order of the piles is known."""


@dataclass(frozen=True, slots=True)
class Request:
    """Something that waits for the other people's consent. Its id is the `seq` that asked."""

    id: int
    kind: RequestKind
    by: int | None
    text: str
    seen: tuple[str, ...] = ()
    claim: Claimed | None = None
    agreed: tuple[int, ...] = ()
    declined: tuple[int, ...] = ()
    target: int | None = None
    """The player who would be expelled."""
    wait: Clock | None = None
    """The time that the owner of a claimed seat has to object."""


@dataclass(frozen=True, slots=True)
class Handover:
    """A seat left somebody's hands. `player`, `name` and `token_hash` are as they were before."""

    seq: int
    at: int
    kind: HandoverKind
    player: int
    name: str
    token_hash: str | None
    text: str
    can_return: bool = False
    """They never agreed, so their token can take the seat back."""


@value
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


@value
class Table:
    created: Created
    seq: int
    at: int
    """The time of the latest record that is not `unseen`."""
    digest: str
    """A hash of every record up to the game's end. See `fingerprints`."""
    options: dict[str, Any]
    players: tuple[Player, ...] = ()
    """In seat order."""
    host: int | None = None
    """The host's player number."""
    owner: int | None = None
    """Who may delete the table: the host, or the absent host whom the server replaced."""
    position: Position[Any] | None = None
    reports: tuple[Report, ...] = ()
    """The latest news, oldest first."""
    listed: bool = False
    fork: Fork | None = None
    rematch: str | None = None
    chat: tuple[Report, ...] = ()
    """The latest lines, kept apart so that neither news nor chat can crowd out the other."""
    locked: bool = False
    spectators_muted: bool = False
    requests: tuple[Request, ...] = ()
    handovers: tuple[Handover, ...] = ()
    """The latest ones, oldest first."""
    past: tuple[Played, ...] = ()
    """The latest moves, oldest first."""
    asked_at: int = 0
    """When the current prompt began."""
    clock: Clock | None = None
    halted: Halt | None = None
    time_left: int | None = None
    """The milliseconds left on the clock when it was stopped for a pause."""
    refused_a_pause: tuple[int | None, ...] = ()
    """The players whose request to pause has been declined or withdrawn since the last pause."""
    bank: Bank | None = None
    warned: tuple[tuple[int, int], ...] = ()
    """The prompt and the seat of each warning at the latest decision that had one."""
    abandoned: bool = False
    ended: int | None = None
    """The record that ended the game. Later ones are no part of it."""
    pack: PackChoice | None = None
    content: Content | None = None
    """The content of `pack`, set at the deal."""
    table_rules: int = 1
    """The version of the table's own rules that holds now. See `records.TABLE_RULES`."""
    known_fields: dict[str, None] = field(default_factory=dict)
    """The fields of the game's state that outcomes cover. A snapshot cannot hold a set."""
    asides: Asides | None = None
    """Those of the latest prompt that had any."""
    unseen: tuple[int, ...] = ()
    """The records of secret answers, of which only their own seats may learn until the end."""
    unused_windows: int = 0
    """How many windows have closed since a person last moved."""

    def shown(self, seq: int) -> int:
        """The number that viewers are given for a record. See `views.numbering`."""
        return seq if self.ended else seq - bisect_right(self.unseen, seq)

    @property
    def shown_seq(self) -> int:
        return self.seq if self.ended else self.seq - len(self.unseen)

    @property
    def asides_now(self) -> Asides | None:
        asides = self.asides
        return asides if asides and asides.prompt == self.dealt.prompt else None

    @property
    def window(self) -> Window[Any] | None:
        """The step, if it is one that waits for nobody."""
        step = self.position.step if self.position else None
        return step if isinstance(step, Window) and self.status == "playing" else None

    @property
    def has_bots(self) -> bool:
        return any(map(_IS_PLAYED_BY_BOT, self.players))

    @property
    def holds_bots(self) -> bool:
        """A bot's move would end a request to undo before anyone could answer it."""
        return bool(self.halted) or any(request.kind == "undo" for request in self.requests)

    @property
    def version(self) -> TableRules:
        return VERSIONS[self.table_rules]

    @property
    def move_ms(self) -> int | None:
        """The whole time for a move, if the table has a clock."""
        seconds = self.options.get("move_seconds")
        return None if seconds is None else round(1000 * seconds)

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
        return "finished" if self.abandoned or self.position.result else "playing"

    @property
    def dealt(self) -> Position[Any]:
        """The position, for a caller that knows that the game has begun."""
        assert self.position is not None
        return self.position

    @property
    def result(self) -> Result | None:
        if self.abandoned:
            return _ABANDONED
        return self.position.result if self.position else None

    @property
    def waiting(self) -> list[int]:
        if self.position is None or self.halted == "paused" or self.status != "playing":
            return []
        return list(self.position.awaited)

    @property
    def people_waiting(self) -> list[int]:
        """The seats where a person, and no bot, owes a move."""
        return [seat for seat in self.waiting if not self.players[seat].played_by_bot]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not player.bot]

    def player(self, id: int) -> Player:
        return self.players[self.require_seat(id)]

    def with_player(self, changed: Player) -> Self:
        players = tuple(changed if player.id == changed.id else player for player in self.players)
        return replace(self, players=players)

    def told_apart(self, player: Player) -> Player:
        """`player`, with a label if somebody else at the table goes by their name."""
        if not self.version.moderates:
            return player
        taken = [other.shown_name for other in self.players if other.id != player.id]
        return replace(player, label=free_label(player.name, taken))

    def with_request(self, changed: Request) -> Self:
        requests = tuple(changed if r.id == changed.id else r for r in self.requests)
        return replace(self, requests=requests)

    def without_request(self, closed: Request) -> Self:
        return replace(self, requests=tuple(r for r in self.requests if r.id != closed.id))

    def handover_from(self, token_hash: str) -> Handover | None:
        """How this token last lost its seat."""
        return next((h for h in reversed(self.handovers) if h.token_hash == token_hash), None)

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


Change: TypeAlias = tuple[Table, Sequence[News]]


def names(table: Table) -> list[str]:
    return [player.called for player in table.players]


def unseated() -> Refusal:
    return Refusal("unseated", say("You no longer have a seat at this table."))
