"""Building views. Everything that a viewer sees of a table's state is made here."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from longtable.engine import Game, Offer, Scene
from longtable.engine.chance import hash_seed
from longtable.engine.data.values import value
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
from longtable.table.views.channels import secret_channels, side_channels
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


def view(rules: Rules, table: Table, seat: int | None) -> View:
    """What `seat` sees, or a spectator if it is None."""
    you = None if seat is None else own_view(rules, table, seat)
    return {**shared_view(rules, table), "you": you}


@value
class Views:
    """A table with the views of all its people and its spectators."""

    rules: Rules
    table: Table
    shared: SharedView
    own: dict[int, OwnView]
    """By player number."""
    reach: list[undo.Reach]
    """How far each seat could undo. A move changes a seat's controls only by changing this."""

    @classmethod
    def of(cls, rules: Rules, table: Table, earlier: "Views | None" = None) -> "Views":
        """Parts that a move cannot change are taken from `earlier`, so the diff can skip them."""
        position = table.position
        if earlier is None or not _only_moved(earlier.table, table):
            earlier, about = None, _table_view(rules, table)
        else:
            about = earlier.shared["table"].copy()
            about["waiting"], about["clock"] = table.waiting, clock_info(table)
            about["banks"] = bank_list(table)
            if position is earlier.table.position:
                shared: SharedView = {"table": about, "game": earlier.shared["game"]}
                return cls(rules, table, shared, earlier.own, earlier.reach)
        scene, reach, own = position.scene(None) if position else None, undo.reaches(table), {}
        for seat, player in enumerate(table.players):
            if not player.bot:
                controls = None
                if earlier and reach[seat] == earlier.reach[seat]:
                    # The offer to change a sealed answer cites the prompt.
                    is_same_prompt = earlier.table.dealt.prompt == table.dealt.prompt
                    if is_same_prompt or reach[seat] != "sealed answer":
                        controls = earlier.own[player.id]["controls"]
                own[player.id] = own_view(rules, table, seat, scene, controls, reach[seat])
        game = rules.game.public_view(scene) if scene else {}
        return cls(rules, table, {"table": about, "game": game}, own, reach)

    def after(self, table: Table) -> "Views":
        return self.of(self.rules, table, self)

    def view(self, player: int | None) -> View:
        return {**self.shared, "you": None if player is None else self.own[player]}

    def news(self, player: int | None, since: int) -> list[Any]:
        return renumbered(self.table, news_since(self.table, self.table.seat_of(player), since))


def _only_moved(before: Table, after: Table) -> bool:
    if before.status != "playing" or _other_fields(after) != _other_fields(before):
        return False
    return bool(before.dealt.awaited and after.dealt.awaited)  # Else a window may come or go.


def shared_view(rules: Rules, table: Table) -> SharedView:
    game = rules.game.public_view(table.position.scene(None)) if table.position else {}
    return {"table": _table_view(rules, table), "game": game}


def own_view(
    rules: Rules,
    table: Table,
    seat: int,
    public: Scene[Any] | None = None,
    controls: list[Offer] | None = None,
    reach: undo.Reach = None,
) -> OwnView:
    """A caller that already has the public scene, or the seat's controls or reach, passes them."""
    position = table.position
    if controls is None:
        controls = dispatch.offered(rules, table, seat)
    if position is None or table.status == "lobby":
        return {"seat": seat, "game": {"hand": []}, "offers": _NO_OFFERS, "controls": controls}
    # A seat's scene differs from the public one only by its own sealed answer.
    scene = public if public and not position.answers else position.scene(seat)
    own: OwnView = {
        "seat": seat,
        "game": rules.game.seat_view(scene, seat),
        "offers": position.offers[seat] if table.may_move(seat) else _NO_OFFERS,
        "controls": controls,
    }
    if table.asides and table.asides.terms and own["offers"]:
        own["offers"] = terms.offers_of(table, seat)
    has_channels = type(rules.game).secret_channels is not Game.secret_channels
    if has_channels and (channels := secret_channels(rules, table, seat)):
        own["channels"] = channels
    if not reach and (reason := undo.why_final(table, seat)):
        own["why_no_undo"] = reason
    return own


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
