"""Writing a position as a test of the game."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from longtable.dev.shapes import Deal, LoggedMove, SeatScreen
from longtable.engine import Refusal
from longtable.testing.simulation import TIMEOUT

_COLUMNS = 88
_LONGEST_NAME = 60
_MOST_LINES_IN_AN_ASSERTION = 16
"""A longer field, such as a whole map, would bury the rest."""


def save_test(
    game: Path, title: str, deal: Deal, moves: Sequence[LoggedMove], screens: Sequence[SeatScreen]
) -> Path:
    """Writes a new file beside the game, and returns it."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", title).lower().replace("'", ""))
    name = "_".join(words).removeprefix("test_")[:_LONGEST_NAME]
    name = "".join(letter for letter in name if f"_{letter}".isidentifier())
    name = f"test_{name or f'after_move_{len(moves)}'}"
    is_folder = game.is_dir()
    where = "parent" if is_folder else f"with_name({_literal(game.name)})"
    source = (
        "from pathlib import Path\n\nfrom longtable.testing import deal\n\n"
        f"GAME = Path(__file__).{where}\n\n\ndef {name}() -> None:\n"
    )
    source += "\n".join([*_playing(deal, moves), "", *_assertions(screens, moves)]) + "\n"
    for number in count(1):
        suffix = f"_{number}" if number > 1 else ""
        file = (game if is_folder else game.parent) / f"{name}{suffix}.py"
        try:
            with file.open("x", encoding="utf-8") as opened:
                opened.write(source)
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise Refusal("bad_request", f"Cannot write {file}: {error.strerror}.") from None
    return file


def _playing(deal: Deal, moves: Sequence[LoggedMove]) -> Iterator[str]:
    options = f", options={_literal(deal['options'])}" if deal["options"] else ""
    yield _call(
        "match = deal", f"GAME, seats={deal['seats']}, seed={_literal(deal['seed'])}{options}"
    )
    for move in moves:
        if move["action"] == TIMEOUT:
            yield f"    match.time_out({move['seat']})"
        else:
            yield _call("match.play", f"{move['seat']}, {_literal(move['action'])}")


def _assertions(screens: Sequence[SeatScreen], moves: Sequence[LoggedMove]) -> Iterator[str]:
    """What everyone sees, and what the last to move and the next to move see."""
    *seats, public = (screen["view"] for screen in screens)
    table = public["table"]
    yield "    view = match.view()"
    if table["result"]:
        yield _equal('view["table"]["result"]["winners"]', table["result"]["winners"])
    else:
        yield _equal('view["table"]["waiting"]', table["waiting"])
    yield from _each_field('view["game"]', public["game"])
    asked = [seat for seat, view in enumerate(seats) if view["you"]["offers"]]
    for seat in sorted({*asked[:1], *(move["seat"] for move in moves[-1:])}):
        you = seats[seat]["you"]
        yield f'\n    you = match.view({seat})["you"]'
        offered = [offer["type"] for offer in you["offers"]]
        yield _equal('[offer["type"] for offer in you["offers"]]', offered)
        yield from _each_field('you["game"]', you["game"])


def _each_field(view: str, values: Any) -> Iterator[str]:
    for name, value in values.items() if isinstance(values, dict) else ():
        assertion = _equal(f"{view}[{_literal(name)}]", value)
        if assertion.count("\n") < _MOST_LINES_IN_AN_ASSERTION:
            yield assertion


def _call(function: str, arguments: str) -> str:
    line = f"    {function}({arguments})"
    return line if len(line) <= _COLUMNS else f"    {function}(\n        {arguments}\n    )"


def _equal(expression: str, value: Any) -> str:
    operator = "is" if value is None or isinstance(value, bool) else "=="
    return _wrapped(f"assert {expression} {operator} ", value, "    ")


def _wrapped(start: str, value: Any, indent: str) -> str:
    line = indent + start + _literal(value)
    if len(line) < _COLUMNS or not isinstance(value, dict | list) or not value:
        return line
    if isinstance(value, dict):
        opening, closing, items = "{", "}", [(f"{_literal(k)}: ", v) for k, v in value.items()]
    else:
        opening, closing, items = "[", "]", [("", item) for item in value]
    lines = (f"{_wrapped(key, item, indent + '    ')}," for key, item in items)
    return "\n".join([indent + start + opening, *lines, indent + closing])


def _literal(value: Any) -> str:
    """Like `repr`, with the double quotes that formatters prefer."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str) and '"' not in value:
        return f'"{repr(value)[1:-1]}"'
    return repr(value)
