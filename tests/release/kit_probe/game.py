"""A game whose screen does nothing but report what it is given."""

from dataclasses import dataclass

from longtable.engine import Game, Turn, offer


@dataclass(frozen=True)
class Stop(Turn):
    def offers(self, state):
        return [offer("stop", "Stop")]

    def answer(self, state, move, flow):
        flow.finish([self.seat])
        return state


class KitProbe(Game):
    id, title, min_seats, max_seats = "kit-probe", "Kit probe", 1, 1

    def start(self, setup, flow):
        flow.then(Stop(0))
        return 0

    def public_view(self, scene):
        return {"count": scene.state}
