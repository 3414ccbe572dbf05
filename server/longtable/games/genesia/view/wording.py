"""A move in a player's words, for reviews and lists of moves."""

from longtable.engine import Move, counted, listed
from longtable.games.genesia.state import State

_SENTENCES = {
    "keep": "Keep the objective {objective}",
    "pick": "Take {card}",
    "play": "Play {card}",
    "play in": "Play {card} on {region}",
    "discard": "Discard {card} for coins",
    "recruit": "Recruit {clans} in {region}",
    "move": "Move {clans} from {from} to {to}",
    "plot": "Plot a path from {from}",
    "extend": "Add {to} to the path",
    "go": "Move {clans} along the path",
    "attack": "Attack {to} from {from} with {clans}",
    "advance": "Move in with {clans}",
    "found": "Found cities in {regions}",
}


def describe_move(state: State, move: Move) -> str | None:
    sentence = _SENTENCES.get(move.type)
    if move.type == "play" and "region" in move.fields:
        sentence = _SENTENCES["play in"]
    return sentence and sentence.format_map({f: _named(state, move, f) for f in move.fields})


def _named(state: State, move: Move, field: str) -> str:
    match field:
        case "objective":
            return state.content.objectives[move.text(field)].name
        case "card":
            return state.content.cards[move.text(field)].name
        case "clans":
            return counted(move.number(field), "clan")
        case "regions":
            return listed(map(state.map.name, move.texts(field)))
    return state.map.name(move.text(field))
