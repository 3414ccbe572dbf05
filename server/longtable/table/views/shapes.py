"""The shape of a view on the wire."""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from longtable.engine import Offer
from longtable.engine.results import Standings
from longtable.engine.search import Level
from longtable.table.controls.pack_choice import PackInfo
from longtable.table.state import Halt, HandoverKind, RequestKind, Status


class NewsItem(TypedDict):
    """A game may add fields of its own."""

    seq: int
    type: str
    text: str


class SeatInfo(TypedDict):
    player: int
    name: str
    colour: str
    bot: bool
    stand_in: bool
    muted: bool
    level: Level | None
    """None unless a bot plays the seat."""
    label: NotRequired[str]


class ClockInfo(TypedDict):
    deadline: int
    """The first, where the seats' banks give them different ones."""
    whole: int | None
    """The milliseconds that this decision had at its start. None if only the banks limit it."""


class BankInfo(TypedDict):
    """A bank has a `deadline` while it runs, and otherwise the milliseconds `left` in it."""

    left: int | None
    deadline: int | None
    overtime: bool


class WindowInfo(TypedDict):
    prompt: int
    secret: bool
    """Whether it may be asking seats in secret, so that every seat is to be alerted alike."""


class ChannelInfo(TypedDict):
    id: str
    title: str
    seats: tuple[int, ...]


class RequestInfo(TypedDict):
    id: int
    kind: RequestKind
    by: int | None
    seat: int | None
    name: str | None
    text: str
    seen: tuple[str, ...]
    agreed: list[int]
    needed: list[int]
    deadline: int | None


class HandoverInfo(TypedDict):
    seq: int
    kind: HandoverKind
    player: int
    text: str


class ForkInfo(TypedDict):
    code: str
    at: int
    names: tuple[str, ...]


class TableView(TypedDict):
    code: str
    game: str
    status: Status
    seats: list[SeatInfo]
    host: int | None
    waiting: list[int]
    result: dict[str, Any] | None
    standings: Standings | None
    options: dict[str, Any]
    packs: list[str]
    pack: PackInfo
    seed_hash: str
    seeded: bool
    listed: bool
    imported: bool
    fork: ForkInfo | None
    fingerprint: str | None
    nonces: list[str] | None
    rematch: str | None
    locked: bool
    spectators_muted: bool
    halted: Halt | None
    clock: ClockInfo | None
    banks: list[BankInfo] | None
    channels: list[ChannelInfo]
    requests: list[RequestInfo]
    handovers: list[HandoverInfo]
    window: NotRequired[WindowInfo]
    """Present while the step is one that waits for nobody."""


class SharedView(TypedDict):
    """The part of a view that is the same for everyone."""

    table: TableView
    game: Mapping[str, Any]


class OwnView(TypedDict):
    seat: int
    game: Mapping[str, Any]
    offers: list[Offer]
    controls: list[Offer]
    channels: NotRequired[list[ChannelInfo]]
    """The secret channels that this seat is in, if any."""
    why_no_undo: NotRequired[str]
    """Present while a rule keeps this seat from taking its latest move back."""
    details: NotRequired[Mapping[str, Any]]
    """Only in a brief replay and in `longtable dev`: what `game` leaves out."""


class View(SharedView):
    you: OwnView | None
