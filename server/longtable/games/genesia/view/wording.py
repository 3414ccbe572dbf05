"""A move in a player's words, for reviews and lists of moves."""

from functools import partial

from longtable.engine import Move, and_list
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.state import State


def describe_move(state: State, move: Move) -> str | None:
    of = partial(_named, state, move)
    match move.type:
        case "keep":
            return say("Keep the objective {objective}", objective=of("objective"))
        case "pick":
            return say("Take {card}", card=of("card"))
        case "play" if "region" in move.fields:
            return say("Play {card} on {region}", card=of("card"), region=of("region"))
        case "play":
            return say("Play {card}", card=of("card"))
        case "discard":
            return say("Discard {card} for coins", card=of("card"))
        case "recruit":
            return say("Recruit {clans} in {region}", clans=of("clans"), region=of("region"))
        case "move":
            return say(
                "Move {clans} from {origin} to {to}",
                clans=of("clans"),
                origin=of("from"),
                to=of("to"),
            )
        case "plot":
            return say("Plot a path from {origin}", origin=of("from"))
        case "extend":
            return say("Add {region} to the path", region=of("to"))
        case "go":
            return say("Move {clans} along the path", clans=of("clans"))
        case "attack":
            return say(
                "Attack {target} from {origin} with {clans}",
                target=of("to"),
                origin=of("from"),
                clans=of("clans"),
            )
        case "advance":
            return say("Move in with {clans}", clans=of("clans"))
        case "found":
            return say("Found cities in {regions}", regions=of("regions"))
    return None


def _named(state: State, move: Move, field: str) -> str:
    match field:
        case "objective":
            return state.content.objectives[move.text(field)].name
        case "card":
            return state.content.cards[move.text(field)].name
        case "clans":
            return amounts.clans(move.number(field))
        case "regions":
            return and_list(map(state.map.name, move.texts(field)))
    return state.map.name(move.text(field))
