"""The bot, which plays the first move of a policy that the search also uses."""

from collections.abc import Iterator
from itertools import islice

from longtable.engine import Action, Chance, Scene, Sight, fill
from longtable.games.genesia.bot.from_view import state_from_view
from longtable.games.genesia.bot.policy import Policy
from longtable.games.genesia.content.pack import GenesiaContent
from longtable.games.genesia.state import State
from longtable.games.genesia.view.public import acting_people, asking, front


def decide(sight: Sight[GenesiaContent], chance: Chance) -> Action:
    state = state_from_view(sight.content, sight.public, sight.own)
    moves = Policy(state, sight.own["people"], chance).moves(
        sight.public["asking"], sight.public["front"]
    )
    chosen = next(moves)
    return fill(next(offer for offer in sight.offers if offer["type"] == chosen["type"]), **chosen)


def promising_moves(scene: Scene[State], seat: int) -> Iterator[Action]:
    acting = acting_people(scene)
    moves = Policy(scene.state, seat if acting is None else acting).moves(
        asking(scene), front(scene)
    )
    # A solo game cannot be lost, so a search has nothing to improve.
    return islice(moves, 1 if scene.state.solo else None)
