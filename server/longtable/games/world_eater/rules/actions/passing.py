"""Ending a turn with parts of it unused."""

from dataclasses import replace

from longtable.engine import Flow, Move, MoveRule
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule
from longtable.games.world_eater.state import State


class End(UnitRule):
    type = "end"
    label = say("End turn")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return state.at_stage("done")


class EndAll(MoveRule[State]):
    type = "end_all"
    label = say("End turn for all my units")

    def bar(self, state: State) -> str | None:
        if state.controller != MASTERMIND_SEAT and not state.rulings.group_orders:
            return say("Only the mastermind can end the turn for several units.")
        return None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return replace(state, stage="done", ended_all=(*state.ended_all, move.seat))
