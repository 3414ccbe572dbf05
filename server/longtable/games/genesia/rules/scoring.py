"""Points: at the end of an age, and at the end of the game."""

from typing_extensions import TypedDict

from longtable.games.genesia.content.cards import Objective
from longtable.games.genesia.content.powers import Award, Prestige
from longtable.games.genesia.rules.counting import award_points, lands_in, times_met
from longtable.games.genesia.state import State

ABROAD_BONUS = 2


class Score(TypedDict):
    """`cards`, `inventions` and `war` are the progress points. `total` is the sum of the rest."""

    cards: int
    inventions: int
    war: int
    regions: int
    abroad: int
    objective: int
    """0 until the game is over, since it is secret."""
    total: int


def awarded(state: State, people: int, verb: type[Award]) -> int:
    return sum([award_points(state, people, power) for power in state.powers(people, verb)])


def is_met(state: State, people: int, objective: Objective) -> bool:
    return all(times_met(state, people, goal) for goal in objective.goals)


def score(state: State, people: int) -> Score:
    own, map, lands = state.peoples[people], state.map, state.lands(people)
    regions = sum([map.regions[region].value for region in lands])
    for power in state.powers(people, Prestige):
        regions += power.points * len(lands_in(state, people, power.zone))
    abroad = ABROAD_BONUS * len(lands & map.zones[people]["abroad"])
    objective = 0
    if state.is_over:
        kept = state.content.objectives[own.objectives.cards[0]]
        objective = kept.points if is_met(state, people, kept) else 0
    return {
        "cards": own.card_points,
        "inventions": own.invention_points,
        "war": own.war_points,
        "regions": regions,
        "abroad": abroad,
        "objective": objective,
        "total": own.progress + regions + abroad + objective,
    }


def standing(state: State, people: int) -> tuple[int, int, int]:
    """What decides the winner: points, then coins, then regions."""
    return score(state, people)["total"], state.peoples[people].coins, len(state.lands(people))


def places(state: State) -> list[int]:
    """Each people's place, from 1. Those who tie on everything share one."""
    standings = [standing(state, people) for people in range(len(state.peoples))]
    return [1 + sum(other > own for other in standings) for own in standings]


def solo_score(state: State) -> int:
    return min(score(state, people)["total"] for people in state.order)


def solo_rank(state: State) -> str:
    points = solo_score(state)
    return [rank.name for rank in state.content.ranks if rank.least <= points][-1]
