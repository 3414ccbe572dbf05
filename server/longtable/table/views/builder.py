"""Building views. Everything that a viewer sees of a table's state is made here."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from longtable.engine import Offer, Scene
from longtable.engine.chance import hash_seed
from longtable.engine.game import seat_view_with_details
from longtable.engine.steps import asks_in_secret
from longtable.table.asides import terms
from longtable.table.clocks import next_deadline
from longtable.table.controls import dispatch, undo, votes
from longtable.table.controls.pack_choice import pack_info
from longtable.table.export.fingerprints import fingerprint
from longtable.table.options import level_of, options_in_force
from longtable.table.standings import standings
from longtable.table.state import Request, Rules, Table
from longtable.table.timing import banks
from longtable.table.views.channels import has_secret_channels, secret_channels, side_channels
from longtable.table.views.news import news_since
from longtable.table.views.numbering import renumbered
from longtable.table.views.shapes import (
    BankInfo,
    ClockInfo,
    HandoverInfo,
    OwnView,
    RequestInfo,
    SeatInfo,
    SharedView,
    TableView,
    View,
)

_NO_OFFERS: list[Offer] = []

_CHANGED_BY_MOVES = (
    *("seq", "at", "digest", "position", "reports", "chat", "past"),
    *("asked_at", "clock", "time_left", "bank", "warned", "asides", "unseen"),
)
_other_fields = attrgetter(*(f.name for f in fields(Table) if f.name not in _CHANGED_BY_MOVES))


class Reader(NamedTuple):
    """A player whose view is wanted. A brief view has none of the game's `seat_details`."""

    player: int
    is_brief: bool = False


def view(rules: Rules, table: Table, seat: int | None) -> View:
    """What `seat` sees, or a spectator if it is None."""
    views = Views(rules, table)
    return {**views.shared, "you": None if seat is None else views.of_seat(seat)}


def view_with_details_apart(rules: Rules, table: Table, seat: int | None) -> View:
    """The brief view that a page has at a live table, and in `you.details` what it could fetch."""
    views = Views(rules, table)
    if seat is None:
        return views.view(None)
    details = views.details(table.players[seat].id)
    return {**views.shared, "you": {**views.of_seat(seat, is_brief=True), "details": details}}


class Views:
    """A table's views. The part that everyone sees is built at once, and a seat's when asked."""

    __slots__ = (
        *("_controls", "_details", "_offers", "_reach", "_scene", "_seats", "_why_final"),
        *("_has_changed", "own", "rules", "shared", "table"),
    )

    def __init__(self, rules: Rules, table: Table, earlier: "Views | None" = None) -> None:
        """Parts that a move cannot change are taken from `earlier`, so the diff can skip them."""
        self.rules, self.table = rules, table
        self.own: dict[Reader, OwnView] = {}
        """Those built so far."""
        self._details: dict[int, Mapping[str, Any]] = {}
        self._controls: dict[tuple[int, undo.Reach], list[Offer]]
        """By seat and reach: a move changes a seat's controls only by how far it could undo."""
        self._seats: dict[int, int]
        self._scene: Scene[Any] | None
        self._offers: Mapping[int, list[Offer]]
        self._reach: list[undo.Reach]
        self._why_final: dict[int, str]
        self.shared: SharedView
        position, status = table.position, table.status
        self._has_changed = True
        """False if no seat's view can differ from its earlier one, as after a line of chat."""
        if earlier is None or not _only_moved(earlier.table, table):
            about, self._controls = _table_view(rules, table), {}
            self._seats = {player.id: seat for seat, player in enumerate(table.players)}
        else:
            about, self._controls = earlier.shared["table"].copy(), earlier._controls
            self._seats = earlier._seats
            about["waiting"] = table.waiting
            about["clock"] = clock_info(table) if table.clock else None
            about["banks"] = bank_list(table) if table.bank else None
            if position is earlier.table.position:
                self.shared = {"table": about, "game": earlier.shared["game"]}
                self._scene, self._offers = earlier._scene, earlier._offers
                self._reach, self._why_final = earlier._reach, earlier._why_final
                self._has_changed = False
                return
        scene = position.scene(None) if position else None
        self.shared = {"table": about, "game": rules.game.public_view(scene) if scene else {}}
        self._scene = None if status == "lobby" else scene
        may_move = position and status == "playing" and table.halted != "paused"
        self._offers = position.offers if position and may_move else {}
        self._reach, self._why_final = undo.reaches_and_reasons(table)

    @classmethod
    def of_everyone(cls, rules: Rules, table: Table) -> "Views":
        views = cls(rules, table)
        views.build(Reader(person.id) for person in table.people)
        return views

    def after(self, table: Table, readers: Iterable[Reader]) -> "Views":
        """The views of a later table, with those of `readers` built if they are still seated."""
        views = Views(self.rules, table, self)
        views.build(readers, {} if views._has_changed else self.own)
        return views

    def build(self, readers: Iterable[Reader], unchanged: Mapping[Reader, OwnView] = {}) -> None:
        seats = self._seats
        for reader in readers:
            if reader in unchanged:
                self.own[reader] = unchanged[reader]
            elif reader.player in seats:
                self.own[reader] = self.of_seat(seats[reader.player], reader.is_brief)

    def view(self, reader: Reader | None) -> View:
        return {**self.shared, "you": reader and self.of_reader(reader)}

    def of_reader(self, reader: Reader) -> OwnView:
        if reader not in self.own:
            self.own[reader] = self.of_seat(self.table.require_seat(reader.player), reader.is_brief)
        return self.own[reader]

    def of_seat(self, seat: int, is_brief: bool = False) -> OwnView:
        game, table, reach = self.rules.game, self.table, self._reach[seat]
        if (controls := self._controls.get((seat, reach))) is None:
            controls = self._controls[seat, reach] = dispatch.offered(self.rules, table, seat)
        if (scene := self._scene) is None:
            return {"seat": seat, "game": {"hand": []}, "offers": _NO_OFFERS, "controls": controls}
        # A seat's scene differs from the public one only by its own sealed answer.
        if (position := table.position) and position.answers:
            scene = position.scene(seat)
            if reach == "sealed answer":
                controls = _citing(position.prompt, controls)
        own: OwnView = {
            "seat": seat,
            "game": game.seat_view(scene, seat)
            if is_brief
            else seat_view_with_details(game, scene, seat),
            "offers": self._offers.get(seat, _NO_OFFERS),
            "controls": controls,
        }
        if table.asides and table.asides.terms and own["offers"]:
            own["offers"] = terms.offers_of(table, seat)
        if has_secret_channels(game) and (channels := secret_channels(self.rules, table, seat)):
            own["channels"] = channels
        if seat in self._why_final:
            own["why_no_undo"] = self._why_final[seat]
        return own

    def details(self, player: int) -> Mapping[str, Any]:
        """What a brief view lacks."""
        seat = self.table.require_seat(player)
        if self._scene and seat not in self._details:
            self._details[seat] = self.rules.game.seat_details(self.table.dealt.scene(seat), seat)
        return self._details.get(seat, {})

    def news(self, player: int | None, since: int) -> list[Any]:
        return renumbered(self.table, news_since(self.table, self.table.seat_of(player), since))


