"""What a game is: how to start, what each viewer sees, and how a bot plays it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, cast

from typing_extensions import TypeVar

from longtable.engine.chance import Chance
from longtable.engine.content.packs import Content
from longtable.engine.moves import Move
from longtable.engine.offers import Action, Offer, Option, random_action
from longtable.engine.polls import Poll
from longtable.engine.steps import Ask, Flow, Result
from longtable.engine.timing import MoveClock, TimeBank
from longtable.engine.undo_rules import UndoRule
from longtable.engine.widgets import Widget

S = TypeVar("S")
C = TypeVar("C", bound=Content, default=Content)


@dataclass(frozen=True, slots=True)
class Setting:
    """A table option that the host chooses in the lobby."""

    label: str
    choices: Mapping[Option, str]
    """Each value, with the words that a player sees for it."""
    default: Option
    earlier: Option | None = None
    """For a setting that was added later: the value that tables made without it play with."""


@dataclass(frozen=True, slots=True)
class PasteBox:
    """Lets a host paste entries of their own into one of the pack's lists, in the lobby."""

    into: str
    """The list, whose name the lobby shows: “Add your own words”."""
    hint: str
    read: Callable[[str, Mapping[str, Any]], Sequence[Mapping[str, Any]]]
    """Reads pasted text as entries, each with an `id`, or raises `BadPack`.

    Its second argument holds the entries that the list already has, by id.
    """
    write: Callable[[Mapping[str, Any]], str] | None = None
    """An entry as a line that `read` reads back. With it, the host can correct what was read."""
    keywords: tuple[str, ...] = ()
    """Phrases, such as headings, that a host may write in any of the server's languages."""
    adapt: "Callable[[Mapping[str, Any], Mapping[str, str]], PasteBox] | None" = None
    """The box to use, given a pack's data and the English for each translation of a keyword."""

    def adapted(self, data: Mapping[str, Any], keywords: Mapping[str, str]) -> "PasteBox":
        return self.adapt(data, keywords) if self.adapt else self


@dataclass(frozen=True, slots=True)
class Setup(Generic[C]):
    seats: int
    options: Mapping[str, Any]
    content: C
    seen: tuple[str, ...] = ()
    """In a rematch, what `Game.seen_in` gave for the group's earlier games, oldest first."""


@dataclass(frozen=True, slots=True)
class Scene(Generic[S]):
    """What a view is built from."""

    state: S
    step: Ask[S] | None
    """The step that is asking, or None once the game is over."""
    answers: Mapping[int, Move]
    """Answers so far to a `Together` step: the viewer's own, and any given openly."""
    result: Result | None


@dataclass(frozen=True, slots=True)
class Sight(Generic[C]):
    """All that a bot knows: what a person in its seat would be sent."""

    seat: int
    table: Mapping[str, Any]
    public: Any
    own: Any
    offers: Sequence[Offer]
    content: C
    optional: bool = False
    """The offers are ones that the seat may leave, and the bot returns None to do so."""


