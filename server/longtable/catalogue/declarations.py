"""A game's `drawn_as`: what is wrong with one, and the form in which screens get it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from longtable.engine import did_you_mean, widgets

SCREEN_FOLDER = "screen"

_KEY = re.compile(r"[^.()]+(\(\)|\.[^.()]+)?")


def as_json(drawn_as: Mapping[str, widgets.Widget]) -> dict[str, Any]:
    return {key: _as_json(widget) for key, widget in drawn_as.items()}


def _as_json(value: Any) -> Any:
    """Pydantic alone would keep only the English of a phrase."""
    if is_dataclass(value):
        kind = {"kind": type(value).__name__} if isinstance(value, widgets.Widget) else {}
        return kind | {each.name: _as_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value if isinstance(value, str) else to_jsonable_python(value)


def mistakes_in(drawn_as: object, folder: Path) -> Iterator[str]:
    """What shows without playing the game, whose code is in `folder`."""
    if not isinstance(drawn_as, Mapping):
        yield "drawn_as must be a dict from the names of fields to widgets."
        return
    boards = [key for key, widget in drawn_as.items() if isinstance(widget, widgets.Board)]
    for key, widget in drawn_as.items():
        for mistake in _mistakes_of(key, widget, boards, folder):
            yield f"drawn_as[{key!r}]: {mistake}"


def _mistakes_of(key: object, widget: object, boards: list[str], folder: Path) -> Iterator[str]:
    if not (isinstance(key, str) and _KEY.fullmatch(key)):
        yield "a key is “field”, “parent.field” or “move()”."
    elif isinstance(widget, type) and widget in get_args(widgets.Widget):
        yield f"write widgets.{widget.__name__}(), with the brackets."
    elif not isinstance(widget, widgets.Widget):
        yield f"{widget!r} is not a widget, such as widgets.Text(“A label”)."
    elif wrong := _wrong_argument(widget):
        yield wrong
    elif key.endswith("()") and not isinstance(widget, widgets.SideButton | widgets.Hidden):
        yield "a whole move can be only a SideButton or Hidden."
    elif isinstance(widget, widgets.SideButton) and not key.endswith("()"):
        yield f"a SideButton is for a whole move, so write “{key}()”."
    elif isinstance(widget, widgets.Cell | widgets.PieceOf):
        if widget.of and widget.of not in boards:
            yield f"“{widget.of}” is not declared as a Board.{did_you_mean(widget.of, boards)}"
        elif not widget.of and len(boards) != 1:
            yield "say which board with of=." if boards else "no field is declared as a Board."
    elif isinstance(widget, widgets.Board):
        if widget.grid != "square" and {90, 270} & set(widget.turns):
            yield "a board of hexes can be turned only by 0 or 180 degrees."
        pictures = (piece.picture for piece in widget.pieces.values() if piece.picture)
        yield from filter(None, (missing_picture(folder, name) for name in pictures))


def _wrong_argument(widget: widgets.Widget) -> str | None:
    if isinstance(widget, widgets.PerSeat) and not isinstance(
        widget.each, widgets.Text | widgets.Card | widgets.Die | widgets.Seat | None
    ):
        return "each= takes widgets.Text(), Card(), Die() or Seat()."
    if isinstance(widget, widgets.Board) and not (
        isinstance(widget.pieces, dict)
        and all(isinstance(piece, widgets.Piece) for piece in widget.pieces.values())
    ):
        return "pieces= takes a dict with a widgets.Piece(…) for each id."
    try:
        TypeAdapter(type(widget)).validate_python(asdict(widget))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
        return f"{where} cannot be {first['input']!r}. {first['msg']}."
    return None


def missing_picture(folder: Path, name: str) -> str | None:
    """Why `name` would not be served from the `screen/` in `folder`, if it would not."""
    pictures = folder / SCREEN_FOLDER
    # Listed, not looked up, so that a name in the wrong case fails on every file system.
    there = [file.relative_to(pictures).as_posix() for file in pictures.rglob("*.*")]
    if name in there and not any(part.startswith(".") for part in name.split("/")):
        return None
    return f"there is no picture “{name}” in {SCREEN_FOLDER}/.{did_you_mean(name, there)}"
