"""Games between `normal` bots with one known blunder, for a review to find."""

from copy import copy
from dataclasses import replace

from longtable.engine import Action, Chance
from longtable.engine.position import reshuffle
from longtable.table.state import Rules
from longtable.testing.simulation import Match


def with_blunder(rules: Rules, seed: str) -> tuple[Match, int]:
    """A game in which one move is thrown away where that loses the game, and its `seq`."""
    blunder = _BLUNDERS[rules.game.id]
    for attempt in range(20):
        match, planted = Match(rules, 2, f"{seed}/{attempt}"), 0
        while match.table.status == "playing":
            seat, action = match.choose(["normal"] * 2)
            worse = None if planted else blunder(match, seat, action)
            if worse and _turns_wins_into_losses(match, seat, action, worse):
                action, planted = worse, match.table.seq + 1
            match.play(seat, action)
        if planted:
            return match, planted
    raise RuntimeError("no game had a place for the blunder")


def _turns_wins_into_losses(match: Match, seat: int, action: Action, worse: Action) -> bool:
    """Shown without the search: by playing the game out after each move, under three shuffles."""

    def wins(first: Action, shuffle: str) -> bool:
        other = copy(match)
        other.log, other.chance = [], Chance(shuffle)
        other.table = replace(match.table, position=reshuffle(match.position, shuffle))
        other.play(seat, first)
        result = other.finish(["normal"] * 2).table.result
        return result is not None and seat in result.winners

    return all(not wins(worse, shuffle) and wins(action, shuffle) for shuffle in "abc")


def _idle_expansion(match: Match, seat: int, action: Action) -> Action | None:
    """In Genesia's last age, a people ends its expansion while it has a good move left."""
    is_expanding = match.state.age == 3 and match.state.phase == "expansion"
    return {"type": "pass"} if is_expanding and action["type"] in ("move", "recruit") else None


def _spared_mastermind(match: Match, seat: int, action: Action) -> Action | None:
    """The Guard ends its turn in the last battle, instead of attacking."""
    could_end = any(offer["type"] == "end_all" for offer in match.position.offers[seat])
    is_attack = seat == 1 and match.state.boss_stage and action["type"] == "attack"
    return {"type": "end_all"} if is_attack and could_end else None


_BLUNDERS = {"genesia": _idle_expansion, "world-eater": _spared_mastermind}
