"""A game with French names and pictures: on a board of hexes, or with no board, of cards."""

from dataclasses import dataclass, replace
from typing import ClassVar

from longtable.engine import Game, Setting, Turn, number, offer, one, widgets
from longtable.engine.widgets import Piece, cell_name


@dataclass(frozen=True)
class State:
    size: int
    seats: int
    done: dict

    def rows(self):
        """A hexagon with a hare in the middle, and a gap to its right."""
        last = self.size - 1
        lengths = [self.size + last - abs(row - last) for row in range(2 * self.size - 1)]
        held = {cell_name(last, last): "lièvre", cell_name(last, last + 1): False}
        held[self.done.get("case")] = ["herbe", "pion"]
        return [[held.get(cell_name(r, c)) for c in range(n)] for r, n in enumerate(lengths)]


@dataclass(frozen=True)
class Act(Turn):
    def offers(self, state):
        if not state.size:
            others = one(seat for seat in range(state.seats) if seat != self.seat)
            return [offer("donner", "Donner", {"carte": number(1, 2), "à": others})]
        rows = enumerate(state.rows())
        free = [cell_name(r, c) for r, row in rows for c, held in enumerate(row) if held is None]
        mood = {"humeur": one(["gai", "las"])} if state.size == 2 else {}
        return [offer("poser", "Poser", {"case": one(free), **mood})]

    def answer(self, state, move, flow):
        flow.then(Act(self.seat + 1)) if self.seat + 1 < state.seats else flow.finish([0])
        return replace(state, done=dict(move.fields))


class Meadow(Game):
    id, title, min_seats, max_seats = "meadow", "Meadow", 2, 12
    settings: ClassVar = {"size": Setting("Size", {0: "None", 2: "Small", 8: "Large"}, 0)}
    drawn_as: ClassVar = {
        "pré": widgets.Board(
            grid="hex-centred",
            chequered=True,
            pieces={
                "lièvre": Piece("Lièvre", picture="hare.svg"),
                "herbe": Piece("Herbe", "tile", "green"),
                "pion": Piece("Pion", "disc", 0),
            },
        ),
        "poser.case": widgets.Cell(),
        "humeur": widgets.Hidden(),
        "main": widgets.Hand(),
        "donner.carte": widgets.Index(of="main", first=1),
        "à": widgets.Seat("À qui ?"),
        "rôle": widgets.Text("Ton rôle", words={"hare": "Le lièvre"}),
        "état": widgets.PerSeat(""),
        "points": widgets.Score(),
        "interne": widgets.Hidden(),
    }

    def start(self, setup, flow):
        flow.then(Act(0))
        return State(setup.options["size"], setup.seats, {})

    def faces(self, content):
        hare = {"title": "Lièvre", "text": "Il court plus vite que tous.", "picture": "hare.svg"}
        return {"cards": {"bête.hare": hare}}

    def public_view(self, scene):
        state = scene.state
        if state.size:
            return {"pré": state.rows()}
        return {
            "fait": state.done,
            "période": "Le jour se lève",
            "état": ["vivant"] * state.seats,
            "points": list(range(state.seats)),
            "interne": "bookkeeping",
        }

    def seat_view(self, scene, seat):
        return {} if scene.state.size else {"main": [f"bête.hare.{seat}", "red.?"], "rôle": "hare"}
