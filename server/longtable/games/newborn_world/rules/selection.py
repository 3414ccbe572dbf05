"""Selection: each player gives the pool two words, in secret (NW-8 to NW-12)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    Action,
    Chance,
    Fields,
    Flow,
    Move,
    MoveRule,
    Offer,
    Together,
    offer,
    some,
)
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.rules import hands
from longtable.games.newborn_world.state import GAPS, State

THROWN_ALREADY = say("You may throw words away only once in each event.")
CORRUPTION_STAYS = say(
    "Corruption can be neither played nor thrown away. It leaves when the era ends."
)


@dataclass(frozen=True)
class Select(Together[State]):
    asides = ("throw",)

    def seats(self, state: State) -> range:
        return state.seats

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        # An era has at most four events, so Corruption always leaves two words to give.
        words = some(state.players[seat].words, GAPS, GAPS)
        give, throw = (
            offer("give", say("Give two words"), {"words": words}),
            Throw(seat).offer(state),
        )
        return [give, throw] if throw else [give]

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        return Throw(move.seat).do(state, move, flow)

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        given: list[str] = []
        for seat, move in moves.items():
            words = move.texts("words")
            state = state.with_player(seat, words=state.players[seat].words.without(*words))
            given += words
        flow.tell("pool", say("The words are shuffled and laid out."))
        # Sorted first, so that the pool's order cannot reveal who gave which word.
        return replace(state, pool=flow.chance.shuffled(sorted(given)))

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "give", "words": list(chance.shuffled(state.players[seat].words)[:GAPS])}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("type") == "throw":
            return Throw(seat).refusal(state, action)
        if action.get("type") == "give":
            return _why_not_words(state, seat, action, say("Give exactly two different words."))
        return say("First give two words to the pool.")


class Throw(MoveRule[State]):
    """Throwing words away for new ones, at the cost of a Corruption card (NW-9)."""

    type = "throw"
    label = say("Throw words away")

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def bar(self, state: State) -> str | None:
        return THROWN_ALREADY if state.players[self.seat].has_thrown else None

    def choices(self, state: State) -> Fields:
        return {"words": some(state.players[self.seat].words, 1)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        seat = self.seat
        state = hands.discard(state, seat, move.texts("words"))
        corruption = state.players[seat].corruption + 1
        state = state.with_player(seat, corruption=corruption, has_thrown=True)
        flow.tell(
            "corruption",
            say("{name} throws words away and takes Corruption.", name=flow.name(seat)),
            seat=seat,
        )
        return hands.refill(state, seat, flow)

    def why_not(self, state: State, action: Action) -> str | None:
        how_many = say("Throw away one word or more, each only once.")
        return _why_not_words(state, self.seat, action, how_many)


def _why_not_words(state: State, seat: int, action: Action, how_many: str) -> str | None:
    """Why the seat cannot use the action's words. If it holds them all, that is `how_many`."""
    words = action.get("words")
    if not isinstance(words, list):
        return None
    if any(word in corruption_cards(state, seat) for word in words):
        return CORRUPTION_STAYS
    if any(word not in state.players[seat].words for word in words):
        return say("You can use only words from your own hand.")
    return how_many


def corruption_cards(state: State, seat: int) -> list[str]:
    return [f"corruption.{seat}.{card}" for card in range(state.players[seat].corruption)]
