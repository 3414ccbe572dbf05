"""The search's quick policy. It tells no stories: real ones are left to the bot, at every level."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from longtable.engine import Action, Chance, Scene, Together, Turn, random_action
from longtable.games.newborn_world.rules.selection import Select
from longtable.games.newborn_world.rules.storytelling import Tell, open_pairs
from longtable.games.newborn_world.rules.voting import BreakTie, Vote
from longtable.games.newborn_world.state import State

NEW_GOD, REPEATED_GOD = 10, 3
_CANDIDATES = 4


def promising_moves(scene: Scene[State], seat: int, chance: Chance) -> Iterator[Action]:
    state, step = scene.state, scene.step
    agenda, ascended = state.agenda_gods(seat), state.ascended

    def gain(words: Sequence[str]) -> int:
        power = state.content.raised_by(words).id
        return 0 if power not in agenda else REPEATED_GOD if power in ascended else NEW_GOD

    match step:
        case Select():
            pairs = sorted(combinations(state.players[seat].words, 2), key=gain, reverse=True)
            yield from ({"type": "give", "words": list(pair)} for pair in pairs[:_CANDIDATES])
        case Tell():
            telling = {"type": "place"} if state.spoken else {"type": "tell", "story": "..."}
            first, second = max(open_pairs(state), key=gain)
            yield {**telling, "first": first, "second": second}
        case Vote() | BreakTie():
            type = "vote" if isinstance(step, Vote) else "break_tie"
            allowed = step.tied.value if isinstance(step, BreakTie) else state.tellers
            stories = (s for s in state.stories if s.teller in allowed and s.teller != seat)
            for story in sorted(chance.shuffled(stories), key=lambda story: -gain(story.words)):
                yield {"type": type, "teller": story.teller}
        case Together():
            # Nothing else changes who wins, except stopping early, which is for people to decide.
            yield random_action(step.offers(state, seat)[:1], chance)
        case Turn():
            yield random_action(step.offers(state), chance)
