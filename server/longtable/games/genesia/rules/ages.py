"""The order of play: set-up, three ages of four phases each, and the final score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    Auto,
    Flow,
    Move,
    MoveRule,
    Pile,
    Setup,
    and_list,
    joined,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.cards import CardPhase
from longtable.games.genesia.content.maps import peoples_at
from longtable.games.genesia.content.pack import OBJECTIVES_DEALT, GenesiaContent
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Income, Invent, Score
from longtable.games.genesia.rules import hand, scoring
from longtable.games.genesia.rules.counting import scaled_amount
from longtable.games.genesia.rules.phases.cities import FoundCities
from longtable.games.genesia.rules.phases.draft import Deal, KeepObjective, batches
from longtable.games.genesia.rules.phases.expansion import Expand
from longtable.games.genesia.rules.phases.growth import Grow
from longtable.games.genesia.rules.phases.war import OpenRound
from longtable.games.genesia.rules.turn import OnlyCardsTurn, PeopleMove, PlayCard
from longtable.games.genesia.state import LAST_AGE, People, State, card_kind

INCOME = 15

_DAWNS = (
    say("The ancient age begins."),
    say("The medieval age begins."),
    say("The modern age begins."),
)
_OPENINGS: dict[CardPhase, str] = {
    "growth": say("Growth begins."),
    "expansion": say("Expansion begins."),
    "attack": say("The attack phase begins."),
    "end": say("The age draws to its end."),
}


def set_up(setup: Setup[GenesiaContent], flow: Flow) -> State:
    content, seats = setup.content, setup.seats
    spare = Pile("objective", content.objective_deck(seats)).shuffled(flow.chance)
    peoples = []
    for people in range(peoples_at(seats)):
        dealt, spare = spare.take(OBJECTIVES_DEALT)
        seen_by = (people % seats,)
        empty = Pile(card_kind(1), (), seen_by)
        peoples.append(People(empty, empty, Pile("objective", dealt, seen_by)))
    state = State(
        content=content,
        seats=seats,
        peoples=tuple(peoples),
        order=flow.chance.shuffled(range(len(peoples))),
        stocks=tuple(
            Pile(card_kind(age), content.deck(age, seats)) for age in range(1, LAST_AGE + 1)
        ),
        spare_objectives=spare,
        ages=setup.options.get("ages", LAST_AGE),
    )
    flow.then(*(KeepObjective(batch) for batch in batches(state)), OpenAge(1))
    return state


def income(state: State, people: int) -> int:
    return INCOME + sum(
        scaled_amount(state, people, p, p.coins) for p in state.powers(people, Income)
    )


@dataclass(frozen=True)
class OpenAge(Auto[State]):
    age: int

    def run(self, state: State, flow: Flow) -> State:
        order = tuple(sorted(state.order, key=lambda p: -state.peoples[p].progress))
        state = replace(state, age=self.age, order=order)
        coins = [income(state, people) for people in range(len(order))]
        first = say("{name} goes first.", name=state.name(order[0], flow))
        flow.tell(
            "age",
            joined([_DAWNS[self.age - 1], first]),
            age=self.age,
            order=order,
            coins=coins,
        )
        for people, gained in enumerate(coins):
            state = state.with_coins(people, gained)
        phases = (phase for phase in _OPENINGS if phase != "attack" or not state.solo)
        flow.then(Deal(), *(OpenPhase(phase) for phase in phases), CloseAge())
        return state


@dataclass(frozen=True)
class OpenPhase(Auto[State]):
    phase: CardPhase

    def run(self, state: State, flow: Flow) -> State:
        flow.tell("phase", _OPENINGS[self.phase], phase=self.phase)
        turns = [(state.seat_of(people), people) for people in state.order]
        match self.phase:
            case "growth":
                flow.then(*(Grow(*turn) for turn in turns))
            case "expansion":
                flow.then(*(Expand(*turn) for turn in turns))
            case "attack":
                flow.then(OpenRound())
            case "end":
                flow.then(*(FoundCities(people) for people in state.order), CallLastCards())
        return replace(state, phase=self.phase, round=0, at_war=(), stood_down=())


@dataclass(frozen=True)
class CallLastCards(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        for people in state.order:
            if state.peoples[people].hand:
                flow.then(LastCards(state.seat_of(people), people))
        return state


@dataclass(frozen=True)
class LastCards(OnlyCardsTurn):
    """End-of-age cards. Whatever is left in hand afterwards becomes coins."""

    def moves(self) -> Sequence[MoveRule[State]]:
        return [PlayCard(self), DiscardRest(self)]


class DiscardRest(PeopleMove[LastCards]):
    type = "pass"
    label = say("Discard the rest")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return hand.discard(state, self.people, state.peoples[self.people].hand, flow)


@dataclass(frozen=True)
class CloseAge(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        for people in state.order:
            own = state.peoples[people]
            cards, inventions = (scoring.awarded(state, people, verb) for verb in (Score, Invent))
            flow.tell(
                "progress",
                say(
                    "{name} scores {points} for this age.",
                    name=state.name(people, flow),
                    points=amounts.progress(cards + inventions),
                ),
                people=people,
                age=state.age,
                cards=cards,
                inventions=inventions,
            )
            state = state.with_people(
                people,
                card_points=own.card_points + cards,
                invention_points=own.invention_points + inventions,
            )
        flow.then(FinalScore() if state.age == state.ages else OpenAge(state.age + 1))
        return state


@dataclass(frozen=True)
class FinalScore(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        peoples = tuple(replace(p, objectives=p.objectives.face_up()) for p in state.peoples)
        state = replace(state, peoples=peoples, phase="over")
        if state.solo:
            points, rank = scoring.solo_score(state), scoring.solo_rank(state)
            text = say(
                "The lower of your two totals is {points}. Your rank: {rank}.",
                points=points,
                rank=rank,
            )
            flow.tell("final", text, winners=[0])
            flow.finish([0], scores=[points], rank=rank)
            return state
        totals = [scoring.score(state, people)["total"] for people in range(state.seats)]
        winners = [people for people, place in enumerate(scoring.places(state)) if place == 1]
        text = say(
            "{names} {count, plural, one {wins} other {share the win}} with {points}.",
            names=and_list(map(flow.name, winners)),
            count=len(winners),
            points=amounts.points(max(totals)),
        )
        flow.tell("final", text, winners=winners)
        flow.finish(winners, scores=totals)
        return state
