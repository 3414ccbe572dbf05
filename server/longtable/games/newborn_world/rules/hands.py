"""Drawing and discarding words."""

from collections.abc import Sequence
from dataclasses import replace

from longtable.engine import Chance, Flow, Pile, and_list
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.state import HAND_SIZE, State


def with_early_words_first(deck: Pile, content: NewbornContent, seats: int, chance: Chance) -> Pile:
    """Shares early words evenly among the first hands, and puts the rest near the top (NW-7)."""
    early = [word for word in deck if content.words[word].early]
    if not early:
        return deck
    usual = [word for word in deck if not content.words[word].early]
    shared, later = early[: seats * HAND_SIZE // 2], early[seats * HAND_SIZE // 2 :]
    rest = [*chance.shuffled(later + usual[: len(later)]), *usual[len(later) :]]
    top: list[str] = []
    # Shuffled, so that nobody can tell who was dealt a lone early word.
    for share in chance.shuffled(shared[seat::seats] for seat in range(seats)):
        room = HAND_SIZE - len(share)
        top += chance.shuffled(share + rest[:room])
        del rest[:room]
    return deck.holding(top + rest)


def discard(state: State, seat: int, words: Sequence[str]) -> State:
    state = state.with_player(seat, words=state.players[seat].words.without(*words))
    return replace(state, discards=state.discards.plus(*words))


def refill(state: State, seat: int, flow: Flow) -> State:
    """Draw back up to six cards (NW-11)."""
    deck, discards, drawn = list(state.deck), state.discards, []
    for _ in range(state.players[seat].room):
        if not _drawable(state, deck) and discards:
            deck += discards.shuffled(flow.chance)
            discards = discards.holding(())
        # A banished word is drawn only when no other word is left.
        drawn.append(_drawable(state, deck) or deck[0])
        deck.remove(drawn[-1])
    state = replace(state, deck=state.deck.holding(deck), discards=discards)
    return state.with_player(seat, words=state.players[seat].words.plus(*drawn))


def banish(state: State, seat: int, flow: Flow) -> State:
    """Force a banished element's words out of a hand, with no Corruption (NW-20)."""
    lost = [word for word in state.players[seat].words if _is_banished(state, word)]
    if not lost:
        return state
    words = and_list(say("the {word}", word=state.content.words[word].text) for word in lost)
    flow.tell("banished", say("The decree takes {words} from your hand.", words=words), to=[seat])
    return discard(state, seat, lost)


def _drawable(state: State, deck: Sequence[str]) -> str | None:
    return next((word for word in deck if not _is_banished(state, word)), None)


def _is_banished(state: State, word: str) -> bool:
    effect = state.effect
    return (
        effect is not None
        and effect.kind == "banish"
        and effect.element == state.content.words[word].element
    )
