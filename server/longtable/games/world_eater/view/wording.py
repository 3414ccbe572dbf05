"""A move in a player's words, for reviews and lists of moves."""

from collections.abc import Callable
from functools import partial

from longtable.engine import Move, and_list
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.state import State

_SENTENCES: dict[str, Callable[[Callable[[str], str]], str]] = {
    "pick": lambda name: say("Choose {cards}", cards=name("cards")),
    "move": lambda name: say("Move {unit} to {to}", unit=name("unit"), to=name("to")),
    "move_and_end": lambda name: say(
        "Move {unit} to {to} without fighting", unit=name("unit"), to=name("to")
    ),
    "march": lambda name: say("Walk together to {to}", to=name("to")),
    "retreat": lambda name: say("Retreat with {unit} to {to}", unit=name("unit"), to=name("to")),
    "attack": lambda name: say(
        "Attack {target} with {unit}, using {card}",
        target=name("target"),
        unit=name("unit"),
        card=name("card"),
    ),
    "discard": lambda name: say("Swap the attack {card}", card=name("card")),
    "cast at": lambda name: say(
        "Cast {card} on {target} with {unit}",
        card=name("card"),
        target=name("target"),
        unit=name("unit"),
    ),
    "cast": lambda name: say("Cast {card} with {unit}", card=name("card"), unit=name("unit")),
    "open": lambda name: say("Open the chest with {unit}", unit=name("unit")),
    "summon": lambda name: say("Summon {card} at {to}", card=name("card"), to=name("to")),
    "begin_summoning": lambda _: say("Begin summoning the World Eater"),
    "dismiss": lambda name: say("Dismiss {cards}", cards=name("cards")),
    "travel": lambda name: say("Lead the Guard to {planet}", planet=name("planet")),
    "fly": lambda name: say(
        "Send {unit} to {planet}, landing at {to}",
        unit=name("unit"),
        planet=name("planet"),
        to=name("to"),
    ),
    "blow": lambda name: say("Strike with {unit} as they flee", unit=name("unit")),
    "end": lambda name: say("End the turn of {unit}", unit=name("unit")),
}
"""By type of move. Each is given a function that names the value of one of the move's fields."""


def describe_move(state: State, move: Move) -> str | None:
    sentence = _SENTENCES.get(move.type)
    if move.type == "cast" and "target" in move.fields:
        sentence = _SENTENCES["cast at"]
    return sentence(partial(_named, state, move)) if sentence else None


def _named(state: State, move: Move, field: str) -> str:
    if field == "cards":
        return and_list(map(state.name, move.texts(field)))
    if field != "to":
        return state.name(move.text(field))
    planet = move.fields.get("planet", state.actor.planet)
    row, column = divmod(move.number(field), state.grid(planet).columns)
    return f"{chr(ord('A') + column)}{row + 1}"
