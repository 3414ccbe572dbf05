"""The games that come with Longtable, for the tests that hold them all to one standard."""

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.games.genesia import Genesia
from longtable.games.newborn_world import NewbornWorld
from longtable.games.world_eater import WorldEater

BUNDLED = {game.id: Catalogue().add(game()) for game in (NewbornWorld, Genesia, WorldEater)}


def seat_counts(game):
    return range(BUNDLED[game].game.min_seats, BUNDLED[game].game.max_seats + 1)


each_game = pytest.mark.parametrize("game", BUNDLED)
each_table = pytest.mark.parametrize(
    ("game", "seats"), [(game, seats) for game in BUNDLED for seats in seat_counts(game)]
)
