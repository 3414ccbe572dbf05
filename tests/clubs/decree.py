"""A game whose result its players choose."""

from dataclasses import dataclass

from longtable.engine import Game, Turn, offer, text


@dataclass(frozen=True)
class Declare(Turn):
    def offers(self, state):
        return [offer("declare", "Declare the scores", {"scores": text(20)})]

    def answer(self, state, move, flow):
        scores = [int(score) for score in move.text("scores").split()]
        if len(scores) != state:
            flow.then(Declare((self.seat + 1) % state))
        else:
            flow.finish([s for s in range(state) if scores[s] == max(scores)], scores=scores)
        return state


class Decree(Game):
    """A seat declares everybody's score, or with too few numbers passes the turn."""

    id = "decree"
    title = "Decree"
    min_seats, max_seats = 2, 4

    def start(self, setup, flow):
        flow.then(Declare(0))
        return setup.seats

    def public_view(self, scene):
        return {}
