"""A bot for each side. Each knows only its seat's view and offers, and the pack."""

from longtable.engine import Action, Chance, Sight
from longtable.games.world_eater.atlas import Atlas
from longtable.games.world_eater.bots.guard import guard_action
from longtable.games.world_eater.bots.mastermind import mastermind_action
from longtable.games.world_eater.limits import MASTERMIND_SEAT


def decide(sight: Sight[Atlas], chance: Chance) -> Action:
    return (mastermind_action if sight.seat == MASTERMIND_SEAT else guard_action)(sight, chance)
