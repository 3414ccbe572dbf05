"""Small games, and their reviews without a server."""

from longtable.catalogue.catalogue import Catalogue
from longtable.table.reducer import apply, new_table
from longtable.table.review.analysis import Analysis
from longtable.table.review.moves import StandingMoves
from longtable.testing.simulation import Match
from tests.support.four_in_a_row import FourInARow

GAMES = Catalogue.discover()
FOUR = Catalogue([FourInARow()]).rules_of("four-in-a-row")


def dropped(*columns):
    match = Match(FOUR, 2, "four")
    for column in columns:
        match.play(match.table.waiting[0], {"type": "drop", "column": column})
    return match


def standing(rules, log, finished):
    moves, table = StandingMoves(rules, finished), new_table(log[0])
    for record in log[1:]:
        moves.note(table, record, table := apply(rules, table, record))
    return moves.decisions


class Here:
    """Runs a review's jobs in this process."""

    def __init__(self, rules, seconds_a_job=0):
        self.rules, self.seconds_a_job, self.seconds = rules, seconds_a_job, 0

    async def run(self, function, table):
        self.seconds += self.seconds_a_job
        return function(self.rules, table)


async def reviewed(match, runner=None):
    analysis = Analysis(match.rules.game, runner or Here(match.rules))
    await analysis.run(standing(match.rules, match.log, match.table), match.table)
    return analysis.review
