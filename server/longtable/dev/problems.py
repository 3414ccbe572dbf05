"""Whatever went wrong in a game's code, with the author's lines that led to it."""

import inspect
import linecache
import re
import site
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from longtable.catalogue.plugins import BadGame
from longtable.dev.shapes import Activity, Place, Problem
from longtable.engine import Refusal
from longtable.engine.errors import BrokenRule, Stalled
from longtable.watchdog import Overdue, TimeLimit

_LONGTABLE = Path(__file__).resolve().parents[1]
_LIBRARIES = [
    Path(folder).resolve()
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.USER_SITE)
    if folder
]
_PLACES_SHOWN = 6
_LONGEST_MESSAGE = 4000
_DUMPED_FRAME = re.compile(r'File "(.+)", line (\d+) in (.+)')


class GameFailed(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@contextmanager
def running(during: Activity, seconds: float, near: Any = None) -> Iterator[None]:
    """Put this round any call of the game's code. It raises only `GameFailed`.

    `near` is the class or function to point at if the error arises after that code has returned.
    """
    try:
        with TimeLimit(seconds):
            yield
    except BaseException as error:
        places = _places_of(error) or ([] if isinstance(error, Refusal) else _definition(near))
        refused = isinstance(error, Refusal)
        message = _message(error, seconds)[:_LONGEST_MESSAGE]
        raise GameFailed(
            Problem(during=during, move=None, refused=refused, message=message, places=places)
        ) from None


def crash(dump: str) -> Problem:
    """For a process that ended by itself. `dump` is what faulthandler wrote, if anything."""
    places = [
        _place(file, int(line), function)
        for file, line, function in _DUMPED_FRAME.findall(dump)
        if is_authors(file)
    ]
    message = "The game's code ended the process, or could not be interrupted."
    places = places[:_PLACES_SHOWN]
    return Problem(during="load", move=None, refused=False, message=message, places=places)


def is_authors(file: str) -> bool:
    """Whether this is source that the author may be editing. The bundled games count."""
    path = Path(file).resolve()
    if path.is_relative_to(_LONGTABLE):
        return path.is_relative_to(_LONGTABLE / "games")
    return path.suffix == ".py" and not any(map(path.is_relative_to, _LIBRARIES))


def _message(error: BaseException, seconds: float) -> str:
    cause = error.__context__
    if isinstance(error, BadGame) and isinstance(cause, SyntaxError):
        return f"{type(cause).__name__}: {cause.msg}"
    if isinstance(error, BadGame | Refusal | BrokenRule | Stalled):
        return str(error)
    if isinstance(error, Overdue):
        return f"The code was still running after {seconds:g} s. Look for a loop that never ends."
    return "".join(traceback.format_exception_only(error)).strip()


def _places_of(error: BaseException | None) -> list[Place]:
    """Longtable wraps an error in a sentence of its own, so the lines may be those of a cause."""
    if error is None:
        return []
    frames = [
        (frame.filename, frame.lineno, frame.name)
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno, "<module>"))
    own = [
        _place(file, line or 1, function)
        for file, line, function in dict.fromkeys(reversed(frames))
        if is_authors(file)
    ]
    return own[:_PLACES_SHOWN] or _places_of(error.__context__)


def _definition(code: Any) -> list[Place]:
    with suppress(TypeError, OSError):
        if is_authors(file := inspect.getfile(code)):
            lines, first = inspect.getsourcelines(code)
            decorators = takewhile(lambda line: line.lstrip().startswith("@"), lines)
            return [_place(file, first + len(list(decorators)), code.__name__)]
    return []


def _place(file: str, line: int, function: str) -> Place:
    path = Path(file)
    with suppress(ValueError, OSError):
        path = path.relative_to(Path.cwd())
    source = linecache.getline(file, line).strip()
    return Place(file=str(path), line=line, function=function, source=source)