@dataclass(frozen=True, slots=True)
class Figure:
    """One line's value on the chart of a game. With no `label`, the seat's name labels it."""

    value: int
    seat: int | None = None
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a game has come, and how it stands."""

    stage: str = ""
    """Such as “Age II” or “Round 3”."""
    measure: str = ""
    """What `figures` count, such as “Score”."""
    figures: Sequence[Figure] = ()


@dataclass(frozen=True, slots=True)
class Quote:
    """A story that a seat told, as a review shows it."""

    seat: int
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Channel:
    """A chat for some seats. The others cannot tell when it is used."""

    id: str
    title: str
    seats: tuple[int, ...]


class Game(ABC, Generic[S, C]):
    """A game's rules. `S` is its frozen state, and `C` what it reads from its content pack."""

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    seat_roles: ClassVar[tuple[str, ...]] = ()
    """Where seats differ, what the lobby calls each. The last name is for all the rest."""
    draws_turn_order: ClassVar[bool] = False
    """Whether turns go in an order of the game's choosing, so that the lobby promises none."""
    solo_summary: ClassVar[str] = ""
    """How playing alone differs. The lobby says it while one person is seated."""
    settings: ClassVar[Mapping[str, Setting]] = {}
    paste_box: ClassVar[PasteBox | None] = None
    drawn_as: ClassVar[Mapping[str, Widget]] = {}
    """What the generic screen draws fields of views and moves as. It guesses the rest by name."""
    pack_words: ClassVar[tuple[str, ...]] = ()
    """Where the pack holds names and texts for catalogues to translate, such as “cards.name”."""
    turning_points: ClassVar[tuple[str, ...]] = ()
    """The types of news that a replay marks on its timeline."""
    free_text: ClassVar[tuple[str, ...]] = ()
    """The fields of moves whose text is only there to be read. A muted player's is hidden."""
    default_clock: ClassVar[MoveClock | TimeBank | None] = None
    """The clock of a table that is made without choosing one. Its host can still change it."""
    undo_rule: ClassVar[UndoRule | None] = None
    """Makes every move final, or undone only by consent. A step can add a stricter rule."""
    rules_version: ClassVar[int] = 1
    """Raise this for any change that would alter an old replay, and see `under_rules`."""
    search_steps: ClassVar[int] = 10_000
    """How many moves a `hard` bot simulates for each of its own. Aim at under a second."""

    @abstractmethod
    def start(self, setup: Setup[C], flow: Flow) -> S:
        """The opening state. Queue the first steps with `flow.then`."""

    @abstractmethod
    def public_view(self, scene: Scene[S]) -> Mapping[str, Any]:
        """What everyone sees, as JSON values."""

    def seat_view(self, scene: Scene[S], seat: int) -> Mapping[str, Any]:
        """What `seat` alone sees. `hand` lists the ids of the cards that it holds."""
        return {"hand": []}

    def seat_details(self, scene: Scene[S], seat: int) -> Mapping[str, Any]:
        """More fields for `seat_view`, or fuller ones, that a screen seldom needs, such as reasons.

        A page is sent them only when it asks. Programs and bots always get them.
        """
        return {}

    def read_pack(self, data: Mapping[str, Any]) -> C:
        """The game's content, from the TOML files in `seeds/<id>/`. Raises `BadPack`."""
        return cast(C, Content())

    def faces(self, content: C) -> Mapping[str, Any]:
        """What screens need that the pack's own data lacks, such as text made from effects."""
        return {}

    def progress(self, public: Any, content: C) -> Progress:
        """How the game stands. It is given only the public view, so it cannot leak a secret."""
        return Progress()

    def audience_poll(self, public: Any) -> Poll | None:
        """What spectators may vote on now. The count is shown only once this gives None again."""
        return None

    def describe_move(self, scene: Scene[S], move: Move) -> str | None:
        """A legal move in words, such as “Play Bronze”. None means its label and its choices."""
        return None

    def voted_story(self, scene: Scene[S], move: Move) -> Quote | None:
        """The story that `move` is a vote for. With this, a review shows stories, not mistakes."""
        return None

    def result_extras(self, scene: Scene[S]) -> Mapping[str, Any]:
        """The `teams` or `places` of a finished game, where `flow.finish` did not give them.

        What `finish` is given is stored, so adding to that would need a new rules version.
        """
        return {}

    def seen_in(self, public: Any) -> Iterable[str]:
        """The ids of what a finished game has shown, which a rematch gets as `Setup.seen`."""
        return ()

    def out_of_time(self, state: S, seat: int, flow: Flow) -> None:
        """The time bank of `seat` is empty. To have it lose, call `flow.finish`.

        Otherwise the step's default is played, and whatever was told here is dropped.
        """
        return

    def channels(self, seats: int) -> Sequence[Channel]:
        """The side channels at a table of this size."""
        return ()

    def secret_channels(self, state: S) -> Sequence[Channel]:
        """The side channels that follow the game. Only its members know of one, or who is in it."""
        return ()

    def bot(self, sight: Sight[C], chance: Chance) -> Action | None:
        """The `normal` bot's move. A game that does not override this gets a search instead."""
        return random_action(sight.offers, chance)

    def win_chances(self, scene: Scene[S]) -> Sequence[float] | None:
        """The search's evaluation: each seat's chance of winning, or None to play on instead.

        The scene is a sample, so its secrets may be read. Once the game is over, None means the
        result itself; chances that follow the margin teach the search to win by more.
        """
        return None

    def promising_moves(self, scene: Scene[S], seat: int, chance: Chance) -> Iterable[Action]:
        """The search's quick policy: legal moves for `seat` in a sampled scene, best first.

        Rollouts take only the first, so a generator saves work. With none, the offers are used.
        """
        return ()

    def ends_rollout(self, start: Scene[S], scene: Scene[S]) -> bool:
        """Whether a simulation that began at `start` should stop here and ask `win_chances`."""
        return True

    def explain_move(self, before: Scene[S], move: Move, after: Scene[S]) -> str | None:
        """What a hinted move achieves, in a sentence or two, or None to have its news quoted.

        The scenes are samples. Words that differ from one sample to the next are not used.
        """
        return None

    def broken_invariants(self, state: S) -> Iterable[str]:
        """A sentence for each thing that should always hold and does not. For tests only."""
        return ()

    def under_rules(self, version: int) -> Self | None:
        """The game as it behaved at rules `version`, or None if that is unknown."""
        return self if version == self.rules_version else None


def seat_view_with_details(game: Game[S, Any], scene: Scene[S], seat: int) -> Mapping[str, Any]:
    view, details = game.seat_view(scene, seat), game.seat_details(scene, seat)
    return {**view, **details} if details else view
