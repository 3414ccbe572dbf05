"""What must hold after every move."""

from collections import Counter
from collections.abc import Iterable

from longtable.games.newborn_world.state import HAND_SIZE, State


def broken_invariants(state: State) -> Iterable[str]:
    words = Counter([*state.deck, *state.discards, *state.pool])
    words.update(word for player in state.players for word in player.words)
    words.update(word for chapter in state.chronicle for word in chapter.story.words)
    if words != Counter(state.content.words.keys()):
        yield "every word must be in exactly one place"
    agendas = Counter(state.spare_agendas)
    agendas.update(agenda for player in state.players for agenda in player.agenda)
    if agendas != Counter(state.content.agendas.keys()):
        yield "every agenda must be in exactly one place"
    if len({*state.tellers, *state.silent}) != len(state.stories) + len(state.silent):
        yield "each seat tells one story or keeps silent, and not both"
    if any(player.room < 0 for player in state.players):
        yield f"no hand may hold more than {HAND_SIZE} cards"
