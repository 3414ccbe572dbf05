import pytest

GAME = """from dataclasses import dataclass

from longtable import engine

MOST = 3


@dataclass(frozen=True)
class State:
    total: int
    note: str = ""


@dataclass(frozen=True)
class Add(engine.Turn):
    def offers(self, state):
        fields = {"n": engine.number(1, MOST), "note": engine.text(80)}
        return [engine.offer("add", "Add", fields)]

    def answer(self, state, move, flow):
        total = state.total + move.number("n")
        flow.finish([self.seat]) if total >= 20 else flow.then(Add(1 - self.seat))
        return State(total, move.text("note"))


class Count(engine.Game):
    id = "count"
    title = "Count"
    min_seats, max_seats = 2, 12
    settings = {"start": engine.Setting("Start", {0: "Nought", 5: "Five"}, default=0)}

    def start(self, setup, flow):
        flow.then(Add(0))
        return State(setup.options["start"])

    def public_view(self, scene):
        return {"total": scene.state.total, "note": scene.state.note}

    def bot(self, sight, chance):
        return engine.fill(sight.offers[0], n=1, note="")
"""


@pytest.fixture
def source(tmp_path):
    """A game in which two seats take turns to add to a total."""
    (tmp_path / "count").mkdir()
    (file := tmp_path / "count/game.py").write_text(GAME)
    return file
