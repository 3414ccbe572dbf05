"""Playing cards and discarding them."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from longtable.engine import Flow, Move, counted
from longtable.games.genesia.content.cards import Card, CardPhase
from longtable.games.genesia.content.deeds import Aimed
from longtable.games.genesia.content.powers import Thrift
from longtable.games.genesia.rules import card_effects
from longtable.games.genesia.state import State

DISCARD_COINS = 4

_WHEN: dict[CardPhase, str] = {
    "growth": "in the growth phase",
    "expansion": "in the expansion phase",
    "attack": "in the attack phase, before war or peace is chosen",
    "end": "at the end of the age",
}


def short_of(state: State, people: int, price: int) -> str:
    """The end of a sentence that refuses something the people cannot afford."""
    return f"costs {counted(price, 'coin')}, and you have {state.peoples[people].coins}."


def obstacle(state: State, people: int, card: Card) -> str | None:
    """Why the people could not play this card of theirs in their turn of this phase."""
    if card.phase != state.phase:
        return f"{card.name} can be played only {_WHEN[card.phase]}."
    if card.cost > state.peoples[people].coins:
        return f"{card.name} {short_of(state, people, card.cost)}"
    return (
        card_effects.obstacle(state, people, card.deeds[0])
        if card.deeds and not card.powers
        else None
    )


def discards_needed(state: State, people: int, card: Card) -> int:
    """How many other cards to discard to make this one playable. 0 if none would, or it is."""
    own, each = state.peoples[people], discard_coins(state, people)
    needed = ceil((card.cost - own.coins) / each)
    if not 0 < needed < len(own.hand):
        return 0
    return 0 if obstacle(state.with_coins(people, needed * each), people, card) else needed


def targets(state: State, people: int, card: Card) -> list[str]:
    """The regions to choose from. Empty if the card asks for none, or none fits."""
    deed = card.deeds[0] if card.deeds else None
    if isinstance(deed, Aimed) and not card_effects.obstacle(state, people, deed):
        return card_effects.targets(state, people, deed)
    return []


def is_aimed(card: Card) -> bool:
    return bool(card.deeds) and isinstance(card.deeds[0], Aimed)


def why_not_region(card: Card) -> str:
    return f"Choose a region that fits {card.name}. {card.deeds[0].text}"


def after_playing(state: State, people: int, card: Card, region: str) -> State:
    own = state.peoples[people]
    state = state.with_people(
        people,
        hand=own.hand.without(card.id),
        played=(*own.played, card.id),
        coins=own.coins - card.cost,
    )
    for deed in card.deeds:
        if region or not isinstance(deed, Aimed):
            state = card_effects.apply(state, people, deed, region)
    return state


def play(state: State, people: int, move: Move, flow: Flow) -> State:
    card, region = state.content.cards[move.text("card")], move.fields.get("region")
    after = after_playing(state, people, card, region or "")
    where = f" on {state.map.name(region)}" if region else ""
    pairs = list(zip(state.peoples, after.peoples, strict=True))
    flow.tell(
        "played",
        f"{state.name(people, flow)} plays {card.name}{where}.",
        people=people,
        card=card.id,
        region=region,
        coins=[new.coins - old.coins for old, new in pairs],
        clans=_changes((old.clans, new.clans) for old, new in pairs),
        cities=_changes((Counter(old.cities), Counter(new.cities)) for old, new in pairs),
    )
    return after


def _changes(pieces: Iterable[tuple[dict[str, int], dict[str, int]]]) -> list[dict[str, int | str]]:
    """What changed in each region, given each people's pieces before and after."""
    return [
        {"people": people, "region": region, "change": change}
        for people, (old, new) in enumerate(pieces)
        for region in {**old, **new}
        if (change := new.get(region, 0) - old.get(region, 0))
    ]


def discard_coins(state: State, people: int) -> int:
    return DISCARD_COINS + sum(power.coins for power in state.powers(people, Thrift))


def discard(state: State, people: int, cards: Iterable[str], flow: Flow) -> State:
    """The cards go face down, so the news does not name them."""
    own, cards = state.peoples[people], tuple(cards)
    coins = len(cards) * discard_coins(state, people)
    flow.tell(
        "discarded",
        f"{state.name(people, flow)} discards {counted(len(cards), 'card')} for {coins} coins.",
        people=people,
        cards=len(cards),
        coins=coins,
    )
    state = state.with_people(people, hand=own.hand.without(*cards), coins=own.coins + coins)
    return state.with_discards(*cards)
