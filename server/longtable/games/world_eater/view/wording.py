"""A move in a player's words, for reviews and lists of moves."""

from longtable.engine import Move, listed
from longtable.games.world_eater.state import State

_SENTENCES = {
    "pick": "Choose {cards}",
    "move": "Move {unit} to {to}",
    "move_and_end": "Move {unit} to {to} without fighting",
    "march": "Walk together to {to}",
    "retreat": "Retreat with {unit} to {to}",
    "attack": "Attack {target} with {unit}, using {card}",
    "discard": "Swap the attack {card}",
    "cast": "Cast {card} with {unit}",
    "cast at": "Cast {card} on {target} with {unit}",
    "open": "Open the chest with {unit}",
    "summon": "Summon {card} at {to}",
    "begin_summoning": "Begin summoning the World Eater",
    "dismiss": "Dismiss {cards}",
    "travel": "Lead the Guard to {planet}",
    "fly": "Send {unit} to {planet}, landing at {to}",
    "blow": "Strike with {unit} as they flee",
    "end": "End the turn of {unit}",
}


def describe_move(state: State, move: Move) -> str | None:
    sentence = _SENTENCES.get(move.type)
    if move.type == "cast" and "target" in move.fields:
        sentence = _SENTENCES["cast at"]
    return sentence and sentence.format_map({f: _named(state, move, f) for f in move.fields})


def _named(state: State, move: Move, field: str) -> str:
    if field == "cards":
        return listed(map(state.name, move.texts(field)))
    if field != "to":
        return state.name(move.text(field))
    planet = move.fields.get("planet", state.actor.planet)
    row, column = divmod(move.number(field), state.grid(planet).columns)
    return f"{chr(ord('A') + column)}{row + 1}"
