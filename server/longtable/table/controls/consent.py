"""Requests that wait for the other people: to undo, pause, abandon, expel, or take a seat."""

from collections.abc import Collection
from dataclasses import replace

from longtable.engine import Move, Refusal, one
from longtable.engine.language.phrases import joined, say
from longtable.engine.steps import News
from longtable.table.controls import claims, leavers, pausing, undo
from longtable.table.controls.control import (
    IN_PLAY,
    Actor,
    Choices,
    Control,
    not_now,
    one_player,
    unless,
)
from longtable.table.controls.votes import awaited, is_granted, is_lost
from longtable.table.records import Claimed, Withdrawn
from longtable.table.state import Change, Request, RequestKind, Table


def claim(table: Table, record: Claimed) -> Change:
    return _open(*claims.request_for(table, record))


def withdraw_claim(table: Table, record: Withdrawn) -> Change:
    chosen = next((r for r in table.requests if r.id == record.request and r.claim), None)
    if chosen is None or not table.version.guards_seats:
        raise not_now(say("That request cannot be withdrawn. Any player can decline it."))
    news = News(
        "table.declined", say("The request for a seat is withdrawn."), {"request": chosen.id}
    )
    return table.without_request(chosen), [news]


def settle(table: Table, away: Collection[int] = ()) -> Change:
    """Carry out every request that nobody is left to answer."""
    news: list[News] = []
    while table.status == "playing" and (
        granted := next((r for r in table.requests if is_granted(table, r, away)), None)
    ):
        table, told = _carry_out(table.without_request(granted), granted)
        news += told
    return table, news


def _carry_out(table: Table, request: Request) -> Change:
    if request.claim:
        return claims.pass_seat(table, request, request.claim)
    if request.target is not None:
        return leavers.expel(table, request, table.player(request.target))
    if request.kind == "undo":
        assert request.by is not None
        return undo.take_back(table, table.require_seat(request.by), agreed=True)
    return pausing.pause(table) if request.kind == "pause" else pausing.abandon(table)


def _open(table: Table, request: Request) -> Change:
    if is_granted(table, request):
        return _carry_out(table, request)
    text = joined([request.text, *request.seen])
    news = News("table.asked", text, {"request": request.id, "kind": request.kind})
    return replace(table, requests=(*table.requests, request)), [news]


def _ask(actor: Actor, kind: RequestKind, text: str, seen: tuple[str, ...] = ()) -> Change:
    return _open(actor.table, Request(actor.table.shown_seq, kind, actor.me.id, text, seen))


def _unless_asked(actor: Actor, kind: RequestKind) -> Choices:
    asked = any(request.kind == kind for request in actor.table.requests)
    return unless(asked, say("That has been asked already, and is waiting for an answer."))


def _can_pause(actor: Actor) -> Choices:
    if actor.table.halted == "paused":
        return not_now(say("The game is already paused."))
    return _unless_asked(actor, "pause")


def _can_undo(actor: Actor) -> Choices:
    table, seat = actor.table, actor.seat
    if table.halted == "paused":
        return Refusal("paused", say("The game is paused. Resume it to take a move back."))
    reach = undo.reaches(table)[seat]
    if reach == "sealed answer":
        return {}
    if reach is None:
        return not_now(undo.why_final(table, seat) or say("You have no recent move to take back."))
    return _unless_asked(actor, "undo")


def _undo_label(actor: Actor) -> str:
    sealed = undo.reaches(actor.table)[actor.seat] == "sealed answer"
    return say("Change my choice") if sealed else say("Take back my move")


def _undo(actor: Actor, move: Move) -> Change:
    table, seat = actor.table, actor.seat
    if undo.reaches(table)[seat] == "sealed answer":
        return undo.unseal(table, seat)
    if objections := undo.objections(table, seat):
        text = say("{name} asks to take back a move.", name=actor.me.called)
        return _ask(actor, "undo", text, objections)
    return undo.take_back(table, seat, agreed=False)


