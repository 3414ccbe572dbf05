"""Genesia: draft cards, spread your clans and build cities over three ages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self, cast

from longtable.engine import (
    Action,
    Chance,
    Figure,
    Flow,
    Game,
    Move,
    Progress,
    Scene,
    Setting,
    Setup,
    Sight,
)
from longtable.games.genesia import bot, view
from longtable.games.genesia.bot import chances, hints
from longtable.games.genesia.content.pack import MOST_SEATS, GenesiaContent
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import scoring
from longtable.games.genesia.rules.ages import set_up
from longtable.games.genesia.rules.invariants import broken_invariants
from longtable.games.genesia.state import RULES_VERSION, State
from longtable.games.genesia.view import wording
from longtable.games.genesia.view.faces import Faces, faces


class Genesia(Game[State, GenesiaContent]):
    id = "genesia"
    title = "Genesia"
    summary = say(
        "Draft cards, spread your clans, build cities and choose war or peace, in three ages."
    )
    min_seats = 1
    max_seats = MOST_SEATS
    settings: ClassVar[Mapping[str, Setting]] = {
        "ages": Setting(
            say("Length"), {1: say("One age"), 3: say("Three ages")}, default=3, earlier=3
        ),
    }
    turning_points = ("attacked", "captured", "final")
    pack_words = (
        "cards.name",
        "objectives.name",
        "ranks.name",
        "maps.continents.name",
        "maps.regions.name",
    )
    draws_turn_order = True
    solo_summary = say("Alone, you run two peoples who never fight. Your score is the lower total.")
    rules_version = RULES_VERSION
    search_steps = 600

    def read_pack(self, data: Mapping[str, Any]) -> GenesiaContent:
        return GenesiaContent(data)

    def faces(self, content: GenesiaContent) -> Faces:
        return faces(content)

    def start(self, setup: Setup[GenesiaContent], flow: Flow) -> State:
        return replace(set_up(setup, flow), rules_version=self.rules_version)

    def public_view(self, scene: Scene[State]) -> view.PublicView:
        return view.public_view(scene)

    def seat_view(self, scene: Scene[State], seat: int) -> view.SeatView:
        return view.seat_view(scene, seat)

    def seat_details(self, scene: Scene[State], seat: int) -> view.SeatDetails:
        return view.seat_details(scene, seat)

    def progress(self, public: view.PublicView, content: GenesiaContent) -> Progress:
        scores = [
            Figure(
                people["score"]["total"],
                people["seat"],
                say("People {number}", number=n) if public["solo"] else None,
            )
            for n, people in enumerate(public["peoples"], start=1)
        ]
        return Progress(say("Age {numeral}", numeral="I" * public["age"]), say("Score"), scores)

    def result_extras(self, scene: Scene[State]) -> Mapping[str, Any]:
        return {} if scene.state.solo else {"places": scoring.places(scene.state)}

    def describe_move(self, scene: Scene[State], move: Move) -> str | None:
        return wording.describe_move(scene.state, move)

    def bot(self, sight: Sight[GenesiaContent], chance: Chance) -> Action:
        return bot.decide(sight, chance)

    def win_chances(self, scene: Scene[State]) -> list[float]:
        return chances.win_chances(scene)

    def promising_moves(self, scene: Scene[State], seat: int, chance: Chance) -> Iterable[Action]:
        return bot.promising_moves(scene, seat)

    def ends_rollout(self, start: Scene[State], scene: Scene[State]) -> bool:
        return scene.state.age > start.state.age

    def explain_move(self, before: Scene[State], move: Move, after: Scene[State]) -> str | None:
        return hints.explain_move(before, move, after)

    def broken_invariants(self, state: State) -> Iterable[str]:
        return broken_invariants(state)

    def under_rules(self, version: int) -> Self | None:
        return cast(Self, _FirstRules()) if version == 1 else super().under_rules(version)


class _FirstRules(Genesia):
    rules_version = 1
