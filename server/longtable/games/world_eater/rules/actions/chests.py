"""Opening chests."""

from dataclasses import replace

from longtable.engine import Flow, Move, with_item
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule
from longtable.games.world_eater.state import Chests, State


class Open(UnitRule):
    type = "open"
    label = say("Open the chest")

    def bar(self, state: State) -> str | None:
        unit = state.actor
        chests = state.chests[unit.planet]
        if unit.square in chests.magic:
            return (
                None
                if state.magic_deck
                else say("The magic deck is empty, so the chest stays shut.")
            )
        if unit.square not in chests.artifact:
            return say("There is no unopened chest on this square.")
        if state.actor_kind not in ("protagonist", "mastermind"):
            return say("Only a protagonist or the mastermind can open an artifact chest.")
        return None if unclaimed(state, unit.planet) else say("This planet has no artifact left.")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return open_chest(state, flow)


def open_chest(state: State, flow: Flow) -> State:
    unit = state.actor
    chests = state.chests[unit.planet]
    left = Chests(
        tuple(square for square in chests.magic if square != unit.square),
        tuple(square for square in chests.artifact if square != unit.square),
    )
    state = replace(state, chests=with_item(state.chests, unit.planet, left), stage="done")
    find = _find_magic if unit.square in chests.magic else _find_artifact
    return find(state, flow)


def unclaimed(state: State, planet: str) -> list[str]:
    return state.unheld(state.content.planets[planet].artifacts)


def _find_magic(state: State, flow: Flow) -> State:
    unit = state.actor
    seat = state.protagonists[state.nearest_protagonist(unit)] if unit.guard else MASTERMIND_SEAT
    card = _first_castable(state, seat)
    deck = state.magic_deck.without(card)
    text = say(
        "{unit} opens a magic chest, and {player} takes the card.",
        unit=state.name(unit.id),
        player=flow.name(seat),
    )
    flow.tell("chest", text, unit=unit.id, planet=unit.planet, square=unit.square, seat=seat)
    flow.tell("found", say("You find {card}.", card=state.name(card)), to=[seat], card=card)
    return replace(state.with_hand(seat, magic=state.hands[seat].magic.plus(card)), magic_deck=deck)


def _first_castable(state: State, seat: int) -> str:
    """The topmost spell whose nature matches one of the seat's protagonists, else the top card.

    Without this, a Guard split among four players would find most of its magic useless.
    """
    content, deck = state.content, state.magic_deck
    natures = [
        content.units[unit].nature for unit, owner in state.protagonists.items() if owner == seat
    ]
    return next((card for card in deck if content.magic[card].nature in natures), deck.cards[0])


def _find_artifact(state: State, flow: Flow) -> State:
    unit = state.actor
    artifact = unclaimed(state, unit.planet)[0]
    text = say(
        "{unit} claims the {artifact}.", unit=state.name(unit.id), artifact=state.name(artifact)
    )
    flow.tell("artifact", text, unit=unit.id, card=artifact, planet=unit.planet, square=unit.square)
    return state.with_artifacts(unit.id, artifact)
