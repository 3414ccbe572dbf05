"""How a finished table's seats rank, for headlines, ratings and anything else that needs it."""

from typing import Any

from longtable.engine import Game, Result
from longtable.engine.results import Standings, standings_of
from longtable.table.state import Table


def standings(game: Game[Any, Any] | None, table: Table) -> Standings | None:
    """None until the table has a result. It calls the game's code.

    For a table whose rules have changed there is no `game` to ask, and the result alone is read.
    """
    if (result := table.result) is None:
        return None
    if game and not table.abandoned:
        extras = game.result_extras(table.dealt.scene(None))
        result = Result(result.winners, {**result.details, **extras})
    return standings_of(result, len(table.players))
