"""Playing cards and discarding them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from longtable.engine import Flow, Move
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.cards import Card, CardPhase
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Thrift
from longtable.games.genesia.rules import card_effects
from longtable.games.genesia.state import State

DISCARD_COINS = 4


# Reasons are cached, because every offer of cards asks which of them have an obstacle.
@lru_cache(maxsize=1024)
def _wrong_phase(name: str, phase: CardPhase) -> str:
    match phase:
        case "growth":
            return say("{card} can be played only in the growth phase.", card=name)
        case "expansion":
            return say("{card} can be played only in the expansion phase.", card=name)
        case "attack":
            return say(
                "{card} can be played only in the attack phase, before war or peace is chosen.",
                card=name,
            )
        case "end":
            return say("{card} can be played only at the end of the age.", card=name)


@lru_cache(maxsize=1024)
def _too_dear(name: str, cost: int, purse: int) -> str:
    return say(
        "{card} costs {coins}, and you have {purse}.",
        card=name,
        coins=amounts.coins(cost),
        purse=purse,
    )


def obstacle(state: State, people: int, card: Card, extra_coins: int = 0) -> str | None:
    """Why the people could not play this card of theirs in their turn of this phase."""
    if card.phase != state.phase:
        return _wrong_phase(card.name, card.phase)
    if card.cost > (purse := state.peoples[people].coins + extra_coins):
        return _too_dear(card.name, card.cost, purse)
    only_deeds = card.deeds and not card.powers
    return card_effects.obstacle(state, people, card.deeds[0]) if only_deeds else None


def discards_needed(state: State, people: int) -> dict[str, int]:
    """For each card in hand that only lacks coins, how many others to discard to pay for it."""
    own, cards = state.peoples[people], state.content.cards
    return {
        id: needed
        for id in own.hand
        if (lacking := cards[id].cost - own.coins) > 0
        and (needed := ceil(lacking / discard_coins(state, people))) < len(own.hand)
        and not obstacle(state, people, cards[id], extra_coins=lacking)
    }


def targets(state: State, people: int, card: Card) -> list[str]:
    """The regions to choose from. Empty if the card asks for none, or none fits."""
    if card.aimed and not card_effects.shortage(state, people, card.aimed):
        return card_effects.targets(state, people, card.aimed)
    return []


def why_not_region(card: Card) -> str:
    return say("Choose a region that fits {card}. {text}", card=card.name, text=card.deeds[0].text)


def after_playing(state: State, people: int, card: Card, region: str) -> State:
    own = state.peoples[people]
    state = state.with_people(
        people,
        hand=own.hand.without(card.id),
        played=(*own.played, card.id),
        coins=own.coins - card.cost,
    )
    for deed in card.deeds:
        if region or deed is not card.aimed:
            state = card_effects.apply(state, people, deed, region)
    return state


def play(state: State, people: int, move: Move, flow: Flow) -> State:
    card, region = state.content.cards[move.text("card")], move.fields.get("region")
    after = after_playing(state, people, card, region or "")
    name = state.name(people, flow)
    if region:
        text = say(
            "{name} plays {card} on {region}.",
            name=name,
            card=card.name,
            region=state.map.name(region),
        )
    else:
        text = say("{name} plays {card}.", name=name, card=card.name)
    pairs = list(zip(state.peoples, after.peoples, strict=True))
    flow.tell(
        "played",
        text,
        people=people,
        card=card.id,
        region=region,
        coins=[new.coins - old.coins for old, new in pairs],
        clans=_changes((old.clans, new.clans) for old, new in pairs),
        cities=_changes((old.cities, new.cities) for old, new in pairs),
    )
    return after


def _changes(pieces: Iterable[tuple[Iterable[str], Iterable[str]]]) -> list[dict[str, int | str]]:
    """What changed in each region, given each people's pieces before and after."""
    counted = (
        (people, Counter(old), Counter(new))
        for people, (old, new) in enumerate(pieces)
        if old != new
    )
    return [
        {"people": people, "region": region, "change": change}
        for people, old, new in counted
        for region in {**old, **new}
        if (change := new.get(region, 0) - old.get(region, 0))
    ]


def discard_coins(state: State, people: int) -> int:
    return DISCARD_COINS + sum([power.coins for power in state.powers(people, Thrift)])


def discard(state: State, people: int, cards: Iterable[str], flow: Flow) -> State:
    """The cards go face down, so the news does not name them."""
    own, cards = state.peoples[people], tuple(cards)
    coins = len(cards) * discard_coins(state, people)
    flow.tell(
        "discarded",
        say(
            "{name} discards {count, plural, one {# card} other {# cards}} for {coins}.",
            name=state.name(people, flow),
            count=len(cards),
            coins=amounts.coins(coins),
        ),
        people=people,
        cards=len(cards),
        coins=coins,
    )
    state = state.with_people(people, hand=own.hand.without(*cards), coins=own.coins + coins)
    return state.with_discards(*cards)
