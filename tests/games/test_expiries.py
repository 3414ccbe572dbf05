"""Games end, and keep their invariants, however many of their moves the clock makes."""

from longtable.engine.data.encoding import encode
from tests.games.bundled import BUNDLED, each_table
from tests.support.bare_game import Playout

MOST_MOVES = 2000


def play_out(game, ways):
    for _ in range(MOST_MOVES):
        game.move(game.chance.pick(ways))
        encode([game.public, game.own(game.chance.pick(game.seats))])
        if game.position.result:
            return game
    raise AssertionError(f"The game is still going after {MOST_MOVES} moves.")


@each_table
def test_a_game_played_wholly_by_expiry_ends(game, seats):
    assert play_out(Playout(BUNDLED[game], seats, "nobody there"), ["expiry"]).waiting == []


@each_table
def test_expiries_mix_with_the_moves_of_people_and_bots(game, seats):
    options = {"stories": "spoken"} if game == "newborn-world" and seats == 4 else {}
    mixed = Playout(BUNDLED[game], seats, "now and then", **options)
    assert play_out(mixed, ["expiry", "random", "bot"]).waiting == []
