"""A round: the protagonists, the auxiliaries, the mastermind, then his antagonists."""

from dataclasses import dataclass, replace

from longtable.engine import Auto, Flow, tracked
from longtable.games.world_eater.content.limits import SUMMONING_TURNS
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules import boss
from longtable.games.world_eater.rules.ending import finish
from longtable.games.world_eater.rules.turns import BeginTurn
from longtable.games.world_eater.state import State


@tracked
def turn_order(state: State) -> list[str]:
    leading = (*state.protagonists, *state.auxiliaries, state.content.mastermind)
    in_play = state.whereabouts
    return [unit for unit in leading if unit in in_play] + _antagonist_order(state)


def _antagonist_order(state: State) -> list[str]:
    planets = state.whereabouts
    antagonists = (unit for unit in planets if unit in state.content.antagonists)
    # Antagonists on the Guard's planet go first, so that `end_all` can then skip the others.
    return sorted(antagonists, key=lambda unit: planets[unit] != state.guard_planet)


@dataclass(frozen=True)
class BeginRound(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        flow.tell(
            "round", say("Round {round} begins.", round=state.round + 1), round=state.round + 1
        )
        flow.then(*map(BeginTurn, state.protagonists), AuxiliaryTurns())
        flow.then(BeginTurn(state.content.mastermind), AntagonistTurns(), EndRound())
        return replace(
            state,
            round=state.round + 1,
            travel_decided=False,
            travelled=False,
            newcomer=None,
            ended_all=(),
            marches={},
            out_of_time=(),
        )


@dataclass(frozen=True)
class AuxiliaryTurns(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        flow.then(*map(BeginTurn, state.auxiliaries))
        return state


@dataclass(frozen=True)
class AntagonistTurns(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        flow.then(*map(BeginTurn, _antagonist_order(state)))
        return state


@dataclass(frozen=True)
class EndRound(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        if state.summoning == SUMMONING_TURNS:
            finish(state, "summoned", flow)
        elif state.round == boss.last_round(state):
            finish(state, "draw", flow)
        elif state.round == boss.next_artifact_round(state):
            state = boss.draw_artifact(state, flow)
        elif not state.boss_stage:
            state = boss.note_guard_planet(state)
            if cause := boss.cause_of_boss_stage(state):
                state = boss.begin_boss_stage(state, cause, flow)
        flow.then(BeginRound())
        return state
