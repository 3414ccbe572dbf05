"""The boss stage."""

from dataclasses import replace

from longtable.engine import Flow, joined
from longtable.games.world_eater.content import limits
from longtable.games.world_eater.content.grid import MUSTER, THRONE
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.recruiting import beside_the_guard
from longtable.games.world_eater.state import State


def note_guard_planet(state: State) -> State:
    """Record where the Guard ended this round. A second round in a row settles the planet."""
    planet = state.guard_planet
    if planet == state.previous_planet and planet not in state.settled:
        return replace(state, settled=(*state.settled, planet))
    return replace(state, previous_planet=planet)


def cause_of_boss_stage(state: State) -> str | None:
    if not _lacks_artifacts(state):
        mastermind = state.name(state.content.mastermind)
        return say(
            "{mastermind} holds {count} artifacts.",
            mastermind=mastermind,
            count=limits.ARTIFACTS_TO_SUMMON,
        )
    if len(state.settled) == len(state.quest.places):
        return say("The Guard has secured every planet.")
    return say("Time has run out.") if state.round >= state.latest_boss_round else None


def begin_boss_stage(state: State, cause: str, flow: Flow) -> State:
    planet = state.quest.planets[-1]
    grid, before = state.grid(planet), state.units
    leaders = [state.content.mastermind, *(unit.id for unit in state.living)]
    posts = dict(zip(leaders, grid.marked(THRONE) + grid.marked(MUSTER), strict=False))
    in_the_way = [u for u in state.antagonists if u.planet == planet and u.square in posts.values()]
    state = replace(state, guard_planet=planet, boss_began=state.round)
    state = state.without_units(*state.auxiliaries)
    for leader, square in posts.items():
        state = state.with_unit(before[leader], planet=planet, square=square)
    for unit in in_the_way:
        state = state.with_unit(
            unit, square=grid.nearest_free([unit.square], state.occupied(planet))
        )
    for auxiliary in state.auxiliaries:
        state = state.with_unit(beside_the_guard(state, before[auxiliary]))
    squares = {unit.id: unit.square for unit in state.units.values() if unit.planet == planet}
    text = joined([cause, say("The boss stage begins on {planet}.", planet=state.name(planet))])
    flow.tell("boss", text, planet=planet, squares=squares)
    return state


def last_round(state: State) -> int | None:
    """The round at whose end the game is a draw."""
    return None if state.boss_began is None else state.boss_began + state.rulings.boss_rounds


def next_artifact_round(state: State) -> int | None:
    """The round at whose end the mastermind next draws an artifact, which may be this one."""
    if state.boss_began is None or not _lacks_artifacts(state):
        return None
    return state.round + (state.boss_began - state.round) % state.rulings.boss_artifact_every


def draw_artifact(state: State, flow: Flow) -> State:
    unheld, mastermind = state.unheld(tuple(state.content.artifacts)), state.content.mastermind
    if not unheld:
        return state
    artifact = flow.chance.pick(unheld)
    text = say(
        "{mastermind} draws the {artifact} out of the dark.",
        mastermind=state.name(mastermind),
        artifact=state.name(artifact),
    )
    flow.tell("artifact", text, unit=mastermind, card=artifact, planet=None, square=None)
    return state.with_artifacts(mastermind, artifact)


def _lacks_artifacts(state: State) -> bool:
    return len(state.held_by(state.content.mastermind)) < limits.ARTIFACTS_TO_SUMMON
