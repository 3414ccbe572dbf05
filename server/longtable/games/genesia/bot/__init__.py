"""A bot that values cards, regions and attacks in final points, and takes the best for its cost."""

from functools import cached_property
from typing import Any

from longtable.engine import Action, Chance, Sight, fill
from longtable.games.genesia.bot import planning
from longtable.games.genesia.bot.card_values import card_value, objective_value
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.bot.from_view import state_from_view
from longtable.games.genesia.content.pack import GenesiaContent
from longtable.games.genesia.state import LAST_AGE
from longtable.games.genesia.view import PublicView, SeatView

_NOISE = 3
"""The most points that are added at random to a choice, so that bots do not all play alike."""


class Bot:
    """One decision, from one seat's view."""

    def __init__(self, sight: Sight[GenesiaContent], chance: Chance) -> None:
        self._chance = chance
        self._content = sight.content
        self._public: PublicView = sight.public
        self._seat: SeatView = sight.own
        self._offers = {offer["type"]: offer for offer in sight.offers}
        people = self._seat["people"]
        self._own = next(own for own in self._seat["peoples"] if own["people"] == people)
        objective = self._content.objectives[self._own["objectives"][0]["id"]]
        self._evaluation = Evaluation(
            state_from_view(self._content, self._public, self._seat), people, objective
        )

    def decide(self) -> Action:
        evaluation = self._evaluation
        match self._public["asking"]:
            case "keep":
                dealt = (self._content.objectives[each["id"]] for each in self._own["objectives"])
                kept = max(
                    dealt,
                    key=lambda objective: objective_value(evaluation, objective) + self._noise(),
                )
                return self._do("keep", objective=kept.id)
            case "pick":
                pack = (self._content.cards[id] for id in self._own["pack"])
                card = max(pack, key=lambda card: card_value(evaluation, card)[0] + self._noise())
                return self._do("pick", card=card.id)
            case "grow":
                # Recruiting waits for expansion, when more of the rivals' plans are known.
                return self._play() or self._do("pass")
            case "expand":
                return self._play() or self._expand() or self._do("pass")
            case "prepare":
                waiting = any(
                    self._content.cards[id].phase == "attack" for id in self._own["cards"]
                )
                return self._play() or self._do("pass" if waiting else "stand_down")
            case "war_or_peace":
                gain = planning.best_attack(evaluation, self._seat["battles"])[0]
                return self._do("war" if gain > 0 else "peace")
            case "attack":
                _, origin, to, clans = planning.best_attack(evaluation, self._seat["battles"])
                return self._do("attack", **{"from": origin}, to=to, clans=clans)
            case "siege":
                return self._do("capture")
            case "advance":
                return self._advance()
            case "found":
                regions = self._offers["found"]["choose"]["regions"]
                best = sorted(map(str, regions["some"]), key=evaluation.land, reverse=True)
                return self._do("found", regions=best[: regions["max"]])
            case "last_cards":
                return self._play() or self._do("pass")
            case _:
                # Only when it takes over from a person who was plotting a path.
                return self._do("cancel")

    def _do(self, type: str, **values: Any) -> Action:
        return fill(self._offers[type], **values)

    def _noise(self) -> float:
        return self._chance.below(100) / 100 * _NOISE

    @cached_property
    def _card_values(self) -> dict[str, tuple[float, str]]:
        """The value and the best region of each card in hand whose phase has not gone by."""
        phases = ("growth", "expansion", "attack", "end")
        to_come = phases[phases.index(self._evaluation.state.phase) :]
        cards = (self._content.cards[id] for id in self._own["cards"])
        return {
            card.id: card_value(self._evaluation, card) for card in cards if card.phase in to_come
        }

    @cached_property
    def _spare_cards(self) -> list[str]:
        """The cards in hand that are worth more discarded than played."""
        return [id for id in self._own["cards"] if self._card_values.get(id, (0, ""))[0] <= 0]

    def _play(self) -> Action | None:
        state, coins = self._evaluation.state, self._evaluation.own.coins
        cards = [self._content.cards[id] for id in self._own["cards"]]
        due = [card for card in cards if card.phase == state.phase]
        for card in sorted(due, key=lambda card: -self._card_values[card.id][0]):
            gain, region = self._card_values[card.id]
            if gain <= 0:
                break
            if card.id not in self._own["blocked"]:
                return self._do("play", card=card.id, **({"region": region} if region else {}))
            if coins < card.cost and self._spare_cards:
                return self._do("discard", card=self._spare_cards[0])
        return None

    def _expand(self) -> Action | None:
        own, cards, spare = self._evaluation.own, self._content.cards, self._spare_cards
        kept = [cards[id] for id in self._own["cards"] if id not in spare]
        reserve = sum(card.cost for card in kept if card.phase in ("attack", "end"))
        budget = own.coins + len(spare) * self._own["discard_coins"] - reserve - self._savings()
        planned = planning.best_move(self._evaluation, max(budget, 0), self._seat["routes"])
        if planned is None:
            return None
        if planned.price > own.coins:
            return self._do("discard", card=spare[0])
        if planned.recruits:
            return self._do("recruit", region=planned.origin, clans=planned.recruits)
        return self._do("move", **{"from": planned.origin}, to=planned.to, clans=planned.clans)

    def _savings(self) -> int:
        """The coins to keep, in the last age, for an objective that counts them."""
        if self._evaluation.state.age < LAST_AGE:
            return 0
        return sum(goal.every for goal in self._evaluation.objective.goals if goal.count == "coins")

    def _advance(self) -> Action:
        front = self._public["front"]
        assert front is not None
        survivors = self._evaluation.own.clans[front["origin"]]
        _, clans = planning.best_advance(
            self._evaluation, front["origin"], front["target"], survivors
        )
        return self._do("advance", clans=clans)
