import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Chance
from longtable.table.bots import win_chances
from longtable.testing.checks.legality import why_invalid
from longtable.testing.checks.peeking import check_search
from longtable.testing.simulation import Match

GAMES = Catalogue.discover().offered


@pytest.mark.parametrize("size", ["min_seats", "max_seats"])
@pytest.mark.parametrize("game", GAMES)
def test_the_policy_is_legal_no_level_peeks_and_the_winner_was_favoured(game, size):
    rules, chance = GAMES[game], Chance("")
    seats = getattr(rules.game, size)
    match = Match(rules, seats, "search")
    while not (result := match.position.result):
        position = match.position
        seat = position.waiting[0]
        for action in rules.game.promising_moves(position.scene(seat), seat, chance):
            assert why_invalid(position, seat, action) is None, action
        if match.moves == 40:
            check_search(rules, match.table, seat, chance)
        before = match.table
        match.play(*match.choose([("easy", "normal")[seat % 2] for seat in range(seats)]))
    last = win_chances(rules, before, hindsight=True)
    assert match.moves > 40
    assert last.index(max(last)) in result.winners
