"""A bot for each side. Each knows only its seat's view and offers, and the pack."""

from longtable.engine import Action, Chance, Sight
from longtable.games.world_eater.bot.guard import guard_action
from longtable.games.world_eater.bot.mastermind import mastermind_action
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.pack import WorldEaterContent


def decide(sight: Sight[WorldEaterContent], chance: Chance) -> Action:
    return (mastermind_action if sight.seat == MASTERMIND_SEAT else guard_action)(sight, chance)