def _can_expel(actor: Actor) -> Choices:
    if not actor.table.version.moderates:
        return not_now(say("This table began before players could be expelled."))
    if len(actor.other_people) < 2:
        return not_now(say("Expelling somebody needs a third person to agree."))
    asked = _unless_asked(actor, "expel")
    return asked if isinstance(asked, Refusal) else one_player(actor.other_people, "")


def _ask_to_expel(actor: Actor, move: Move) -> Change:
    table, target = actor.table, actor.table.player(move.number("player"))
    text = say(
        "{name} asks to expel {other}, and have a bot play that seat.",
        name=actor.me.called,
        other=target.called,
    )
    return _open(table, Request(table.shown_seq, "expel", actor.me.id, text, target=target.id))


def _one_request(requests: list[Request], why_none: str) -> Choices:
    return {"request": one(r.id for r in requests)} if requests else not_now(why_none)


def _to_answer(actor: Actor) -> Choices:
    table, me = actor.table, actor.me.id
    unanswered = [r for r in table.requests if any(p.id == me for p in awaited(table, r))]
    return _one_request(unanswered, say("Nothing is waiting for your answer."))


def _own_requests(actor: Actor) -> Choices:
    own = [request for request in actor.table.requests if request.by == actor.me.id]
    return _one_request(own, say("You have asked for nothing."))


def _chosen(actor: Actor, move: Move) -> Request:
    return next(r for r in actor.table.requests if r.id == move.number("request"))


def _agree(actor: Actor, move: Move) -> Change:
    chosen = _chosen(actor, move)
    return settle(actor.table.with_request(replace(chosen, agreed=(*chosen.agreed, actor.me.id))))


def _decline(actor: Actor, move: Move) -> Change:
    chosen = _chosen(actor, move)
    declined = replace(chosen, declined=(*chosen.declined, actor.me.id))
    if is_lost(actor.table, declined):
        return _drop(actor, move)
    return actor.table.with_request(declined), []


def _drop(actor: Actor, move: Move) -> Change:
    chosen = _chosen(actor, move)
    name, kind = actor.me.called, chosen.kind
    if move.type == "table.decline":
        text = say(
            "{name} declines the request {kind, select, claim {for a seat}"
            " expel {to expel a player} undo {to undo} pause {to pause} other {to abandon}}.",
            name=name,
            kind=kind,
        )
    else:
        text = say(
            "{name} withdraws their request {kind, select, claim {for a seat}"
            " expel {to expel a player} undo {to undo} pause {to pause} other {to abandon}}.",
            name=name,
            kind=kind,
        )
    details = {"request": chosen.id, "player": actor.me.id}
    news = News("table.declined", text, details)
    return actor.table.without_request(chosen), [news]


CONTROLS = (
    Control("table.undo", _undo_label, IN_PLAY, _undo, _can_undo),
    Control(
        "table.pause",
        say("Pause the game"),
        IN_PLAY,
        lambda actor, _: _ask(
            actor, "pause", say("{name} asks to pause the game.", name=actor.me.called)
        ),
        _can_pause,
    ),
    Control(
        "table.abandon",
        say("Abandon the game"),
        IN_PLAY,
        lambda actor, _: _ask(
            actor,
            "abandon",
            say("{name} asks to abandon the game, with no winner.", name=actor.me.called),
        ),
        lambda actor: _unless_asked(actor, "abandon"),
    ),
    Control(
        "table.expel", say("Expel a player"), IN_PLAY, _ask_to_expel, _can_expel, host_only=True
    ),
    Control("table.agree", say("Agree"), IN_PLAY, _agree, _to_answer),
    Control("table.decline", say("Decline"), IN_PLAY, _decline, _to_answer),
    Control("table.withdraw", say("Withdraw my request"), IN_PLAY, _drop, _own_requests),
)
