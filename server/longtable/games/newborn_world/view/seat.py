"""What one seat sees besides the public view."""

from typing_extensions import TypedDict

from longtable.engine import Scene
from longtable.games.newborn_world.rules.events import EndEra
from longtable.games.newborn_world.rules.selection import Select, corruption_cards
from longtable.games.newborn_world.rules.voting import Vote
from longtable.games.newborn_world.state import State
from longtable.games.newborn_world.view import reasons


class SeatView(TypedDict):
    hand: list[str]
    agenda: str
    given: tuple[str, ...]
    ballot: int | None
    wants_to_stop: bool | None
    idle: str | None
    """Why the seat has nothing to do now, if a rule explains it."""
    barred: dict[str, str]
    """Why it cannot use a card, a change, the `throw` move or a story (as `story.<teller>`)."""


def seat_view(scene: Scene[State], seat: int) -> SeatView:
    player, step, answer = scene.state.players[seat], scene.step, scene.answers.get(seat)
    return {
        "hand": [*player.words, *corruption_cards(scene.state, seat)],
        "agenda": player.agenda.cards[0],
        "given": answer.texts("words") if answer and isinstance(step, Select) else (),
        "ballot": answer.number("teller") if answer and isinstance(step, Vote) else None,
        "wants_to_stop": answer.type == "stop" if answer and isinstance(step, EndEra) else None,
        "idle": reasons.why_idle(scene, seat),
        "barred": reasons.barred(scene, seat),
    }
