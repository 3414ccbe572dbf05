"""What one seat sees besides the public view: its hand, and what it can and cannot do now."""

from typing_extensions import TypedDict

from longtable.engine import Scene
from longtable.games.world_eater.rules.turn_prompt import Act, rules_for_actor
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view import previews, reasons
from longtable.games.world_eater.view.vantages import NOWHERE, VantagesView, vantages


class SeatView(TypedDict):
    hand: list[str]
    cards: list[previews.CardView]
    """A preview of each card in `hand`."""
    barred: dict[str, str]
    """On this seat's turn: why each type of move that the unit's kind can make is barred now."""
    vantages: VantagesView
    idle: str | None
    """Why this seat has nothing to do now, unless it is simply another seat's turn."""
    unfit: dict[str, dict[str, str]]
    """Why a thing cannot be chosen: by purpose, then by thing, with `*` for all the others.

    Squares are under `move`, `summon` and `land`; planets under `travel` and `fly`; and units
    under `reserve`, `dismiss` and `unit` (this seat's units whose turn it is not).
    """


def seat_view(scene: Scene[State], seat: int) -> SeatView:
    state = scene.state
    hand = [*state.hands[seat].attacks.cards, *state.hands[seat].magic.cards]
    if not isinstance(scene.step, Act) or scene.step.seat != seat:
        return _between_turns(scene, seat, hand)
    barred = {rule.type: bar for rule in rules_for_actor(state) if (bar := rule.bar(state))}
    return {
        "hand": hand,
        "cards": previews.previews(state, barred),
        "barred": barred,
        "vantages": vantages(state, barred),
        "idle": None,
        "unfit": reasons.unfit_in_turn(state, barred),
    }


def _between_turns(scene: Scene[State], seat: int, hand: list[str]) -> SeatView:
    idle, unfit = reasons.why_idle(scene, seat), reasons.unfit_between_turns(scene, seat)

    def build() -> SeatView:
        return {
            "hand": hand,
            "cards": [previews.waiting(card) for card in hand],
            "barred": {},
            "vantages": NOWHERE,
            "idle": idle,
            "unfit": unfit,
        }

    return scene.state.memo.keep(("between turns", seat), (hand, idle, unfit), build)
