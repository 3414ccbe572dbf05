"""What a hinted move achieves, where its news would not say."""

from longtable.engine import Move, Scene, counted
from longtable.games.genesia.bot.card_values import card_value
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.rules import hand, scoring
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.state import State
from longtable.games.genesia.view.public import acting_people, asking

_BY_TYPE = {
    "war": "Choose war. An attack looks worth the clans that it would cost.",
    "peace": "Choose peace. No attack looks worth the clans that it would cost.",
    "stand_down": "Skip attack cards for this age. None looks worth playing.",
}
_PASSING = {
    "grow": "Pass, and keep your coins for moving.",
    "expand": "Pass. No further move looks worth its price.",
    "prepare": "Continue. No attack card looks worth playing now.",
    "last_cards": "Discard the rest. No card in your hand looks worth playing.",
}


def explain_move(before: Scene[State], move: Move, after: Scene[State]) -> str | None:
    state, acting = before.state, acting_people(before)
    people = move.seat if acting is None else acting
    match move.type:
        case "keep":
            objective = state.content.objectives[move.text("objective")]
            points = counted(objective.points, "point")
            return f"Keep {objective.name}, for {points} if you meet it. It looks the better bet."
        case "pick":
            return _pick(state, people, move.text("card"))
        case "play":
            card = state.content.cards[move.text("card")]
            return f"Play {card.name}. {card.text}"
        case "discard":
            name, coins = state.content.cards[move.text("card")].name, _sale(state, people)
            return f"Discard {name}. Its {coins} look more useful than the card."
        case "recruit":
            clans, region = counted(move.number("clans"), "clan"), move.text("region")
            return f"Recruit {clans} in {state.map.name(region)}, to settle more land."
        case "move":
            return _move(state, after.state, people, move)
        case "pass":
            return _PASSING.get(asking(before))
    return _BY_TYPE.get(move.type)


def _sale(state: State, people: int) -> str:
    return counted(hand.discard_coins(state, people), "coin")


def _pick(state: State, people: int, id: str) -> str:
    objective = state.content.objectives[state.peoples[people].objectives.cards[0]]
    card = state.content.cards[id]
    worth = round(card_value(Evaluation(state, people, objective), card)[0])
    if worth > 0:
        return f"Take {card.name}. Playing it should gain you about {counted(worth, 'point')}."
    return f"Take {card.name}. If it is of no use, you can discard it for {_sale(state, people)}."


def _move(before: State, after: State, people: int, move: Move) -> str:
    to, clans = move.text("to"), counted(move.number("clans"), "clan")
    was, now = (scoring.score(state, people)["total"] for state in (before, after))
    sentences = [f"Move {clans} to {before.map.name(to)}."]
    if now != was:
        sentences.append(f"Your score goes from {was} to {now}.")
    if to in cities.sites(after, people) and to not in cities.sites(before, people):
        sentences.append("It earns you a city there.")
    elif now == was:
        sentences.append("They are better placed there.")
    return " ".join(sentences)
