"""Genesia: draft cards, spread your clans and build cities over three ages."""

from collections.abc import Iterable, Mapping
from typing import Any

from longtable.engine import Action, Chance, Figure, Flow, Game, Progress, Scene, Setup, Sight
from longtable.games.genesia import view
from longtable.games.genesia.ages import set_up
from longtable.games.genesia.bot import Bot
from longtable.games.genesia.cards import MOST_SEATS, Box
from longtable.games.genesia.faces import Faces, faces
from longtable.games.genesia.invariants import broken_invariants
from longtable.games.genesia.state import State


class Genesia(Game[State, Box]):
    id = "genesia"
    title = "Genesia"
    summary = "Draft cards, spread your clans, build cities and choose war or peace, in three ages."
    min_seats = 1
    max_seats = MOST_SEATS
    turning_points = ("attacked", "captured", "final")

    def read_pack(self, data: Mapping[str, Any]) -> Box:
        return Box(data)

    def faces(self, content: Box) -> Faces:
        return faces(content)

    def start(self, setup: Setup[Box], flow: Flow) -> State:
        return set_up(setup, flow)

    def public_view(self, scene: Scene[State]) -> view.PublicView:
        return view.public_view(scene)

    def seat_view(self, scene: Scene[State], seat: int) -> view.SeatView:
        return view.seat_view(scene, seat)

    def progress(self, public: view.PublicView, content: Box) -> Progress:
        scores = [
            Figure(
                people["score"]["total"], people["seat"], f"People {n}" if public["solo"] else None
            )
            for n, people in enumerate(public["peoples"], start=1)
        ]
        return Progress(f"Age {'I' * public['age']}", "Score", scores)

    def bot(self, sight: Sight[Box], chance: Chance) -> Action:
        return Bot(sight, chance).decide()

    def broken_invariants(self, state: State) -> Iterable[str]:
        return broken_invariants(state)
