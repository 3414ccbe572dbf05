"""The one exit for a table's contents: everything a viewer receives is built here."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from longtable.engine import Offer
from longtable.engine.chance import hash_seed
from longtable.table import lobby
from longtable.table.state import Rules, Status, Table


class SeatInfo(TypedDict):
    player: int
    name: str
    colour: str
    bot: bool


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
    seed_hash: str
    seeded: bool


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


def shared_view(rules: Rules, table: Table) -> SharedView:
    created, position = table.created, table.position
    result = position.result if position else None
    return {
        "table": {
            "code": created.code,
            "game": created.game,
            "status": table.status,
            "seats": [
                {"player": p.id, "name": p.name, "colour": p.colour, "bot": p.bot}
                for p in table.players
            ],
            "host": table.seat_of(table.host),
            "waiting": table.waiting,
            "result": {**result.details, "winners": result.winners} if result else None,
            "options": table.options,
            "packs": created.packs,
            "seed_hash": hash_seed(created.seed),
            "seeded": created.seeded,
        },
        "game": rules.game.public_view(position.scene(None)) if position else {},
    }


def own_view(rules: Rules, table: Table, seat: int) -> OwnView:
    position = table.position
    return {
        "seat": seat,
        "game": rules.game.seat_view(position.scene(seat), seat) if position else {"hand": []},
        "offers": position.offers.get(seat, []) if position else [],
        "controls": lobby.controls(rules, table, seat),
    }


def view(rules: Rules, table: Table, seat: int | None) -> View:
    """What `seat` sees, or a spectator if it is None."""
    you = None if seat is None else own_view(rules, table, seat)
    return {**shared_view(rules, table), "you": you}


def news_since(table: Table, seat: int | None, since: int) -> list[dict[str, Any]]:
    """The recent news that this viewer may hear, from records after `since`."""
    items = []
    for report in reversed(table.reports):
        if report.seq <= since:
            break
        if (news := report.news).reaches(seat):
            items.append({**news.details, "seq": report.seq, "type": news.type, "text": news.text})
    return items[::-1]
