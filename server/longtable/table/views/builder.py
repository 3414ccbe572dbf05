"""The one exit for a table's contents: everything a viewer receives is built here."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from longtable.engine import Offer
from longtable.engine.chance import hash_seed
from longtable.table.controls import dispatch
from longtable.table.controls.pack_choice import PackInfo, pack_info
from longtable.table.export.fingerprints import fingerprint
from longtable.table.state import Halt, Report, Request, RequestKind, Rules, Status, Table

NO_OFFERS: list[Offer] = []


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


class ClockInfo(TypedDict):
    deadline: int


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
    channels: list[ChannelInfo]
    requests: list[RequestInfo]


class SharedView(TypedDict):
    """The part of a view that is the same for everyone."""

    table: TableView
    game: Mapping[str, Any]


class OwnView(TypedDict):
    seat: int
    game: Mapping[str, Any]
    offers: list[Offer]
    controls: list[Offer]


class View(SharedView):
    you: OwnView | None


def seat_list(table: Table) -> list[SeatInfo]:
    return [
        {
            "player": p.id,
            "name": p.name,
            "colour": p.colour,
            "bot": p.bot,
            "stand_in": p.stand_in,
            "muted": p.muted,
        }
        for p in table.players
    ]


def side_channels(rules: Rules, table: Table) -> list[ChannelInfo]:
    channels = () if table.status == "lobby" else rules.game.channels(len(table.players))
    return [{"id": c.id, "title": c.title, "seats": tuple(c.seats)} for c in channels]


def clock_info(table: Table) -> ClockInfo | None:
    return {"deadline": table.clock.deadline} if table.clock and table.people_waiting else None


def _request_info(table: Table, request: Request) -> RequestInfo:
    claim = request.claim
    return {
        "id": request.id,
        "kind": request.kind,
        "by": table.seat_of(request.by),
        "seat": table.seat_of(claim.player) if claim else None,
        "name": claim.name if claim else None,
        "text": request.text,
        "seen": request.seen,
        "agreed": [table.require_seat(player) for player in request.agreed],
    }


def shared_view(rules: Rules, table: Table) -> SharedView:
    created, position, fork = table.created, table.position, table.fork
    result = table.result
    return {
        "table": {
            "code": created.code,
            "game": created.game,
            "status": table.status,
            "seats": seat_list(table),
            "host": table.seat_of(table.host),
            "waiting": table.waiting,
            "result": result.as_json() if result else None,
            "options": table.options,
            "packs": created.packs,
            "pack": pack_info(table),
            "seed_hash": hash_seed(table.seed),
            "seeded": table.seeded,
            "listed": table.listed,
            "imported": created.imported_at is not None,
            "fork": {"code": fork.parent, "at": fork.at, "names": fork.names} if fork else None,
            "fingerprint": fingerprint(table) if result else None,
            "nonces": table.nonces if result else None,
            "rematch": table.rematch,
            "locked": table.locked,
            "spectators_muted": table.spectators_muted,
            "halted": table.halted,
            "clock": clock_info(table),
            "channels": side_channels(rules, table),
            "requests": [_request_info(table, request) for request in table.requests],
        },
        "game": rules.game.public_view(position.scene(None)) if position else {},
    }


def own_view(rules: Rules, table: Table, seat: int) -> OwnView:
    position = None if table.status == "lobby" else table.position
    return {
        "seat": seat,
        "game": rules.game.seat_view(position.scene(seat), seat) if position else {"hand": []},
        "offers": position.offers[seat] if position and seat in table.waiting else NO_OFFERS,
        "controls": dispatch.offered(rules, table, seat),
    }


def view(rules: Rules, table: Table, seat: int | None) -> View:
    """What `seat` sees, or a spectator if it is None."""
    you = None if seat is None else own_view(rules, table, seat)
    return {**shared_view(rules, table), "you": you}


def eyes(then: Table, now: Table, player: int | None) -> int | None:
    """The seat through which `player` sees an earlier moment: their own, or none.

    Before a fork it is the seat that they took over, whose past is public.
    """
    if now.fork and then.seq <= now.fork.at and now.status != "lobby":
        seat = now.seat_of(player)
        return seat if then.status == "playing" and len(then.players) == len(now.players) else None
    return then.seat_of(player)


def has_news_since(table: Table, since: int) -> bool:
    reports, chat = table.reports, table.chat
    return bool((reports and reports[-1].seq > since) or (chat and chat[-1].seq > since))


def news_since(table: Table, seat: int | None, since: int) -> list[dict[str, Any]]:
    """The recent news that this viewer may hear, from records after `since`."""
    items = _heard(table.reports, seat, since)
    if table.chat and table.chat[-1].seq > since:
        items = sorted(items + _heard(table.chat, seat, since), key=lambda item: item["seq"])
    return items


def _heard(reports: tuple[Report, ...], seat: int | None, since: int) -> list[dict[str, Any]]:
    items = []
    for report in reversed(reports):
        if report.seq <= since:
            break
        if (news := report.news).reaches(seat):
            items.append({**news.details, "seq": report.seq, "type": news.type, "text": news.text})
    return items[::-1]
