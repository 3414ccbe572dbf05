"""What a hinted move achieves, where its news would not say."""

from longtable.engine import Move, Scene, joined
from longtable.games.genesia.bot.card_values import card_value
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import hand, scoring
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.state import State
from longtable.games.genesia.view.public import acting_people, asking

_BY_TYPE = {
    "war": say("Choose war. An attack looks worth the clans that it would cost."),
    "peace": say("Choose peace. No attack looks worth the clans that it would cost."),
    "stand_down": say("Skip attack cards for this age. None looks worth playing."),
}
_PASSING = {
    "grow": say("Pass, and keep your coins for moving."),
    "expand": say("Pass. No further move looks worth its price."),
    "prepare": say("Continue. No attack card looks worth playing now."),
    "last_cards": say("Discard the rest. No card in your hand looks worth playing."),
}


def explain_move(before: Scene[State], move: Move, after: Scene[State]) -> str | None:
    state, acting = before.state, acting_people(before)
    people = move.seat if acting is None else acting
    match move.type:
        case "keep":
            objective = state.content.objectives[move.text("objective")]
            return say(
                "Keep {objective}, for {points} if you meet it. It looks the better bet.",
                objective=objective.name,
                points=amounts.points(objective.points),
            )
        case "pick":
            return _pick(state, people, move.text("card"))
        case "play":
            card = state.content.cards[move.text("card")]
            return say("Play {card}. {text}", card=card.name, text=card.text)
        case "discard":
            name, coins = state.content.cards[move.text("card")].name, _sale(state, people)
            return say(
                "Discard {card}. Its {coins} look more useful than the card.",
                card=name,
                coins=coins,
            )
        case "recruit":
            clans, region = amounts.clans(move.number("clans")), state.map.name(move.text("region"))
            return say(
                "Recruit {clans} in {region}, to settle more land.", clans=clans, region=region
            )
        case "move":
            return _move(state, after.state, people, move)
        case "pass":
            return _PASSING.get(asking(before))
    return _BY_TYPE.get(move.type)


def _sale(state: State, people: int) -> str:
    return amounts.coins(hand.discard_coins(state, people))


def _pick(state: State, people: int, id: str) -> str:
    objective = state.content.objectives[state.peoples[people].objectives.cards[0]]
    card = state.content.cards[id]
    worth = round(card_value(Evaluation(state, people, objective), card)[0])
    if worth > 0:
        return say(
            "Take {card}. Playing it should gain you about {points}.",
            card=card.name,
            points=amounts.points(worth),
        )
    return say(
        "Take {card}. If it is of no use, you can discard it for {coins}.",
        card=card.name,
        coins=_sale(state, people),
    )


def _move(before: State, after: State, people: int, move: Move) -> str:
    to, clans = move.text("to"), amounts.clans(move.number("clans"))
    was, now = (scoring.score(state, people)["total"] for state in (before, after))
    sentences = [say("Move {clans} to {region}.", clans=clans, region=before.map.name(to))]
    if now != was:
        sentences.append(say("Your score goes from {was} to {now}.", was=was, now=now))
    if to in cities.sites(after, people) and to not in cities.sites(before, people):
        sentences.append(say("It earns you a city there."))
    elif now == was:
        sentences.append(say("They are better placed there."))
    return joined(sentences)
