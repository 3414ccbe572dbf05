"""Statistics over simulated games. No figure depends on the order of the games."""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import NormalDist, mean, stdev
from typing import Any

from longtable.engine.results import Standings

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class GameSummary:
    """How one game went."""

    moves: int = 0
    winners: tuple[int, ...] = ()
    cards: frozenset[str] = frozenset()
    """Every card that was in it."""
    uses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How many of each seat's moves named each card."""
    failure: str | None = None
    standings: Standings | None = None


class Stats:
    def __init__(self, seats: int) -> None:
        self.games = 0
        self.draws = 0
        self.losses = 0
        """Games that all the seats lost together."""
        self.wins = [0] * seats
        """A shared win counts for each seat that shares it."""
        self.first_failure: str | None = None
        self._lengths: Counter[int] = Counter()
        self._scores: list[Counter[float]] = [Counter() for _ in range(seats)]
        self._team_games: Counter[str] = Counter()
        self._team_wins: Counter[str] = Counter()
        self._cards: set[str] = set()
        self._uses: Counter[str] = Counter()
        self._users: Counter[str] = Counter()
        self._winning_users: Counter[str] = Counter()

    @property
    def finished(self) -> int:
        return self._lengths.total()

    def add(self, summary: GameSummary) -> None:
        self.games += 1
        if summary.failure:
            self.first_failure = self.first_failure or summary.failure
            return
        self._lengths[summary.moves] += 1
        ranked = summary.standings
        if not summary.winners:
            is_loss = ranked is not None and ranked["kind"] in ("cooperative", "solo")
            self.losses += is_loss
            self.draws += not is_loss
        for team in ranked["teams"] if ranked else ():
            if (score := team["score"]) is not None:
                for seat in team["seats"]:
                    self._scores[seat][score] += 1
            if name := team["name"]:
                self._team_games[name] += 1
                self._team_wins[name] += team["won"]
        for seat in set(summary.winners):
            self.wins[seat] += 1
        self._cards |= summary.cards
        for (card, seat), times in summary.uses.items():
            self._uses[card] += times
            self._users[card] += 1
            self._winning_users[card] += seat in summary.winners

    def figures(self) -> dict[str, Any]:
        moves = sum(length * games for length, games in self._lengths.items())
        return {
            "games": self.games,
            "finished": self.finished,
            "wins": self.wins,
            "draws": self.draws,
            "mean_moves": round(moves / self.finished, 2) if self.finished else 0.0,
            "losses": self.losses,
            "scores": [_score_figures(scores) for scores in self._scores],
            "teams": {
                name: {
                    "games": games,
                    "wins": self._team_wins[name],
                    "win_rate": rate(self._team_wins[name], games),
                }
                for name, games in sorted(self._team_games.items())
            },
            "win_rates": [rate(wins, self.finished) for wins in self.wins],
            "moves": self._spread(),
            "cards": {
                card: {
                    "uses": self._uses[card],
                    "users": self._users[card],
                    "win_rate": rate(self._winning_users[card], self._users[card]),
                }
                for card in sorted(self._cards)
            },
        }

    def _spread(self) -> dict[str, int] | None:
        if not (lengths := sorted(self._lengths.elements())):
            return None
        percents = {"min": 0, "p10": 10, "median": 50, "p90": 90, "max": 100}
        ranks = {name: max(1, math.ceil(p * len(lengths) / 100)) for name, p in percents.items()}
        return {name: lengths[rank - 1] for name, rank in ranks.items()}


def _score_figures(counts: Counter[float]) -> dict[str, float] | None:
    """The mean with its 95% interval by the normal approximation, and the extremes."""
    if not (scores := sorted(counts.elements())):
        return None
    middle = mean(scores)
    half = _Z * stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else 0
    values = {"mean": middle, "low": middle - half, "high": middle + half}
    return {name: round(value, 2) for name, value in values.items()} | {
        "min": scores[0],
        "max": scores[-1],
    }


def rate(successes: int, tries: int) -> dict[str, float] | None:
    """The rate with Wilson's 95% interval, which is sound near 0 and 1 and for few tries."""
    if not tries:
        return None
    middle = (successes + _Z**2 / 2) / (tries + _Z**2)
    half = _Z * math.sqrt(successes * (tries - successes) / tries + _Z**2 / 4) / (tries + _Z**2)
    values = {"rate": successes / tries, "low": max(0.0, middle - half), "high": middle + half}
    return {name: round(value, 4) for name, value in values.items()}
