"""Asking for a seat after the deal, the seat passing on, and its owner taking it back."""

from dataclasses import replace

from longtable.engine import Refusal
from longtable.engine.language.phrases import joined, say
from longtable.table.controls import leavers
from longtable.table.controls.control import about, not_now
from longtable.table.identity import in_a_sentence
from longtable.table.records import Claimed, Reclaimed
from longtable.table.state import Change, Clock, Handover, Player, Request, Table
from longtable.table.timing.deadlines import whole_clock

CLAIM_MS = 120_000
"""After this long unanswered, a claim gives way to a newer one for the same seat."""
LEAST_TIME_TO_OBJECT_MS = 180_000
MOST_HANDOVERS = 50


def request_for(table: Table, record: Claimed) -> tuple[Table, Request]:
    """The request that a claim opens, and the table without any stale claim to the same seat."""
    _require_play(table)
    if table.locked:
        raise Refusal("table_locked", say("The host has locked this table. Ask them to unlock it."))
    holder, guards = table.player(record.player), table.version.guards_seats
    if record.by is not None and (
        not guards or record.by == holder.id or table.player(record.by).bot
    ):
        raise not_now(say("That player cannot ask for this seat."))
    if guards and sum(each.kind == "claim" for each in table.handovers) >= MOST_HANDOVERS:
        raise Refusal("table_too_long", say("Seats have changed hands too often at this table."))
    if holder.bot and not witnesses(table, holder, record.by) and guards:
        raise nobody_to_agree()
    for rival in table.requests:
        if rival.claim and rival.claim.player == holder.id:
            waits_until = rival.wait.deadline if guards and rival.wait else rival.claim.at
            if table.at < waits_until + CLAIM_MS:
                raise Refusal(
                    "claim_open", say("Somebody has just asked for that seat. Wait a little.")
                )
            table = table.without_request(rival)
    time_to_object = max(LEAST_TIME_TO_OBJECT_MS, whole_clock(table, table.require_seat(holder.id)))
    wait = None if holder.bot else Clock(table.at + time_to_object, table.at)
    text = _wish(table, record, holder)
    return table, Request(table.shown_seq, "claim", record.by, text, claim=record, wait=wait)


def witnesses(table: Table, holder: Player, asker: int | None) -> list[Player]:
    """The people who must agree to a claim, besides the seat's owner."""
    return [person for person in table.people if person.id not in (holder.id, asker)]


def nobody_to_agree() -> Refusal:
    return Refusal(
        "nobody_to_agree", say("Your own vote does not count, and no other player could agree.")
    )


def _wish(table: Table, record: Claimed, holder: Player) -> str:
    name, seat = in_a_sentence(record.name), holder.called
    if record.by is not None:
        asker = table.player(record.by).called
        text = say(
            "{asker} asks for the seat of {seat}, and would see its secrets.",
            asker=asker,
            seat=seat,
        )
    elif holder.bot:
        text = say("{name} asks to take over from the bot {seat}.", name=name, seat=seat)
    elif not holder.answers_to(record.name):
        text = say(
            "{name} asks for the seat of {seat}, and would see its secrets.", name=name, seat=seat
        )
    elif table.version.guards_seats:
        text = say(
            "Somebody calling themselves {name} asks for the seat of {seat}, and would "
            "see its secrets.",
            name=name,
            seat=seat,
        )
    else:
        text = say(
            "A new device asks for the seat of {seat}, and would see its secrets.", seat=seat
        )
    if table.version.guards_seats and not witnesses(table, holder, record.by):
        only = say("Nobody can grant this but {seat}, from a device that has the seat.", seat=seat)
        return joined([text, only])
    return text


def pass_seat(table: Table, request: Request, claim: Claimed) -> Change:
    """The claim's token becomes the seat's only one."""
    was = table.player(claim.player)
    now = _new_holder(table, was, claim.name, claim.token_hash, claim.seq)
    taker = say("a new device") if was.answers_to(claim.name) and not was.bot else now.called
    if was.bot:
        text = say("{name} takes over the seat of {other}.", name=now.called, other=was.called)
    else:
        text = say(
            "The seat of {name} passes to {taker}. Its old devices are signed out.",
            name=was.called,
            taker=taker,
        )
    account = [say("The seat of {name} passed to {taker}.", name=was.called, taker=taker)]
    if request.by is not None:
        account.append(say("{name} asked for it.", name=table.player(request.by).called))
    account.append(leavers.who_agreed(table, request))
    is_open = table.version.guards_seats and not was.bot and was.id not in request.agreed
    table = leavers.hand_over(table, was, "claim", joined(account), can_return=is_open)
    return table.with_player(now), [about(now, "table.seat_passed", text)]


def reclaim(table: Table, record: Reclaimed) -> Change:
    """The server has recognised the seat's owner, so it needs no consent, lock or wait."""
    _require_play(table)
    if not table.version.guards_seats:
        raise not_now(say("At this table, a seat passes only with the players' consent."))
    was = table.player(record.player)
    now = _new_holder(table, was, record.name, record.token_hash, record.seq)
    if record.undoes is not None:
        if not any(h.seq == record.undoes and _can_return(h, was) for h in table.handovers):
            raise not_now(say("That seat cannot be taken back."))
        # Whoever held the seat since then has no right to it, but an earlier owner still does.
        handovers = tuple(
            replace(h, can_return=False) if _can_return(h, was) and h.seq >= record.undoes else h
            for h in table.handovers
        )
        table = replace(table, handovers=handovers)
    text = say("{name} took their seat back.", name=now.called)
    table = leavers.hand_over(table, was, "return", text)
    claims = (r for r in table.requests if not (r.claim and r.claim.player == was.id))
    table = replace(table, requests=tuple(claims)).with_player(now)
    return table, [about(now, "table.seat_passed", text)]


def _can_return(handover: Handover, seat: Player) -> bool:
    return handover.can_return and handover.player == seat.id


def _new_holder(table: Table, was: Player, name: str, token_hash: str | None, seq: int) -> Player:
    now = Player(was.id, name, was.colour, False, was.nonce, token_hash, claimed=seq)
    return table.told_apart(replace(now, muted=was.muted))


def _require_play(table: Table) -> None:
    if table.status == "lobby":
        raise Refusal("not_started", say("The game has not begun, so just sit down."))
    if table.status == "finished":
        raise Refusal("game_over", say("The game is over."))
