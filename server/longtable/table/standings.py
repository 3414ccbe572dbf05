"""How a finished table's seats rank, for headlines, ratings and anything else that needs it."""

from typing import Any

from longtable.engine import Game, Result
from longtable.engine.results import Standings, standings_of
from longtable.table.state import Table


def standings(game: Game[Any, Any], table: Table) -> Standings | None:
    """None until the table has a result. It calls the game's code.

    A table whose rules have changed has no state to ask about, so its result alone is read.
    """
    if (result := table.result) is None:
        return None
    if not table.abandoned and table.dealt.state is not None:
        extras = game.result_extras(table.dealt.scene(None))
        result = Result(result.winners, {**result.details, **extras})
    return standings_of(result, len(table.players))
