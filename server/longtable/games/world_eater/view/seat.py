"""What one seat sees besides the public view: its hand, and what it can and cannot do now."""

from typing import NotRequired

from typing_extensions import TypedDict

from longtable.engine import Scene, tracked
from longtable.games.world_eater.rules.turn_prompt import Act, bars
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view import previews, reasons
from longtable.games.world_eater.view.vantages import NOWHERE, VantagesView, vantages


class SeatView(TypedDict):
    """What a screen draws all the time. The optional fields are there on this seat's turn."""

    hand: list[str]
    idle: str | None
    """Why this seat has nothing to do now, unless it is simply another seat's turn."""
    cards: NotRequired[list[previews.CardView]]
    """A preview of each card in `hand`."""
    barred: NotRequired[dict[str, str]]
    """Why each type of move that the unit's kind can make is barred now."""
    vantages: NotRequired[VantagesView]


class SeatDetails(TypedDict):
    """The rest of the seat's view. With these, it has every field on every turn."""

    cards: list[previews.ExplainedCard]
    barred: NotRequired[dict[str, str]]
    vantages: NotRequired[VantagesView]
    unfit: dict[str, dict[str, str]]
    """Why a thing cannot be chosen: by purpose, then by thing, with `*` for all the others.

    Squares are under `move`, `summon` and `land`; planets under `travel` and `fly`; and units
    under `reserve`, `dismiss` and `unit` (this seat's units whose turn it is not).
    """


def seat_view(scene: Scene[State], seat: int) -> SeatView:
    state = scene.state
    if not _is_acting(scene, seat):
        return {"hand": state.hands[seat].cards, "idle": reasons.why_idle(scene, seat)}
    barred = bars(state)
    return {
        "hand": state.hands[seat].cards,
        "idle": None,
        "cards": previews.previews(state),
        "barred": barred,
        "vantages": vantages(state, barred),
    }


def seat_details(scene: Scene[State], seat: int) -> SeatDetails:
    state = scene.state
    if _is_acting(scene, seat):
        cards = [previews.explained(state, card) for card in previews.previews(state)]
        return {"cards": cards, "unfit": reasons.unfit_in_turn(state)}
    details, unfit = _details_between_turns(state, seat), reasons.unfit_between_turns(scene, seat)
    return {**details, "unfit": unfit} if unfit else details


def _is_acting(scene: Scene[State], seat: int) -> bool:
    return isinstance(scene.step, Act) and scene.step.seat == seat


@tracked
def _details_between_turns(state: State, seat: int) -> SeatDetails:
    cards = [previews.waiting(card) for card in state.hands[seat].cards]
    return {"cards": cards, "barred": {}, "vantages": NOWHERE, "unfit": {}}
