"""How much a search may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

ShouldStop: TypeAlias = Callable[[], bool]


@dataclass(frozen=True, slots=True)
class Budget:
    steps: int
    """Simulated moves. A search finishes its pass over the candidates, so it may run over."""
    should_stop: ShouldStop | None = None
    """Asked before each simulation. Once it says yes, the search answers with what it has."""
    simulations: int | None = None
    """An exact limit on simulations, for comparing with searches that count those."""


class Meter:
    """What one search has spent of its budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.steps = 0
        self.simulations = 0

    @property
    def used(self) -> float:
        """The share of the budget that is spent."""
        limit = self._budget.simulations
        return max(
            self.steps / max(self._budget.steps, 1), self.simulations / limit if limit else 0
        )

    def must_stop(self) -> bool:
        should_stop = self._budget.should_stop
        return self.simulations == self._budget.simulations or bool(should_stop and should_stop())
