"""Requests that wait for the other people: to undo, pause, abandon, or take over a seat."""

from collections.abc import Collection
from dataclasses import replace

from longtable.engine import Move, Refusal, one
from longtable.engine.steps import News
from longtable.table.controls import leavers, pausing, undo
from longtable.table.controls.control import IN_PLAY, Actor, Choices, Control, not_now, unless
from longtable.table.identity import in_a_sentence
from longtable.table.records import Claimed
from longtable.table.state import Change, Player, Request, RequestKind, Table

CLAIM_MS = 120_000
"""After this long unanswered, a claim gives way to a newer one for the same seat."""


def claim(table: Table, record: Claimed) -> Change:
    if table.status == "lobby":
        raise Refusal("not_started", "The game has not begun, so just sit down.")
    if table.status == "finished":
        raise Refusal("game_over", "The game is over.")
    if table.locked:
        raise Refusal("table_locked", "The host has locked this table. Ask them to unlock it.")
    holder = table.player(record.player)
    for rival in table.requests:
        if rival.claim and rival.claim.player == holder.id:
            if table.at - rival.claim.at < CLAIM_MS:
                raise Refusal("claim_open", "Somebody has just asked for that seat. Wait a little.")
            table = _close(table, rival)
    if holder.bot:
        text = f"{in_a_sentence(record.name)} asks to take over from the bot {holder.called}."
    else:
        who = "A new device" if record.name == holder.name else in_a_sentence(record.name)
        text = f"{who} asks for the seat of {holder.called}, and would see its secrets."
    return _open(table, Request(table.seq, "claim", None, text, claim=record))


def awaited(table: Table, request: Request, away: Collection[int] = ()) -> list[Player]:
    """The people whose consent `request` still needs."""

    def is_excused(person: Player) -> bool:
        # An undo may expose secrets and abandoning is final, so absence alone agrees to neither.
        if request.kind == "undo":
            return False
        return person.id in away and (person.stand_in or request.kind != "abandon")

    return [
        person
        for person in table.people
        if person.id != request.by and person.id not in request.agreed and not is_excused(person)
    ]


def is_granted(table: Table, request: Request, away: Collection[int] = ()) -> bool:
    # A claim needs at least one agreement, or anyone could take a seat while all are away.
    is_vouched_for = request.by is not None or bool(request.agreed)
    return is_vouched_for and not awaited(table, request, away)


def settle(table: Table, away: Collection[int] = ()) -> Change:
    """Carry out every request that nobody is left to answer."""
    news: list[News] = []
    while table.status == "playing" and (
        granted := next((r for r in table.requests if is_granted(table, r, away)), None)
    ):
        table, told = _carry_out(_close(table, granted), granted)
        news += told
    return table, news


def _carry_out(table: Table, request: Request) -> Change:
    if request.claim:
        return leavers.pass_seat(table, request.claim)
    if request.kind == "undo":
        assert request.by is not None
        return undo.take_back(table, table.require_seat(request.by), agreed=True)
    return pausing.pause(table) if request.kind == "pause" else pausing.abandon(table)


def _open(table: Table, request: Request) -> Change:
    if is_granted(table, request):
        return _carry_out(table, request)
    text = " ".join([request.text, *request.seen])
    news = News("table.asked", text, {"request": request.id, "kind": request.kind})
    return replace(table, requests=(*table.requests, request)), [news]


def _close(table: Table, request: Request) -> Table:
    return replace(table, requests=tuple(r for r in table.requests if r.id != request.id))


def _ask(actor: Actor, kind: RequestKind, wish: str, seen: tuple[str, ...] = ()) -> Change:
    text = f"{actor.me.called} asks to {wish}."
    return _open(actor.table, Request(actor.table.seq, kind, actor.me.id, text, seen))


def _unless_asked(actor: Actor, kind: RequestKind) -> Choices:
    asked = any(request.kind == kind for request in actor.table.requests)
    return unless(asked, "That has been asked already, and is waiting for an answer.")


def _can_pause(actor: Actor) -> Choices:
    if actor.table.halted == "paused":
        return not_now("The game is already paused.")
    return _unless_asked(actor, "pause")


def _can_undo(actor: Actor) -> Choices:
    table, seat = actor.table, actor.seat
    if table.halted == "paused":
        return Refusal("paused", "The game is paused. Resume it to take a move back.")
    reach = undo.reaches(table)[seat]
    if reach == "sealed answer":
        return {}
    if reach is None:
        return not_now("You have no recent move to take back.")
    return _unless_asked(actor, "undo")


def _undo_label(actor: Actor) -> str:
    sealed = undo.reaches(actor.table)[actor.seat] == "sealed answer"
    return "Change my choice" if sealed else "Take back my move"


def _undo(actor: Actor, move: Move) -> Change:
    table, seat = actor.table, actor.seat
    if undo.reaches(table)[seat] == "sealed answer":
        return undo.unseal(table, seat)
    if objections := undo.objections(table, seat):
        return _ask(actor, "undo", "take back a move", objections)
    return undo.take_back(table, seat, agreed=False)


def _one_request(requests: list[Request], why_none: str) -> Choices:
    return {"request": one(r.id for r in requests)} if requests else not_now(why_none)


def _to_answer(actor: Actor) -> Choices:
    me, requests = actor.me.id, actor.table.requests
    unanswered = [r for r in requests if r.by != me and me not in r.agreed]
    return _one_request(unanswered, "Nothing is waiting for your answer.")


def _own_requests(actor: Actor) -> Choices:
    own = [request for request in actor.table.requests if request.by == actor.me.id]
    return _one_request(own, "You have asked for nothing.")


def _chosen(actor: Actor, move: Move) -> Request:
    return next(r for r in actor.table.requests if r.id == move.number("request"))


def _agree(actor: Actor, move: Move) -> Change:
    chosen = _chosen(actor, move)
    agreed = replace(chosen, agreed=(*chosen.agreed, actor.me.id))
    requests = tuple(agreed if r is chosen else r for r in actor.table.requests)
    return settle(replace(actor.table, requests=requests))


def _drop(actor: Actor, move: Move) -> Change:
    chosen = _chosen(actor, move)
    verb = "declines the" if move.type == "table.decline" else "withdraws their"
    what = "request for a seat" if chosen.claim else f"request to {chosen.kind}"
    details = {"request": chosen.id, "player": actor.me.id}
    news = News("table.declined", f"{actor.me.called} {verb} {what}.", details)
    return _close(actor.table, chosen), [news]


CONTROLS = (
    Control("table.undo", _undo_label, IN_PLAY, _undo, _can_undo),
    Control(
        "table.pause",
        "Pause the game",
        IN_PLAY,
        lambda actor, _: _ask(actor, "pause", "pause the game"),
        _can_pause,
    ),
    Control(
        "table.abandon",
        "Abandon the game",
        IN_PLAY,
        lambda actor, _: _ask(actor, "abandon", "abandon the game, with no winner"),
        lambda actor: _unless_asked(actor, "abandon"),
    ),
    Control("table.agree", "Agree", IN_PLAY, _agree, _to_answer),
    Control("table.decline", "Decline", IN_PLAY, _drop, _to_answer),
    Control("table.withdraw", "Withdraw my request", IN_PLAY, _drop, _own_requests),
)
