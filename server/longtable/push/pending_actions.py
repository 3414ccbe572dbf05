"""What a table is waiting for from each person, and the notification's text."""

from typing import NamedTuple

from longtable.engine.language.phrases import say
from longtable.engine.steps import asks_in_secret
from longtable.table.controls.votes import awaited
from longtable.table.state import Table
from longtable.table.timing.warnings import announced_deadlines, is_warned


class PendingAction(NamedTuple):
    player: int
    kind: str
    """“move”, “hurry” for a move whose time is running out, “secret”, or the kind of a request."""
    number: int
    """The prompt, or the request's id."""


_ASKED = {
    "undo": say("Somebody asks to take back a move."),
    "pause": say("Somebody asks to pause the game."),
    "abandon": say("Somebody asks to abandon the game."),
    "claim": say("Somebody asks to take over a seat."),
    "expel": say("The host asks to expel a player."),
}


def pending_actions(table: Table) -> set[PendingAction]:
    if table.position is None:
        return set()
    prompt = table.position.prompt
    owed = {PendingAction(table.players[seat].id, "move", prompt) for seat in table.people_waiting}
    owed.update(
        PendingAction(table.players[seat].id, "hurry", prompt)
        for seat in announced_deadlines(table)
        if is_warned(table, seat)
    )
    if asks_in_secret(table.window) and table.halted != "paused":
        # Everyone alike, as a phone that buzzed would show who is asked.
        people = (person for person in table.people if not person.stand_in)
        owed.update(PendingAction(person.id, "secret", prompt) for person in people)
    for request in table.requests:
        owed.update(
            PendingAction(one.id, request.kind, request.id) for one in awaited(table, request)
        )
    return owed


def arisen(before: Table, after: Table) -> set[PendingAction]:
    """What is newly pending. A warning is not given again when its clock goes on after a pause."""
    given = (PendingAction(before.players[s].id, "hurry", prompt) for prompt, s in before.warned)
    return pending_actions(after).difference(pending_actions(before), given)


def seconds_left(table: Table, pending: PendingAction, now: int) -> int | None:
    """The time that is left for a move, if a clock is running for it."""
    seat = table.seat_of(pending.player)
    if seat is None or pending.kind in _ASKED:
        return None
    deadline = announced_deadlines(table).get(seat)
    return None if deadline is None else max(0, (deadline - now) // 1000)


def _roughly(seconds: int) -> str:
    if seconds >= 2 * 3600:
        return say("{count, plural, one {# hour} other {# hours}}", count=round(seconds / 3600))
    if seconds >= 2 * 60:
        return say("{count, plural, one {# minute} other {# minutes}}", count=round(seconds / 60))
    return say("{count, plural, one {# second} other {# seconds}}", count=seconds)


def message_for(
    pending: PendingAction, code: str, game_title: str, seconds: int | None = None
) -> dict[str, str]:
    """The notification. It shows on a lock screen, so it has no game state or players' text."""
    if pending.kind == "hurry" and seconds is not None:
        title = say("Time is running out in {game}", game=game_title)
        # It does not say whose turn it is, as at a secret one everybody gets it.
        body = say(
            "The turn at table {code} ends in about {time}.", code=code, time=_roughly(seconds)
        )
    elif pending.kind == "secret":
        title, body = (
            say("A secret turn in {game}", game=game_title),
            say("Look at table {code}, as everyone is asked to.", code=code),
        )
    elif pending.kind not in _ASKED:
        title, body = (
            say("Your turn in {game}", game=game_title),
            say("Table {code} is waiting for you.", code=code),
        )
    else:
        title, body = say("Your answer is needed in {game}", game=game_title), _ASKED[pending.kind]
    return {"title": title, "body": body, "url": f"/t/{code}", "tag": code}
