"""Scribble: a game whose log can be made large quickly, and which has a move that never ends."""

from dataclasses import dataclass

from longtable.engine import Game, Turn, offer, text

LONGEST_PAGE = 100_000


@dataclass(frozen=True)
class Write(Turn):
    def offers(self, state):
        write = offer("write", "Write", {"page": text(LONGEST_PAGE)})
        return [write, offer("stop", "Stop"), offer("ponder", "Ponder for ever")]

    def answer(self, state, move, flow):
        while move.type == "ponder":
            pass
        if move.type == "stop":
            flow.finish([self.seat])
        else:
            flow.then(self)
        return state + 1


class Scribble(Game):
    id, title, min_seats, max_seats = "scribble", "Scribble", 1, 2

    def start(self, setup, flow):
        flow.then(Write(0))
        return 0

    def public_view(self, scene):
        return {"pages": scene.state}

    def seat_view(self, scene, seat):
        return {}
