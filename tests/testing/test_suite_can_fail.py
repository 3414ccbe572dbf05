"""Each of the suite's checks catches a game that was broken on purpose."""

import itertools
from dataclasses import dataclass, field, replace

import pytest

from longtable.engine import Answers, Auto, Content, Memo, Refusal, offer, one, some
from longtable.table.state import Rules
from longtable.testing.checks.suite import check_game
from longtable.testing.fault import Fault
from tests.support.wager import Bid, Call, State, Wager, worth

BROKEN = {}


def broken(kind, evidence):
    def register(part):
        game = type(part.__name__, (Wager,), {"bid": part(), "__module__": __name__})
        BROKEN[part.__name__] = (game if issubclass(part, Bid) else part, kind, evidence)
        return part

    return register


@broken("leak", "/game/top")
class ShowsTheDeck(Wager):
    def public_view(self, scene):
        return {"top": worth(scene.state.deck.cards[0])}


@broken("leak", "/you/game/best")
class ShowsARivalsStrength(Wager):
    def seat_view(self, scene, seat):
        return {"best": max(map(worth, scene.state.hands[seat - 1]), default=0)}


@broken("leak", "/you/details/best, from seat_details")
class DetailsARivalsStrength(Wager):
    seat_details = ShowsARivalsStrength.seat_view


@broken("leak", "/you/details/next, from seat_details")
class DetailsTheNextCard(Wager):
    def seat_details(self, scene, seat):
        return {"next": scene.state.deck.cards[0]}


@broken("leak", "/you/game/best, from seat_view")
class CoversALeakWithDetails(ShowsARivalsStrength):
    def seat_details(self, scene, seat):
        return {"best": 0}


@broken("view", "/you/details, from seat_details")
class ForgetsToReturnDetails(Wager):
    def seat_details(self, scene, seat):
        pass


@broken("patch", "/you/details/held/count, from seat_details")
class ReusesItsDetails(Wager):
    def seat_details(self, scene, seat):
        kept = vars(self).setdefault(f"details_{seat}", {})
        kept["count"] = len(scene.state.hands[seat])
        return {"held": kept}


@dataclass(frozen=True)
class StateWithMemo(State):
    memo: Memo = field(default_factory=Memo)


@broken("patch", "The basis of a memo.keep must hold")
class KeepsOnTooSmallABasis(Wager):
    def start(self, setup, flow):
        return StateWithMemo(**vars(super().start(setup, flow)))

    def public_view(self, scene):
        return {"scores": scene.state.memo.keep("scores", None, lambda: scene.state.scores)}


@broken("leak", "/game/die")
class ShowsTheDie(Wager):
    def public_view(self, scene):
        return {"die": scene.state.die.value}


@broken("leak", "hidden card coin.")
class ShowsAnUndeclaredHand(Wager):
    def public_view(self, scene):
        return {"hands": [f"coin.{seat}" for seat in range(len(scene.state.hands))]}

    def seat_view(self, scene, seat):
        return {"hand": [f"coin.{seat}"]}


@broken("leak", "/you/offers")
class OffersOnlyWinningBids(Bid):
    def offers(self, state, seat):
        rival = max(map(worth, state.hands[seat - 1]))
        winning = [card for card in state.hands[seat] if worth(card) > rival]
        return [offer("bid", "Bid", {"card": one(winning or state.hands[seat])})]


@broken("leak", "hidden card card.")
class CopiesACardIntoTheOpen(Bid):
    def resolve(self, state, moves, flow):
        return replace(super().resolve(state, moves, flow), note=state.deck.cards[0])


@broken("leak", "the news “Next is")
class GossipsAboutTheDeck(Bid):
    def resolve(self, state, moves, flow):
        flow.tell("gossip", f"Next is a {worth(state.deck.cards[0])}.")
        return super().resolve(state, moves, flow)


@broken("leak", "the news “Seat 1 chose")
class ReadsOutABallot(Bid):
    def offers(self, state, seat):
        return [offer("bid", "Bid", {"side": one(["heads", "tails"])})]

    def resolve(self, state, moves, flow):
        flow.tell("ballot", f"Seat 1 chose {moves[1].text('side')}.")
        tops = {s: replace(m, fields={"card": state.hands[s].cards[0]}) for s, m in moves.items()}
        return super().resolve(state, tops, flow)


@broken("leak", "the refusal of")
class RefusesTooHelpfully(Bid):
    def why_not(self, state, seat, action):
        return "That card is in the deck." if action.get("card") in state.deck else None


