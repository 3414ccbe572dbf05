"""What the generic screen draws each field as. A game lists these in its `drawn_as`.

They never change the rules. What is secret is decided by the views, never here.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from string import ascii_lowercase
from typing import Literal, TypeAlias

from longtable.engine.offers import Option

Shape: TypeAlias = Literal[
    "disc", "ring", "cross", "tile", "pawn", "knight", "bishop", "rook", "queen", "king"
]
Colour: TypeAlias = Literal[
    "white", "black", "grey", "red", "orange", "yellow", "green", "blue", "purple"
]
Grid: TypeAlias = Literal["square", "hex", "hex-rhombus", "hex-centred"]


@dataclass(frozen=True)
class _Labelled:
    label: str | None = None
    """The words beside the field. None makes them from its name, and "" shows none."""


@dataclass(frozen=True)
class Text(_Labelled):
    """Words or numbers, shown as they are."""

    words: Mapping[Option, str] = field(default_factory=dict)
    """What to show in place of these values, or of these keys of a dict."""


@dataclass(frozen=True)
class Card(_Labelled):
    """A card's id. `?` stands for an unknown part, as in `red.?` and `?.3`, or for all of it."""


@dataclass(frozen=True)
class Hand(_Labelled):
    """The cards in a seat's view that are drawn at the bottom of its screen."""


@dataclass(frozen=True)
class Chosen(_Labelled):
    """The cards of the hand that a sealed answer has named. They are ticked."""


@dataclass(frozen=True)
class Die(_Labelled):
    """A number from 1 to 6."""


@dataclass(frozen=True)
class Seat(_Labelled):
    """A seat's number. In a move, it is chosen by tapping that player."""


@dataclass(frozen=True)
class Score(_Labelled):
    """A number for each seat, drawn large beside each player."""


@dataclass(frozen=True)
class PerSeat(_Labelled):
    """An item for each seat, drawn beside that player. None draws nothing there."""

    each: Text | Card | Die | Seat | None = None


@dataclass(frozen=True)
class Index(_Labelled):
    """A move's field that is a position in the list of cards `of`. It is chosen by tapping one."""

    _: KW_ONLY
    of: str
    first: int = 0


@dataclass(frozen=True)
class Piece:
    """How something on a board is drawn. `name` is what a screen reader says."""

    name: str
    shape: Shape = "disc"
    colour: Colour | int = "grey"
    """A number means the colour and the mark of that seat."""
    _: KW_ONLY
    text: str = ""
    """A character or two, written on it."""
    picture: str = ""
    """A file in the game's `screen/` folder, which is drawn in place of the shape."""


@dataclass(frozen=True)
class Board(_Labelled):
    """Rows of cells. Each is None, a piece, a list of pieces from the lowest, or False for a gap.

    The first cell of the first row is `a1`: see `cell_name`.
    """

    _: KW_ONLY
    grid: Grid = "square"
    pieces: Mapping[Option, Piece] = field(default_factory=dict)
    chequered: bool = False
    coordinates: bool = True
    upward: bool = False
    """Whether the first row is drawn at the bottom, as in chess."""
    turns: tuple[Literal[0, 90, 180, 270], ...] = ()
    """For each seat, how many degrees clockwise its board is turned."""


@dataclass(frozen=True)
class Cell(_Labelled):
    """A cell's name, such as `e4`. In a move it is tapped on the board, and in a view marked."""

    _: KW_ONLY
    of: str = ""
    """The board's field, if the game has several."""
    mark: Literal["last", "alert"] = "last"


@dataclass(frozen=True)
class PieceOf(_Labelled):
    """One of a board's `pieces` away from the board, such as a captive or a promotion."""

    _: KW_ONLY
    of: str = ""
    """The board's field, if the game has several."""


@dataclass(frozen=True)
class SideButton:
    """For a move with no fields that is seldom made, such as `resign()`: it is in a menu."""

    confirm: str = ""
    """A question to ask before the move is sent."""


@dataclass(frozen=True)
class Hidden:
    """Not drawn, although still sent. A move's control is hidden while a game's own board shows."""


Widget: TypeAlias = (
    Text
    | Card
    | Hand
    | Chosen
    | Die
    | Seat
    | Score
    | PerSeat
    | Index
    | Board
    | Cell
    | PieceOf
    | SideButton
    | Hidden
)


def widget_for(drawn_as: Mapping[str, Widget], name: str, parent: str | None) -> Widget | None:
    """The widget declared for a field. `parent` is the dict or the type of move that has it."""
    return (drawn_as.get(f"{parent}.{name}") if parent else None) or drawn_as.get(name)


def is_seldom_made(drawn_as: Mapping[str, Widget], move: str) -> bool:
    """Whether that type of move is a `SideButton`, which a search leaves alone if it may."""
    return isinstance(drawn_as.get(f"{move}()"), SideButton)


def cell_name(row: int, column: int) -> str:
    """The name of `board[row][column]`: (0, 0) is `a1`, (3, 4) is `e4` and (0, 26) is `aa1`."""
    rounds, letter = divmod(column, len(ascii_lowercase))
    return f"{ascii_lowercase[letter] * (rounds + 1)}{row + 1}"


def cell_at(name: str) -> tuple[int, int]:
    """The row and the column of the cell that `cell_name` gave this name."""
    letters = name.rstrip("0123456789")
    column = ascii_lowercase.index(letters[0]) + len(ascii_lowercase) * (len(letters) - 1)
    return int(name[len(letters) :]) - 1, column
