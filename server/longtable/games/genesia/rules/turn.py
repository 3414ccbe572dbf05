"""What every turn has in common: one people acts, and may discard at any time."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from longtable.engine import (
    ELSEWHERE,
    Action,
    Chance,
    Fields,
    Flow,
    Lapse,
    Move,
    MoveRule,
    Reasons,
    RuleTurn,
    number,
    one,
    one_then,
    text_in,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import hand
from longtable.games.genesia.state import CLANS, State

CLANS_UP_TO: list[Fields] = [{"clans": number(1, most)} for most in range(CLANS + 1)]
"""Offers share these objects, so that a patch can skip unchanged ones by identity."""

NO_SUCH_REGION = say("There is no such region on this map.")
DISCARD_IN_TURN = say("You can discard only in your own turn.")
_NOT_IN_HAND = say("That card is not in your hand.")
STAY_PUT = say("Clans move only in your expansion turn.")

_WRONG_MOMENT = {
    "recruit": say("You can recruit only in your growth or expansion turn."),
    **dict.fromkeys(("move", "plot"), STAY_PUT),
    **dict.fromkeys(("go", "extend", "retract", "cancel"), say("You are not plotting a path.")),
    **dict.fromkeys(
        ("keep", "pick"), say("Objectives and cards are chosen before an age’s turns.")
    ),
    **dict.fromkeys(
        ("war", "peace"), say("War or peace is chosen by all at once, after attack cards.")
    ),
    **dict.fromkeys(("capture", "spare"), say("You have no undefended city before you.")),
    "advance": say("You can move in only after an attack has emptied a region."),
    "found": say("Cities are founded as the age ends."),
    "stand_down": say("You can stand down only when asked for attack cards."),
    "attack": say("You can attack only after choosing war, in the attack phase."),
    "play": say("Finish what you are doing before you play a card."),
}


def region_in(state: State, action: Action, field: str) -> str | None:
    """The region that an unchecked action names, if it is one."""
    value = text_in(action, field)
    return value if value in state.map.regions else None


def clans_in(action: Action) -> int:
    """How many clans an unchecked action names, or 1 if it makes no sense."""
    value = action.get("clans")
    return value if type(value) is int and 0 < value < 1000 else 1


def why_not_count(action: Action) -> str | None:
    return None if action.get("clans") == clans_in(action) else say("Choose one clan or more.")


def why_not_from(state: State, people: int, origin: str, clans: int) -> str | None:
    present = state.clans_in(origin, people)
    if clans <= present:
        return None
    region = state.map.name(origin)
    if not present:
        return say("You have none of your clans in {region}.", region=region)
    return say("You have only {count} of your clans in {region}.", count=present, region=region)


@dataclass(frozen=True)
class PeopleTurn(RuleTurn[State]):
    people: int

    @abstractmethod
    def moves(self) -> Sequence[MoveRule[State]]:
        """The moves of this turn, apart from discarding, which every turn allows."""

    @abstractmethod
    def region_reasons(self, state: State) -> dict[str, Reasons]:
        """Why regions cannot be chosen, by purpose. `open` is a tap with nothing else chosen."""

    def rules(self, state: State) -> Sequence[MoveRule[State]]:
        return [*self.moves(), Discard(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        return _WRONG_MOMENT.get(text_in(action, "type"))

    def ask_again(self, state: State, flow: Flow) -> None:
        """Continues the turn after a card has been played or discarded."""
        flow.then(self)


@dataclass(frozen=True)
class CardTurn(PeopleTurn):
    """A turn in which the phase's cards may be played, until the people passes."""

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        cards = (state.content.cards[id] for id in state.peoples[self.people].hand)
        aimed = (card for card in cards if card.phase == state.phase and card.aimed)
        return {
            "open": {ELSEWHERE: say("Only cards can be played just now.")},
            **{card.id: {ELSEWHERE: hand.why_not_region(card)} for card in aimed},
        }

    def default(self, state: State, seat: int, chance: Chance) -> Action | Lapse | None:
        return {"type": "pass"}


@dataclass(frozen=True)
class OnlyCardsTurn(CardTurn):
    """Asks whoever holds any card. Asking only those who could play one would reveal hands."""

    def ask_again(self, state: State, flow: Flow) -> None:
        if state.peoples[self.people].hand:
            flow.then(self)


T = TypeVar("T", bound=PeopleTurn)


class PeopleMove(MoveRule[State], Generic[T]):
    """A type of move, as one people can make it in `turn`."""

    def __init__(self, turn: T) -> None:
        self.turn, self.people = turn, turn.people


@lru_cache(maxsize=32)
def _discard_label(coins: int) -> str:
    return say("Discard a card for {coins}", coins=amounts.coins(coins))


class Discard(PeopleMove[PeopleTurn]):
    type = "discard"

    def label_in(self, state: State) -> str:
        return _discard_label(hand.discard_coins(state, self.people))

    def choices(self, state: State) -> Fields | None:
        cards = state.peoples[self.people].hand
        return {"card": one(cards)} if cards else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        state = hand.discard(state, self.people, [move.text("card")], flow)
        self.turn.ask_again(state, flow)
        return state

    def why_not(self, state: State, action: Action) -> str | None:
        return None if action.get("card") in state.peoples[self.people].hand else _NOT_IN_HAND


class PlayCard(PeopleMove[CardTurn]):
    type = "play"
    label = say("Play a card")

    def choices(self, state: State) -> Fields | None:
        playable: dict[str, Fields] = {}
        for id in state.peoples[self.people].hand:
            card = state.content.cards[id]
            if not hand.obstacle(state, self.people, card):
                regions = hand.targets(state, self.people, card)
                playable[id] = {"region": one(regions)} if regions else {}
        return {"card": one_then(playable)} if playable else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        state = hand.play(state, self.people, move, flow)
        self.turn.ask_again(state, flow)
        return state

    def why_not(self, state: State, action: Action) -> str | None:
        if action.get("card") not in state.peoples[self.people].hand:
            return _NOT_IN_HAND
        card = state.content.cards[action["card"]]
        if reason := hand.obstacle(state, self.people, card):
            return reason
        regions = hand.targets(state, self.people, card)
        if regions and action.get("region") not in regions:
            return hand.why_not_region(card)
        if "region" in action and not regions:
            return say("{card} is played without a region.", card=card.name)
        return None