@broken("stall", "offers it nothing")
class RunsOutOfOffers(Bid):
    def offers(self, state, seat):
        return super().offers(state, seat) if len(state.hands[seat]) > 3 else []


@broken("stall", "ran out of steps")
class ForgetsWhatComesNext(Bid):
    def resolve(self, state, moves, flow):
        return state


@broken("stall", "does not end")
class NeverEnds(Bid):
    def resolve(self, state, moves, flow):
        flow.then(self)
        return state


@dataclass(frozen=True)
class Spin(Auto):
    def run(self, state, flow):
        flow.then(self)
        return state


@broken("stall", "without asking anyone")
class SpinsForEver(Bid):
    def call(self):
        return Spin()


@broken("offer", "cannot be filled in")
class WantsThreeCardsOfTwo(Bid):
    def offers(self, state, seat):
        return [offer("bid", "Bid", {"cards": some(state.hands[seat].cards[:2], 3, 3)})]


@broken("offer", "share a type")
class OffersTheSameTwice(Bid):
    def offers(self, state, seat):
        return 2 * super().offers(state, seat)


@broken("offer", "was refused")
class RefusesWhatItOffered(Bid):
    def resolve(self, state, moves, flow):
        raise Refusal("no", "Not that one.")


@broken("refusal", "raised")
class TrustsARefusedAction(Bid):
    def why_not(self, state, seat, action):
        return f"You do not hold a {worth(action['card'])}."


@broken("crash", "ZeroDivisionError")
class Raises(Bid):
    def resolve(self, state, moves, flow):
        return 1 / 0


@broken("crash", "cannot hold a set")
class KeepsASet(Wager):
    def start(self, setup, flow):
        return replace(super().start(setup, flow), note={"a", "b"})

    def public_view(self, scene):
        return {}


@broken("view", "/game/bid")
class PutsStateInAView(Wager):
    def public_view(self, scene):
        return {"bid": scene.step}


CLOCK = itertools.count()


@broken("nondeterminism", "the same move gave another result")
class ReadsAClock(Bid):
    def resolve(self, state, moves, flow):
        return replace(super().resolve(state, moves, flow), note=next(CLOCK))


@broken("nondeterminism", "the same seed gave another deal")
class DealsByTheClock(Wager):
    def start(self, setup, flow):
        return replace(super().start(setup, flow), note=next(CLOCK))


@broken("nondeterminism", "changed the state it began from")
class EditsStateInPlace(Bid):
    def resolve(self, state, moves, flow):
        note = state.note or {"rounds": 0}
        note["rounds"] += 1
        return replace(super().resolve(state, moves, flow), note=note)


@broken("patch", "/game/scores")
class ReusesItsView(Wager):
    def __init__(self):
        self.view = {}

    def public_view(self, scene):
        self.view["scores"] = scene.state.scores
        return self.view


@broken("invariant", "40 cards")
class LosesCards(Bid):
    def resolve(self, state, moves, flow):
        return replace(super().resolve(state, moves, flow), spent=state.spent)


@broken("invariant", "in 2 places")
class CopiesACard(Bid):
    def resolve(self, state, moves, flow):
        deck = state.deck.holding((state.deck.cards[1], *state.deck.cards[1:]))
        return replace(super().resolve(state, moves, flow), deck=deck)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_is_caught(name):
    game, kind, evidence = BROKEN[name]
    with pytest.raises(Fault) as caught:
        check_game(Rules(game(), Content()), 3, "seed", most_moves=200)
    assert caught.value.kind == kind, caught.value
    assert evidence in str(caught.value)
    assert 'with 3 seats, seed "seed"' in str(caught.value)


class AnnouncesSealedChoices(ReadsOutABallot):
    answers = Answers.SEALED


@dataclass(frozen=True)
class ShowingCall(Call):
    def answer(self, state, move, flow):
        flow.show(state.deck.cards[0], state.die)
        flow.tell("shown", f"The die was {state.die.value}.", card=state.deck.cards[0])
        return super().answer(state, move, flow)


class DeclaresWhatItShows(Bid):
    def call(self):
        return ShowingCall(0, self)


@pytest.mark.parametrize("bid", [Bid(), AnnouncesSealedChoices(), DeclaresWhatItShows()], ids=repr)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_sound_game_passes(bid, seats):
    game = Wager()
    game.bid = bid
    match = check_game(Rules(game, Content()), seats, "seed")
    assert match.moves == 8 * (seats + 1)
