"""Each people's chance of winning, from a linear estimate of its final score."""

from longtable.engine import Scene, softmax_chances
from longtable.games.genesia.bot.card_values import hand_value, lasting_value
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.bot.weights import WEIGHTS
from longtable.games.genesia.content.powers import Invent, Score
from longtable.games.genesia.rules import scoring
from longtable.games.genesia.rules.battle import fronts
from longtable.games.genesia.rules.counting import award_points, count
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.rules.phases.expansion import Expand, Plot
from longtable.games.genesia.state import LAST_AGE, State

_PART_OF_AGE = {"expansion": "expansion", "attack": "war", "end": "war"}
_FINAL_MARGIN = 8
"""The points that multiply the odds by e at the end. A search thus plays for a wider margin."""


def win_chances(scene: Scene[State]) -> list[float]:
    state = scene.state
    if state.solo:
        return [1]
    if state.age == state.ages and state.phase in ("end", "over"):
        totals = ([_final_score(state, people)] for people in range(state.seats))
        return softmax_chances([1 / _FINAL_MARGIN], totals)
    stage, rows = features(scene)
    return softmax_chances(WEIGHTS[stage], rows)


def features(scene: Scene[State]) -> tuple[str, list[list[float]]]:
    """The stage of the game, and what is measured of each people. Each stage has its weights."""
    state = scene.state
    # The weights were fitted to whole games, so a shorter one uses those of the last ages.
    age = state.age + LAST_AGE - state.ages
    stage = f"age {age}, {_PART_OF_AGE.get(state.phase, 'opening')}"
    return stage, [_measured(scene, people) for people in range(len(state.peoples))]


def _final_score(state: State, people: int) -> float:
    """With the last war over, only the cards that score at the end are still to be counted."""
    total = scoring.score(state, people)["total"]
    if state.phase == "over":
        return total
    own = state.peoples[people]
    objective = state.content.objectives[own.objectives.cards[0]]
    held = (state.content.cards[id] for id in own.hand)
    awards = (award for card in held if card.phase == "end" for award in card.awards)
    total += sum(award_points(state, people, award) for award in awards)
    return total + _due(state, people) + objective.points * scoring.is_met(state, people, objective)


def _due(state: State, people: int) -> int:
    return scoring.awarded(state, people, Score) + scoring.awarded(state, people, Invent)


def _measured(scene: Scene[State], people: int) -> list[float]:
    """Rough worths in final points. The fitted weights correct them."""
    state, step, own = scene.state, scene.step, scene.state.peoples[people]
    objective = state.content.objectives[own.objectives.cards[0]]
    evaluation = Evaluation(state, people, objective)
    share = min(1, *(count(state, people, goal) / goal.every for goal in objective.goals))
    # In the last war, clans are worth something only while they have somebody to attack.
    is_spent = state.age == state.ages and state.phase == "attack" and not fronts(state, people)
    place = state.order.index(people)
    has_moved = isinstance(step, Expand | Plot) and place < state.order.index(step.people)
    return [
        own.progress + _due(state, people),
        scoring.score(state, people)["total"] - own.progress,
        lasting_value(evaluation),
        hand_value(evaluation),
        objective.points * share**2,
        2 * own.coins,
        0 if is_spent else 2 * sum(own.clans.values()),
        3 * (len(own.cities) + len(cities.sites(state, people))),
        10 * place / (len(state.order) - 1),
        -10 * has_moved,
    ]
