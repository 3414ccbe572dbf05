"""The World Eater: the Astral Guard hunts a mastermind across the planets of a quest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self, cast

from longtable.engine import (
    Action,
    Chance,
    Channel,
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
from longtable.games.world_eater import bot, view
from longtable.games.world_eater.bot import chances, hints, policy
from longtable.games.world_eater.content.cards import PACK_WORDS
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT, MOST_SEATS
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.rulings import RULINGS
from longtable.games.world_eater.rules.invariants import broken_invariants
from longtable.games.world_eater.rules.setup import set_up
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view import wording


class WorldEater(Game[State, WorldEaterContent]):
    id = "world-eater"
    title = "The World Eater"
    summary = say(
        "One mastermind races to end all worlds. The rest of you cross the stars to stop him."
    )
    min_seats = 2
    max_seats = MOST_SEATS
    seat_roles: ClassVar[tuple[str, ...]] = (say("Mastermind"), say("Guard"))
    settings: ClassVar[Mapping[str, Setting]] = {
        "length": Setting(
            say("Length"),
            {"short": say("Short"), "full": say("Whole quest")},
            default="full",
            earlier="full",
        ),
    }
    turning_points = ("travel", "artifact", "boss", "summoning", "summoning_broken", "death")
    pack_words = PACK_WORDS
    search_steps = 400
    rules_version = max(RULINGS)

    def under_rules(self, version: int) -> Self | None:
        if version == self.rules_version:
            return self
        return cast(Self, _FirstRules()) if version == _FirstRules.rules_version else None

    def read_pack(self, data: Mapping[str, Any]) -> WorldEaterContent:
        return WorldEaterContent(data, RULINGS[self.rules_version])

    def faces(self, content: WorldEaterContent) -> view.Faces:
        return view.faces_of(content)

    def start(self, setup: Setup[WorldEaterContent], flow: Flow) -> State:
        state = set_up(setup.content, setup.seats, flow)
        return replace(state, is_short=setup.options.get("length") == "short")

    def public_view(self, scene: Scene[State]) -> view.PublicView:
        return view.public_view(scene)

    def seat_view(self, scene: Scene[State], seat: int) -> view.SeatView:
        return view.seat_view(scene, seat)

    def seat_details(self, scene: Scene[State], seat: int) -> view.SeatDetails:
        return view.seat_details(scene, seat)

    def progress(self, public: view.PublicView, content: WorldEaterContent) -> Progress:
        if public["phase"] == "pick":
            return Progress(say("Choosing the Guard"), say("Life"))

        def life(rank: str) -> int:
            return sum(unit["life"] for unit in public["units"].values() if unit["rank"] == rank)

        sides = [
            Figure(life("mastermind"), 0, say("The mastermind")),
            Figure(life("protagonist"), 1, say("The protagonists")),
        ]
        return Progress(say("Round {round}", round=public["round"]), say("Life"), sides)

    def channels(self, seats: int) -> Sequence[Channel]:
        guard = tuple(seat for seat in range(seats) if seat != MASTERMIND_SEAT)
        return [Channel("guard", say("The Guard"), guard)] if len(guard) > 1 else []

    def result_extras(self, scene: Scene[State]) -> Mapping[str, Any]:
        return {"teams": [[MASTERMIND_SEAT], [*scene.state.guard_seats]]}

    def describe_move(self, scene: Scene[State], move: Move) -> str | None:
        return wording.describe_move(scene.state, move)

    def bot(self, sight: Sight[WorldEaterContent], chance: Chance) -> Action:
        return bot.decide(sight, chance)

    def win_chances(self, scene: Scene[State]) -> list[float] | None:
        return chances.win_chances(scene)

    def promising_moves(self, scene: Scene[State], seat: int, chance: Chance) -> Iterable[Action]:
        return policy.promising_moves(scene, seat, chance)

    def ends_rollout(self, start: Scene[State], scene: Scene[State]) -> bool:
        # Through the next round, so that a unit has used the square that it walked to.
        return scene.state.round > start.state.round + 1

    def explain_move(self, before: Scene[State], move: Move, after: Scene[State]) -> str | None:
        return hints.explain_move(before.state, move)

    def broken_invariants(self, state: State) -> Iterable[str]:
        return broken_invariants(state)


class _FirstRules(WorldEater):
    rules_version = 1
