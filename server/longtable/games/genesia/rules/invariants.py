"""What must hold after every move."""

from collections import Counter
from collections.abc import Iterable

from longtable.games.genesia.state import LAST_AGE, State


def broken_invariants(state: State) -> Iterable[str]:
    content, peoples, homelands = state.content, state.peoples, state.map.homelands
    cards = Counter(card for stock in state.stocks for card in stock)
    cards.update(card for p in peoples for card in (*p.hand, *p.pack, *p.played))
    decks = (content.deck(age, state.seats) for age in range(1, LAST_AGE + 1))
    if cards != Counter(card for deck in decks for card in deck):
        yield "every card must be in exactly one place"
    objectives = Counter([*state.spare_objectives, *(o for p in peoples for o in p.objectives)])
    if objectives != Counter(content.objective_deck(state.seats)):
        yield "every objective must be in exactly one place"
    if sorted(state.order) != list(range(len(peoples))):
        yield "every people must have one place in the turn order"
    for index, people in enumerate(peoples):
        if people.coins < 0:
            yield "coins cannot go below nothing"
        if people.spare_clans < 0 or people.spare_cities < 0:
            yield "nobody may use more pieces than their supply holds"
        if any(clans < 1 for clans in people.clans.values()):
            yield "a stack must hold at least one clan"
        if any(city in homelands or people.cities.count(city) > 1 for city in people.cities):
            yield "a region holds at most one city, and a homeland none"
        if any(state.rival_in(r, index) is not None for r in (*people.clans, *people.cities)):
            yield "only a homeland may hold two peoples"
