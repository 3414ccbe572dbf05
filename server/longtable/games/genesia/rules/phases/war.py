"""The attack phase: rounds of attack cards and of choosing war or peace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    Action,
    Answers,
    Auto,
    Chance,
    Flow,
    Move,
    MoveRule,
    Offer,
    Together,
    and_list,
    offer,
)
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import battle
from longtable.games.genesia.rules.phases.attacks import Attack
from longtable.games.genesia.rules.turn import (
    DISCARD_IN_TURN,
    OnlyCardsTurn,
    PeopleMove,
    PlayCard,
)
from longtable.games.genesia.state import State


@dataclass(frozen=True)
class OpenRound(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        for people in state.order:
            if state.peoples[people].hand and people not in state.stood_down:
                flow.then(Prepare(people, people))
        flow.then(WarOrPeace())
        return replace(state, round=state.round + 1, at_war=())


@dataclass(frozen=True)
class Prepare(OnlyCardsTurn):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [PlayCard(self), PassRound(self), StandDown(self)]


class PassRound(PeopleMove[Prepare]):
    type = "pass"
    label = say("Done for this round")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return state


class StandDown(PeopleMove[Prepare]):
    type = "stand_down"
    label = say("No more attack cards this age")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return replace(state, stood_down=(*state.stood_down, self.people))


@dataclass(frozen=True)
class WarOrPeace(Together[State]):
    answers = Answers.SEALED

    def seats(self, state: State) -> list[int]:
        return [people for people in state.order if battle.fronts(state, people)]

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        return [offer("war", say("Choose war")), offer("peace", say("Choose peace"))]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        if not moves:
            flow.tell("no_war", say("Nobody is able to attack, so there is peace."))
            return state
        war = tuple(p for p in state.order if p in moves and moves[p].type == "war")
        peace = [people for people in state.order if people not in war]
        if war:
            text = say(
                "{names} {count, plural, one {chooses} other {choose}} war.",
                names=and_list(map(flow.name, war)),
                count=len(war),
            )
            flow.then(*(CallToArms(people) for people in war), OpenRound())
        else:
            text = say("Everyone chooses peace.")
        unable = [people for people in peace if people not in moves]
        flow.tell("war_or_peace", text, round=state.round, war=war, peace=peace, unable=unable)
        return replace(state, at_war=war)

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "peace"}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return (
            DISCARD_IN_TURN
            if action.get("type") == "discard"
            else say("Choose war or peace first.")
        )


@dataclass(frozen=True)
class CallToArms(Auto[State]):
    people: int

    def run(self, state: State, flow: Flow) -> State:
        if battle.fronts(state, self.people):
            flow.then(Attack(self.people, self.people))
        else:
            text = say("{name} has nobody left to attack.", name=flow.name(self.people))
            flow.tell("no_target", text, people=self.people)
        return state
