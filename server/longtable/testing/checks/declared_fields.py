"""Views and offers hold what the game's `drawn_as` says they do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from longtable.catalogue.declarations import missing_picture
from longtable.catalogue.plugins import source_of
from longtable.engine import Chooser, Fields, Game, Offer, did_you_mean, widgets
from longtable.engine.position import Position
from longtable.engine.widgets import Widget, widget_for
from longtable.table.state import Rules
from longtable.testing.fault import Fault

_PICTURE_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
_ONLY_IN_VIEWS = (widgets.Board, widgets.Score, widgets.PerSeat, widgets.Chosen)
_ONLY_AT_THE_TOP = (widgets.Score, widgets.PerSeat, widgets.Hand, widgets.Chosen)


def check_pictures(rules: Rules) -> None:
    cards = rules.game.faces(rules.content).get("cards")
    faces = cards.items() if isinstance(cards, Mapping) else ()
    pictured = {f["picture"]: id for id, f in faces if isinstance(f, Mapping) and _is_file(f)}
    for picture, card in pictured.items():
        if mistake := missing_picture(source_of(type(rules.game)).parent, picture):
            raise Fault("view", mistake, f"faces()['cards'][{card!r}]['picture']")


def _is_file(face: Mapping[str, Any]) -> bool:
    """A game with screens of its own may keep anything else under this name."""
    picture = face.get("picture")
    return isinstance(picture, str) and picture.lower().endswith(_PICTURE_TYPES)


def check_declared_fields(game: Game[Any, Any], position: Position[Any], seats: int) -> set[str]:
    """Returns every key of `drawn_as` that would match something in this position."""
    met: set[str] = set()
    if game.drawn_as:
        public = game.public_view(position.scene(None))
        for seat in range(seats):
            scene = position.scene(seat)
            own, details = game.seat_view(scene, seat), game.seat_details(scene, seat)
            screen = _Screen(game, seats, public, own)
            screen.check(position.offers.get(seat, ()))
            screen.check_details(details)
            met |= screen.met
    return met


def misspelt_keys(game: Game[Any, Any], met: set[str]) -> Iterator[str]:
    """Warnings. A key that matched nothing may be for a rare move, so it needs a near miss too."""
    for key in game.drawn_as.keys() - met:
        if suggestion := did_you_mean(key, sorted(met - game.drawn_as.keys()), likeness=0.75):
            yield f"drawn_as has “{key}”, which no view or offer had.{suggestion}"


class _Screen:
    """One seat's views and offers."""

    def __init__(
        self, game: Game[Any, Any], seats: int, public: Mapping[str, Any], own: Mapping[str, Any]
    ) -> None:
        self._drawn_as, self._seats = game.drawn_as, seats
        self._public, self._own, self._top = public, own, {**public, **own}
        self.met: set[str] = set()

    def check(self, offers: Sequence[Offer]) -> None:
        self._check_view("public_view", self._public)
        self._check_view("seat_view", self._own)
        for offer in offers:
            self.met.add(key := f"{offer['type']}()")
            if offer["choose"] and isinstance(
                button := self._drawn_as.get(key), widgets.SideButton
            ):
                raise _misfit(button, key, "this move has fields")
            self._check_fields(offer["type"], offer["choose"])

    def check_details(self, details: Mapping[str, Any]) -> None:
        """Call it last: details may refer to each other, but the rest is drawn without them."""
        self._top |= details
        self._check_view("seat_details", details)

    def _check_view(self, root: str, view: Mapping[str, Any]) -> None:
        for name, value in view.items():
            widget, where = self._widget(name, None), f"{root}[{name!r}]"
            if isinstance(widget, widgets.Hand) and root == "public_view":
                raise _misfit(widget, where, "it belongs in seat_view")
            self._check_value(name, value, widget, where)

    def _widget(self, name: str, parent: str | None) -> Widget | None:
        self.met |= {name, f"{parent}.{name}"} if parent else {name}
        return widget_for(self._drawn_as, name, parent)

    def _check_value(self, name: str, value: Any, widget: Widget | None, where: str) -> None:
        if value is None or isinstance(widget, widgets.Hidden):
            return
        if isinstance(widget, widgets.Board):
            _check_board(widget, value, where)
        elif isinstance(widget, widgets.Score | widgets.PerSeat):
            if not isinstance(value, list | tuple) or len(value) not in (0, self._seats):
                raise _misfit(
                    widget, where, f"it is not a list of {self._seats}, one for each seat"
                )
            if isinstance(widget, widgets.PerSeat):
                self._check_value(name, value, widget.each, where)
            elif any(isinstance(item, Mapping | list | tuple) for item in value):
                raise _misfit(widget, where, "its items are not numbers")
        elif isinstance(value, Mapping):
            for key, item in value.items():
                inner, at = self._widget(key, name), f"{where}[{key!r}]"
                if isinstance(inner, _ONLY_AT_THE_TOP):
                    raise _misfit(inner, at, "that works only at the top of a view")
                self._check_value(key, item, inner or widget, at)
        elif isinstance(value, list | tuple):
            for position, item in enumerate(value):
                self._check_value(name, item, widget, f"{where}[{position}]")
        elif widget:
            self._check_single(value, widget, where)

    def _check_fields(self, move: str, fields: Fields) -> None:
        for name, chooser in fields.items():
            widget, where = self._widget(name, move), f"{move}.{name}"
            if isinstance(widget, _ONLY_IN_VIEWS):
                advice = f"Give the move's field its own widget, under the key “{where}”."
                raise _misfit(widget, where, "a move cannot choose one", advice)
            if widget:
                for option in _options_of(chooser):
                    self._check_single(option, widget, where)
            for further in chooser.get("then", {}).values():
                self._check_fields(move, further)

    def _check_single(self, value: object, widget: Widget, where: str) -> None:
        allowed: Any = None
        match widget:
            case widgets.Card() | widgets.Hand() if not isinstance(value, str):
                raise _misfit(widget, where, f"{value!r} is not a card's id, which is a string")
            case widgets.Seat():
                allowed, wanted = range(self._seats), f"a seat from 0 to {self._seats - 1}"
            case widgets.Die():
                allowed, wanted = range(1, 7), "a number from 1 to 6"
            case widgets.Index(of=of, first=first):
                cards = self._top.get(of)
                if not isinstance(cards, list | tuple):
                    said = f"no view has a list called “{of}”"
                    raise _misfit(widget, where, said, did_you_mean(of, self._top).strip())
                allowed = range(first, first + len(cards))
                wanted = f"a position in “{of}”, which has {len(cards)} counted from {first}"
            case widgets.PieceOf():
                allowed, wanted = self._board_of(widget)[1].pieces, "one of the board's pieces"
            case widgets.Cell():
                name = self._board_of(widget)[0]
                if not _has_cell(self._top.get(name) or (), value):
                    advice = "Name cells with widgets.cell_name(row, column)."
                    raise _misfit(widget, where, f"{value!r} is not a cell of “{name}”", advice)
        if allowed is not None and (isinstance(value, bool) or value not in allowed):
            raise _misfit(widget, where, f"{value!r} is not {wanted}")

    def _board_of(self, widget: widgets.Cell | widgets.PieceOf) -> tuple[str, widgets.Board]:
        return next(
            (name, board)
            for name, board in self._drawn_as.items()
            if isinstance(board, widgets.Board) and widget.of in ("", name)
        )


