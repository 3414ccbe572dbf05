"""Relay: the benchmark game. It has no strategy, and unless its table says so it never ends.

Its board and hands are of a realistic size, and it is written as any author would write it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from longtable.engine import (
    Flow,
    Game,
    Move,
    Offer,
    Pile,
    Scene,
    Setting,
    Setup,
    Turn,
    number,
    offer,
)

SEATS, HAND, CARDS, REGIONS = 4, 6, 60, 48


@dataclass(frozen=True)
class State:
    regions: dict[str, dict[str, Any]]
    players: tuple[dict[str, int], ...]
    hands: tuple[Pile, ...]
    deck: Pile
    last_move: int
    moves: int = 0


@dataclass(frozen=True)
class March(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("march", "March", {"slot": number(0, HAND - 1)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        regions, players, hands = dict(state.regions), list(state.players), list(state.hands)
        for offset, change in ((0, -1), (7, 1)):
            name = f"r{(state.moves + offset) % REGIONS}"
            regions[name] = {**regions[name], "clans": regions[name]["clans"] + change}
        player = players[self.seat]
        players[self.seat] = {"coins": player["coins"] + 1, "score": player["score"] + 2}
        cards, slot = list(hands[self.seat]), move.number("slot")
        (cards[slot],), deck = state.deck.plus(cards[slot]).take(1)
        hands[self.seat] = hands[self.seat].holding(cards)
        flow.then(March((self.seat + 1) % SEATS))
        if state.moves + 1 == state.last_move:
            flow.finish([self.seat])
        return State(regions, tuple(players), tuple(hands), deck, state.last_move, state.moves + 1)


class Relay(Game[State]):
    id = "relay"
    title = "Relay"
    min_seats = max_seats = SEATS
    settings: ClassVar[Mapping[str, Setting]] = {
        "moves": Setting("Length", {0: "Endless", 5_000: "Long", 50_000: "Very long"}, default=0)
    }

    def start(self, setup: Setup, flow: Flow) -> State:
        deck = Pile("card", tuple(f"c{card}" for card in range(CARDS)))
        hands = []
        for seat in range(SEATS):
            cards, deck = deck.take(HAND)
            hands.append(Pile("card", cards, seen_by=(seat,)))
        regions = {
            f"r{i}": {"owner": i % SEATS, "clans": 5, "city": i % 3 == 0, "value": 1 + i % 15}
            for i in range(REGIONS)
        }
        flow.then(March(0))
        players = ({"coins": 15, "score": 0},) * SEATS
        return State(regions, players, tuple(hands), deck, setup.options["moves"])

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        return {"regions": scene.state.regions, "players": scene.state.players}

    def seat_view(self, scene: Scene[State], seat: int) -> dict[str, Any]:
        return {"hand": scene.state.hands[seat].cards}
