from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from longtable import engine
from longtable.engine import Flow, Move, Offer, Pile, Scene, Setup, counted, offer, one

DECK = [f"{suit}.{rank}" for suit in ("sun", "moon", "star", "wave") for rank in range(1, 10)]


def rank(card: str) -> int:
    return int(card.partition(".")[2])


@dataclass(frozen=True)
class State:
    hands: tuple[Pile, ...]  # A Pile says who sees it, so `longtable check` can find leaks.
    undealt: Pile  # Without it, a bot could tell which cards the others must hold.
    scores: tuple[int, ...]
    prize: int = 0
    played: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roll(engine.Auto[State]):
    """Runs by itself: ends the game, or rolls for the next prize."""

    def run(self, state: State, flow: Flow) -> State:
        if not state.hands[0]:
            best = max(state.scores)
            flow.finish(seat for seat, score in enumerate(state.scores) if score == best)
            return replace(state, prize=0)
        flow.then(Bid(), Roll())
        return replace(state, prize=flow.chance.between(1, 6))


@dataclass(frozen=True)
class Bid(engine.Together[State]):
    """Asks everyone at once. The engine keeps each answer sealed until the last is in."""

    answers = engine.Answers.SEALED

    def seats(self, state: State) -> range:
        return range(len(state.hands))

    def offers(self, state: State, seat: int) -> list[Offer]:
        return [offer("bid", "Bid a card", {"card": one(state.hands[seat])})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        played = tuple(move.text("card") for move in moves.values())
        ranks = [rank(card) for card in played]
        scores = list(state.scores)
        if alone := [value for value in ranks if ranks.count(value) == 1]:
            winner = ranks.index(max(alone))
            scores[winner] += state.prize
            flow.tell("won", f"{flow.name(winner)} wins {counted(state.prize, 'point')}.")
        else:
            flow.tell("tied", "The bids cancel out, and nobody scores.")
        hands = tuple(hand.without(card) for hand, card in zip(state.hands, played, strict=True))
        return State(hands, state.undealt, tuple(scores), played=played)


class MyGame(engine.Game[State]):
    """Each round a die sets the prize, and everyone secretly bids one card for it.

    Equal bids cancel out, and the highest one left takes the prize. Most points wins.
    """

    id = "my-game"
    title = "My Game"
    summary = "Bid in secret for a prize that the die sets."
    min_seats, max_seats = 2, 5

    def start(self, setup: Setup, flow: Flow) -> State:
        deck = flow.chance.shuffled(DECK)
        hands = [Pile("card", deck[5 * seat :][:5], seen_by=(seat,)) for seat in range(setup.seats)]
        undealt = Pile("card", deck[5 * setup.seats :])
        flow.then(Roll())
        return State(tuple(hands), undealt, scores=(0,) * setup.seats)

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        state = scene.state
        seats = [{"last_bid": card} for card in state.played]
        return {"prize_die": state.prize or None, "scores": state.scores, "seats": seats}

    def seat_view(self, scene: Scene[State], seat: int) -> dict[str, Any]:
        bid = scene.answers.get(seat)
        hand = sorted(scene.state.hands[seat], key=rank)
        return {"hand": hand, "chosen": bid.text("card") if bid else None}
