"""One people's best moves, from the values of cards, regions and attacks in final points."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from longtable.engine import Action, Chance
from longtable.games.genesia.bot import planning
from longtable.games.genesia.bot.card_values import card_value, objective_value
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.rules import hand, travel
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.state import State
from longtable.games.genesia.view.public import Asking, FrontView
from longtable.games.genesia.view.seat import battles

_NOISE = 3
"""The most points that are added at random to a choice, so that bots do not all play alike."""
_OTHER_MOVES, _OTHER_ATTACKS = 3, 3


class Policy:
    """One decision. It reads only what the people may know of `state`."""

    def __init__(self, state: State, people: int, chance: Chance | None = None) -> None:
        """With a `chance`, close choices of cards and objectives vary."""
        self._state, self._people, self._chance = state, people, chance
        self._content, self._own = state.content, state.peoples[people]
        objective = self._content.objectives[self._own.objectives.cards[0]]
        self._evaluation = Evaluation(state, people, objective)

    def moves(self, asking: Asking, front: FrontView | None) -> Iterator[Action]:
        """The bot's own move, and then a few others for a search to try. Some may repeat."""
        evaluation, own = self._evaluation, self._own
        match asking:
            case "keep":
                dealt = self._content.objectives
                worth = {id: objective_value(evaluation, dealt[id]) for id in own.objectives}
                yield from (_do("keep", objective=id) for id in self._best_first(worth))
            case "pick":
                worth = {id: card_value(evaluation, self._content.cards[id])[0] for id in own.pack}
                yield from (_do("pick", card=id) for id in self._best_first(worth)[:4])
            case "grow" | "last_cards":
                # Recruiting waits for expansion, when more of the rivals' plans are known.
                yield self._play() or _do("pass")
                yield from self._other_plays()
                yield _do("pass")
            case "expand":
                expansions = self._expansions()
                yield self._play() or next(expansions)
                yield from expansions
                yield from self._other_plays()
            case "prepare":
                waiting = any(self._content.cards[id].phase == "attack" for id in own.hand)
                done = _do("pass" if waiting else "stand_down")
                yield self._play() or done
                yield from self._other_plays()
                yield done
            case "war_or_peace":
                gain = planning.attacks(evaluation, battles(self._state, self._people))[0][0]
                yield from map(_do, ("war", "peace") if gain > 0 else ("peace", "war"))
            case "attack":
                ranked = planning.attacks(evaluation, battles(self._state, self._people))
                for _, origin, to, clans in ranked[: 1 + _OTHER_ATTACKS]:
                    yield _do("attack", **{"from": origin}, to=to, clans=clans)
            case "siege":
                yield _do("capture")
            case "advance":
                assert front is not None
                survivors = own.clans[front["origin"]]
                best = planning.best_advance(
                    evaluation, front["origin"], front["target"], survivors
                )
                for clans in (best[1], survivors, survivors - 1, 1):
                    yield _do("advance", clans=clans)
            case "found":
                sites = cities.sites(self._state, self._people)
                sites.sort(key=evaluation.land, reverse=True)
                yield _do("found", regions=sites[: own.spare_cities])
            case _:
                # Only when it takes over from a person who was plotting a path.
                yield _do("cancel")

    def _best_first(self, worth: dict[str, float]) -> list[str]:
        if chance := self._chance:
            worth = {id: points + chance.below(100) / 100 * _NOISE for id, points in worth.items()}
        return sorted(worth, key=lambda id: -worth[id])

    @cached_property
    def _card_values(self) -> dict[str, tuple[float, str]]:
        """The value and the best region of each card in hand whose phase has not gone by."""
        phases = ("growth", "expansion", "attack", "end")
        to_come = phases[phases.index(self._state.phase) :]
        cards = (self._content.cards[id] for id in self._own.hand)
        return {
            card.id: card_value(self._evaluation, card) for card in cards if card.phase in to_come
        }

    @cached_property
    def _spare_cards(self) -> list[str]:
        """The cards in hand that are worth more discarded than played."""
        return [id for id in self._own.hand if self._card_values.get(id, (0, ""))[0] <= 0]

    def _due_cards(self) -> list[str]:
        """The cards in hand that belong to this phase, best first."""
        due = [id for id in self._own.hand if self._content.cards[id].phase == self._state.phase]
        return sorted(due, key=lambda id: -self._card_values[id][0])

    def _playing(self, id: str) -> Action | None:
        if hand.obstacle(self._state, self._people, self._content.cards[id]):
            return None
        region = self._card_values[id][1]
        return _do("play", card=id, **({"region": region} if region else {}))

    def _play(self) -> Action | None:
        for id in self._due_cards():
            if self._card_values[id][0] <= 0:
                break
            if action := self._playing(id):
                return action
            if self._own.coins < self._content.cards[id].cost and self._spare_cards:
                return _do("discard", card=self._spare_cards[0])
        return None

    def _other_plays(self) -> Iterator[Action]:
        """Playing each card that is due, whatever it seems to be worth, or selling the best."""
        due = self._due_cards()
        yield from filter(None, map(self._playing, due))
        if due and self._card_values[due[0]][0] > 0:
            yield _do("discard", card=due[0])

    def _expansions(self) -> Iterator[Action]:
        """The first step of each of the best plans, and passing."""
        state, own, cards, spare = self._state, self._own, self._content.cards, self._spare_cards
        kept = [cards[id] for id in own.hand if id not in spare]
        reserve = sum(card.cost for card in kept if card.phase in ("attack", "end"))
        from_discards = len(spare) * hand.discard_coins(state, self._people)
        budget = max(own.coins + from_discards - reserve - self._savings(), 0)
        plans = planning.moves(self._evaluation, budget, travel.roads_for(state, self._people))
        if not plans or plans[0].earns <= planning.poorest_return(state):
            yield _do("pass")
        steps: list[Action] = []
        for plan in plans:
            if plan.price > own.coins:
                step = _do("discard", card=spare[0])
            elif plan.recruits:
                step = _do("recruit", region=plan.origin, clans=plan.recruits)
            else:
                step = _do("move", **{"from": plan.origin}, to=plan.to, clans=plan.clans)
            if step not in steps:
                steps.append(step)
                yield step
            if len(steps) > _OTHER_MOVES:
                break
        if plans and plans[0].earns <= 2 * planning.poorest_return(state):
            yield _do("pass")

    def _savings(self) -> int:
        """The coins to keep, in the last age, for an objective that counts them."""
        if self._state.age < self._state.ages:
            return 0
        return sum(goal.every for goal in self._evaluation.objective.goals if goal.count == "coins")


def _do(type: str, **values: Any) -> Action:
    return {"type": type, **values}
