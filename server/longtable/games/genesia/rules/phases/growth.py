"""Growth: cards and recruits."""

from collections.abc import Sequence
from dataclasses import dataclass

from longtable.engine import (
    ELSEWHERE,
    Action,
    Fields,
    Flow,
    Move,
    MoveRule,
    Reasons,
    joined,
    one_then,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import CheapRecruits, Outposts
from longtable.games.genesia.rules.card_effects import NO_CLANS_LEFT
from longtable.games.genesia.rules.counting import in_zone, listed_lands_in
from longtable.games.genesia.rules.turn import (
    CLANS_UP_TO,
    STAY_PUT,
    CardTurn,
    PeopleMove,
    PlayCard,
    clans_in,
    region_in,
    why_not_count,
)
from longtable.games.genesia.state import State

RECRUIT_PRICE, CHEAP_RECRUIT_PRICE = 2, 1


def recruit_prices(state: State, people: int) -> dict[str, int]:
    """Where the people may recruit, and what one clan costs there."""
    places = [state.map.homelands[people]]
    if state.age > 1:
        places += state.peoples[people].cities
    for outposts in state.powers(people, Outposts):
        places += listed_lands_in(state, people, outposts.zone)
    prices = dict.fromkeys(places, RECRUIT_PRICE)
    for cheap in state.powers(people, CheapRecruits):
        prices |= {r: CHEAP_RECRUIT_PRICE for r in places if in_zone(state, people, r, cheap.zone)}
    return prices


@dataclass(frozen=True)
class Grow(CardTurn):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [PlayCard(self), Recruit(self), Pass(self)]

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        recruit = {ELSEWHERE: _where_to_recruit(state, self.people)}
        prices = recruit_prices(state, self.people)
        for region, price in prices.items():
            if reason := _why_not_recruit(state, self.people, 1, price):
                recruit[region] = reason
        others = (region for region in state.peoples[self.people].clans if region not in prices)
        stacks = dict.fromkeys(others, joined([STAY_PUT, recruit[ELSEWHERE]]))
        return {**super().region_reasons(state), "open": stacks | recruit, "recruit": recruit}


class Recruit(PeopleMove[Grow]):
    type = "recruit"
    label = say("Recruit clans")

    def choices(self, state: State) -> Fields | None:
        own = state.peoples[self.people]
        spare = own.spare_clans
        places = {
            region: CLANS_UP_TO[most]
            for region, price in recruit_prices(state, self.people).items()
            if (most := min(spare, own.coins // price))
        }
        return {"region": one_then(places)} if places else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, region, clans = self.people, move.text("region"), move.number("clans")
        price = clans * recruit_prices(state, people)[region]
        flow.tell(
            "recruited",
            say(
                "{name} recruits {clans} in {region}.",
                name=state.name(people, flow),
                clans=amounts.clans(clans),
                region=state.map.name(region),
            ),
            people=people,
            region=region,
            clans=clans,
            price=price,
        )
        flow.then(self.turn)
        return state.with_clans(people, {region: clans}, paying=price)

    def why_not(self, state: State, action: Action) -> str | None:
        prices = recruit_prices(state, self.people)
        region, clans = region_in(state, action, "region"), clans_in(action)
        if region is None or region not in prices:
            return _where_to_recruit(state, self.people)
        return _why_not_recruit(state, self.people, clans, prices[region]) or why_not_count(action)


class Pass(PeopleMove[Grow]):
    type = "pass"

    def label_in(self, state: State) -> str:
        return say("End my growth") if state.phase == "growth" else say("End my expansion")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        text = say("{name} passes.", name=state.name(self.people, flow))
        flow.tell("passed", text, people=self.people)
        return state


def _where_to_recruit(state: State, people: int) -> str:
    rule = say("You can recruit only in your homeland or, after the first age, in your cities.")
    return joined([rule, *(power.text for power in state.powers(people, Outposts))])


def _why_not_recruit(state: State, people: int, clans: int, each: int) -> str | None:
    own = state.peoples[people]
    if not own.spare_clans:
        return NO_CLANS_LEFT
    if clans > own.spare_clans:
        return say(
            "You have only {clans} left in your supply.", clans=amounts.clans(own.spare_clans)
        )
    if (price := clans * each) > own.coins:
        return say(
            "Recruiting {clans} costs {coins}, and you have {purse}.",
            clans=amounts.clans(clans),
            coins=amounts.coins(price),
            purse=own.coins,
        )
    return None