def _citing(prompt: int, controls: list[Offer]) -> list[Offer]:
    """Citing the prompt keeps a late "Change my choice" from undoing the reveal instead."""
    return [{**o, "prompt": prompt} if o["type"] == "table.undo" else o for o in controls]


def _only_moved(before: Table, after: Table) -> bool:
    if before.status != "playing" or _other_fields(after) != _other_fields(before):
        return False
    return bool(before.dealt.awaited and after.dealt.awaited)  # Else a window may come or go.


def _table_view(rules: Rules, table: Table) -> TableView:
    created, fork, result = table.created, table.fork, table.result
    about: TableView = {
        "code": created.code,
        "game": created.game,
        "status": table.status,
        "seats": seat_list(table),
        "host": table.seat_of(table.host),
        "waiting": table.waiting,
        "result": result.as_json() if result else None,
        "standings": standings(rules.game, table),
        "options": options_in_force(rules.game, table),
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
        "banks": bank_list(table),
        "channels": side_channels(rules, table),
        "requests": [_request_info(table, request) for request in table.requests],
        "handovers": handover_list(table),
    }
    if window := table.window:
        about["window"] = {"prompt": table.dealt.prompt, "secret": asks_in_secret(window)}
    return about


def seat_list(table: Table) -> list[SeatInfo]:
    return [_seat_info(table, seat) for seat in range(len(table.players))]


def _seat_info(table: Table, seat: int) -> SeatInfo:
    p = table.players[seat]
    info: SeatInfo = {
        "player": p.id,
        "name": p.name,
        "colour": p.colour,
        "bot": p.bot,
        "stand_in": p.stand_in,
        "muted": p.muted,
        "level": level_of(table, seat) if p.played_by_bot else None,
    }
    if p.label:
        info["label"] = p.label
    return info


def handover_list(table: Table) -> list[HandoverInfo]:
    """The seats that passed by the table's consent, or were taken back."""
    return [
        {"seq": table.shown(h.seq), "kind": h.kind, "player": h.player, "text": h.text}
        for h in table.handovers
        if h.kind in ("claim", "return", "expel")
    ]


def clock_info(table: Table) -> ClockInfo | None:
    if table.clock is None or (deadline := next_deadline(table)) is None:
        return None
    only_banks = table.clock.kind == "bank" and table.move_ms is None
    return {"deadline": deadline, "whole": None if only_banks else table.clock.whole}


def bank_list(table: Table) -> list[BankInfo] | None:
    if (bank := table.bank) is None:
        return None
    running = banks.running(table)
    return [
        {
            "left": None if seat in running else max(0, left),
            "deadline": table.at + left if seat in running else None,
            "overtime": seat in bank.emptied,
        }
        for seat, left in enumerate(bank.left)
    ]


def _request_info(table: Table, request: Request) -> RequestInfo:
    claim = request.claim
    # A seat's owner is needed until their time to object is over, whether or not they are away.
    away = [] if claim else [person.id for person in table.people]
    needed = votes.awaited(votes.under_current_rules(table), request, away)
    return {
        "id": request.id,
        "kind": request.kind,
        "by": table.seat_of(request.by),
        "seat": table.seat_of(claim.player if claim else request.target),
        "name": claim.name if claim else None,
        "text": request.text,
        "seen": request.seen,
        "agreed": [table.require_seat(player) for player in request.agreed],
        "needed": [table.require_seat(person.id) for person in needed],
        "deadline": request.wait.deadline if request.wait else None,
    }


def seat_in_replay(then: Table, now: Table, player: int | None) -> int | None:
    """The seat whose view `player` gets of the earlier table `then`, or None for a spectator's.

    In a fork's copied history it is the seat that they took over, as that game is finished.
    """
    if now.fork and then.seq <= now.fork.at and now.status != "lobby":
        seat = now.seat_of(player)
        return seat if then.status == "playing" and len(then.players) == len(now.players) else None
    return then.seat_of(player)
