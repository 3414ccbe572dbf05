"""A move in a player's words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from longtable.engine import widgets
from longtable.engine.content.packs import Content
from longtable.engine.game import Game
from longtable.engine.language.phrases import and_list, joined, say, without_full_stop
from longtable.engine.moves import Move
from longtable.engine.position import Position
from longtable.engine.search.candidates import WAITS
from longtable.engine.wording import quoted

_SEAT_FIELD = re.compile(r"(^|_)(seat|player|rival|opponent|target)$")


def describe_move(
    game: Game[Any, Any],
    content: Content,
    position: Position[Any],
    move: Move,
    names: Sequence[str],
) -> str:
    """The game's own words for a legal move, or else its offer's label and what was chosen."""
    if move.type == WAITS:
        return say("Wait")
    own_words = game.describe_move(position.scene(move.seat), move)
    return own_words or label_and_choices(game, content, position, move, names)


def label_and_choices(
    game: Game[Any, Any],
    content: Content,
    position: Position[Any],
    move: Move,
    names: Sequence[str],
) -> str:
    offer = next(each for each in position.offers[move.seat] if each["type"] == move.type)
    label = without_full_stop(offer["label"])
    if not move.fields:
        return label
    cards = game.faces(content).get("cards")
    faces = cards if isinstance(cards, Mapping) else {}
    choices = (
        _as_declared(widgets.widget_for(game.drawn_as, field, move.type), value, names)
        or _choice(field, value, faces, names)
        for field, value in move.fields.items()
    )
    return say("{move}: {choices}", move=label, choices=joined(choices, ", "))


def _as_declared(widget: widgets.Widget | None, value: Any, names: Sequence[str]) -> str | None:
    values = value if isinstance(value, tuple) else (value,)
    if isinstance(widget, widgets.Seat) and all(each in range(len(names)) for each in values):
        return and_list(names[seat] for seat in values)
    if isinstance(widget, widgets.Index) and all(isinstance(each, int) for each in values):
        return and_list(say("card {place}", place=each - widget.first + 1) for each in values)
    if isinstance(widget, widgets.Text) and all(each in widget.words for each in values):
        return and_list(widget.words[each] for each in values)
    return None


def _choice(field: str, value: object, faces: Mapping[str, Any], names: Sequence[str]) -> str:
    if _SEAT_FIELD.search(field) and isinstance(value, int) and 0 <= value < len(names):
        return names[value]
    if isinstance(value, tuple):
        return and_list(_name(each, faces) for each in value) or say(
            "no {things}", things=_spaced(field)
        )
    return _name(value, faces) if isinstance(value, str) else f"{_spaced(field)} {value}"


def _name(value: object, faces: Mapping[str, Any]) -> str:
    """A card's title, an id such as `word.old_oak` as “old oak”, or a player's text in quotes."""
    if not isinstance(value, str):
        return str(value)
    if isinstance(face := faces.get(value), Mapping) and face.get("title"):
        return title if isinstance(title := face["title"], str) else str(title)
    if re.fullmatch(r"[a-z][\w.-]{0,59}", value):
        return _spaced(re.sub(r"^[a-z_]+\.(?=[a-z]{3})", "", value))
    return quoted(value)


def _spaced(id: str) -> str:
    return re.sub(r"[._-]+", " ", id)
