"""The Newborn World: tell the myth of a young world, and steer it towards your secret gods."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, cast

from longtable.engine import (
    Action,
    Chance,
    Flow,
    Game,
    Move,
    Pile,
    Poll,
    Progress,
    Quote,
    Scene,
    Setting,
    Setup,
    Sight,
)
from longtable.games.newborn_world import view
from longtable.games.newborn_world.bot import Bot, chances, hints, policy
from longtable.games.newborn_world.content import pasting
from longtable.games.newborn_world.content.cards import Apex, God
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.rules.events import OpenEvent
from longtable.games.newborn_world.rules.hands import with_early_words_first
from longtable.games.newborn_world.rules.invariants import broken_invariants
from longtable.games.newborn_world.state import Player, State
from longtable.games.newborn_world.view import wording


class NewbornWorld(Game[State, NewbornContent]):
    id = "newborn-world"
    title = "The Newborn World"
    summary = say(
        "Tell the myth of a young world, and steer it towards the gods you secretly serve."
    )
    min_seats = 3
    max_seats = 5
    settings: ClassVar[Mapping[str, Setting]] = {
        "eras": Setting(
            say("Length"), {1: say("One era"), 2: say("Two eras"), 3: say("Three eras")}, default=3
        ),
        "stories": Setting(
            say("Stories"), {"typed": say("Typed"), "spoken": say("Spoken")}, default="typed"
        ),
    }
    paste_box = pasting.WORDS
    # Words, events and the bots' stories stay in the language of the table's pack.
    pack_words = (
        "gods.domain",
        "gods.arrival",
        "gods.returns",
        "apexes.name",
        "apexes.arrival",
        "apexes.returns",
        "apexes.changes.text",
        "agendas.name",
        "agendas.text",
    )
    free_text = ("story", "text")
    turning_points = ("ascent", "apex", "agendas")
    rules_version = 2
    search_steps = 600

    def read_pack(self, data: Mapping[str, Any]) -> NewbornContent:
        return NewbornContent(data)

    def faces(self, content: NewbornContent) -> dict[str, Any]:
        powers: list[God | Apex] = [*content.gods.values(), *content.apexes.values()]
        return {"titles": {power.id: power.title for power in powers}}

    def start(self, setup: Setup[NewbornContent], flow: Flow) -> State:
        content = setup.content
        deck = Pile("word", tuple(content.words)).shuffled(flow.chance)
        seen: tuple[str, ...] = ()
        # Version 1 deals early words like any others, and remembers no earlier game.
        if self.rules_version > 1:
            deck = with_early_words_first(deck, content, setup.seats, flow.chance)
            seen = setup.seen
        dealt, spare = (
            Pile("agenda", tuple(content.agendas)).shuffled(flow.chance).take(setup.seats)
        )
        flow.then(OpenEvent())
        return State(
            content=content,
            eras=setup.options["eras"],
            spoken=setup.options["stories"] == "spoken",
            players=tuple(
                Player(Pile("word", seen_by=(seat,)), Pile("agenda", (agenda,), seen_by=(seat,)))
                for seat, agenda in enumerate(dealt)
            ),
            deck=deck,
            discards=Pile("word"),
            spare_agendas=spare,
            seen=seen,
        )

    def public_view(self, scene: Scene[State]) -> view.PublicView:
        return view.public_view(scene)

    def seat_view(self, scene: Scene[State], seat: int) -> view.SeatView:
        return view.seat_view(scene, seat)

    def progress(self, public: view.PublicView, content: NewbornContent) -> Progress:
        return Progress(stage=say("Era {number}", number=content.events[public["event"]].era))

    def audience_poll(self, public: view.PublicView) -> Poll | None:
        # An event's stories stay in the view until its vote, and any tie, is settled.
        tellers = [story["teller"] for story in public["stories"] if story["teller"] is not None]
        question = say("Whose story is your favourite?")
        return Poll(f"event-{public['number']}", question, tellers) if tellers else None

    def seen_in(self, public: view.PublicView) -> Iterable[str]:
        return [*(chapter["event"] for chapter in public["chronicle"]), public["event"]]

    def describe_move(self, scene: Scene[State], move: Move) -> str | None:
        return wording.describe_move(scene.state, move)

    def voted_story(self, scene: Scene[State], move: Move) -> Quote | None:
        return wording.voted_story(scene.state, move)

    def bot(self, sight: Sight[NewbornContent], chance: Chance) -> Action:
        return Bot(sight, chance).decide()

    def win_chances(self, scene: Scene[State]) -> list[float]:
        return chances.win_chances(scene)

    def promising_moves(self, scene: Scene[State], seat: int, chance: Chance) -> Iterable[Action]:
        return policy.promising_moves(scene, seat, chance)

    def ends_rollout(self, start: Scene[State], scene: Scene[State]) -> bool:
        return len(scene.state.chronicle) > len(start.state.chronicle)

    def explain_move(self, before: Scene[State], move: Move, after: Scene[State]) -> str | None:
        return hints.explain_move(before.state, move)

    def broken_invariants(self, state: State) -> Iterable[str]:
        return broken_invariants(state)

    def under_rules(self, version: int) -> Self | None:
        return cast(Self, _Version1()) if version == 1 else super().under_rules(version)


class _Version1(NewbornWorld):
    rules_version = 1
