"""The search's quick policy: the bot's own move, and then others that are worth a look."""

from collections.abc import Iterator

from longtable.engine import Action, Chance, Scene, Sight, Together, Turn
from longtable.games.world_eater.bot.guard import GuardPlanner, guard_action
from longtable.games.world_eater.bot.mastermind import mastermind_action, planner_for
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view import public_view

_BOT_SEAT = {"bot": True}


def promising_moves(scene: Scene[State], seat: int, chance: Chance) -> Iterator[Action]:
    sight, is_mastermind = _sight(scene, seat), seat == MASTERMIND_SEAT
    if sight.public["phase"] != "turn":
        yield (mastermind_action if is_mastermind else guard_action)(sight, chance)
        return
    planner = planner_for(sight, chance) if is_mastermind else GuardPlanner(sight, chance)
    yield planner.decide()
    yield from planner.alternatives()


def _sight(scene: Scene[State], seat: int) -> Sight[WorldEaterContent]:
    """Only what the bots read: a seat's whole view costs several times as much."""
    state, step = scene.state, scene.step
    assert isinstance(step, Turn | Together)
    offers = step.offers(state) if isinstance(step, Turn) else step.offers(state, seat)
    own = {"hand": state.hands[seat].cards}
    table = {"seats": [_BOT_SEAT] * len(state.hands)}
    return Sight(seat, table, public_view(scene), own, offers, state.content)
