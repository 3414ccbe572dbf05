"""What a table is waiting for from each person, and the notification's text."""

from typing import NamedTuple

from longtable.table.controls.votes import awaited
from longtable.table.state import Table


class PendingAction(NamedTuple):
    player: int
    kind: str
    """“move”, or the kind of a request."""
    number: int
    """The prompt, or the request's id."""


_ASKED = {
    "undo": "Somebody asks to take back a move.",
    "pause": "Somebody asks to pause the game.",
    "abandon": "Somebody asks to abandon the game.",
    "claim": "Somebody asks to take over a seat.",
    "expel": "The host asks to expel a player.",
}


def pending_actions(table: Table) -> set[PendingAction]:
    if table.position is None:
        return set()
    prompt = table.position.prompt
    owed = {PendingAction(table.players[seat].id, "move", prompt) for seat in table.people_waiting}
    for request in table.requests:
        owed.update(
            PendingAction(one.id, request.kind, request.id) for one in awaited(table, request)
        )
    return owed


def message_for(pending: PendingAction, code: str, game_title: str) -> dict[str, str]:
    """The notification. It shows on a lock screen, so it has no game state or players' text."""
    if pending.kind == "move":
        title, body = f"Your turn in {game_title}", f"Table {code} is waiting for you."
    else:
        title, body = f"Your answer is needed in {game_title}", _ASKED[pending.kind]
    return {"title": title, "body": body, "url": f"/t/{code}", "tag": code}