def _options_of(chooser: Chooser) -> Sequence[object]:
    if "text" in chooser:
        return ()
    if "one" in chooser or "some" in chooser:
        return chooser.get("one") or chooser.get("some") or ()
    return (chooser["min"], chooser["max"])


def _has_cell(rows: Any, name: object) -> bool:
    try:
        row, column = widgets.cell_at(str(name))
        return (
            row >= 0 and widgets.cell_name(row, column) == name and rows[row][column] is not False
        )
    except (ValueError, LookupError, TypeError):
        return False


def _check_board(board: widgets.Board, rows: object, where: str) -> None:
    if not (isinstance(rows, list | tuple) and all(isinstance(r, list | tuple) for r in rows)):
        raise _misfit(board, where, "it is not a list of rows, each a list of cells")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            for piece in cell if isinstance(cell, list | tuple) else [cell]:
                if piece is None or piece is False or piece == "":
                    continue
                if type(piece) not in (str, int) or (board.pieces and piece not in board.pieces):
                    advice = did_you_mean(str(piece), map(str, board.pieces)).strip()
                    said = f"{piece!r} is not one of its pieces"
                    raise _misfit(board, f"{where}[{row}][{column}]", said, advice)


def _misfit(widget: Widget, where: str, why: str, advice: str = "") -> Fault:
    message = f"drawn_as gives this field widgets.{type(widget).__name__}, but {why}"
    return Fault("view", message, where, advice)
