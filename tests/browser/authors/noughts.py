"""A game without screens, played on a grid."""

from dataclasses import dataclass

from longtable.engine import Game, Turn, offer, one, one_then


@dataclass(frozen=True)
class Mark(Turn):
    def offers(self, state):
        free = {row: [c for c in range(3) if (row, c) not in state] for row in range(3)}
        rows = {row: {"column": one(columns)} for row, columns in free.items() if columns}
        return [offer("mark", "Mark it", {"row": one_then(rows)})]

    def answer(self, state, move, flow):
        flow.then(Mark(1 - self.seat))
        return (*state, (move.number("row"), move.number("column")))

    def why_not(self, state, seat, action):
        return "That square is taken."


class Noughts(Game):
    id, title, min_seats, max_seats = "noughts", "Noughts", 2, 2

    def start(self, setup, flow):
        flow.then(Mark(0))
        return ((1, 1),)

    def public_view(self, scene):
        marks = {square: "OX"[turn % 2] for turn, square in enumerate(scene.state)}
        return {"board": [[marks.get((row, c)) for c in range(3)] for row in range(3)]}
