"""Finding games, by entry point or by path, and the files that go with them."""

import hashlib
import importlib.util
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from longtable.catalogue.declarations import mistakes_in
from longtable.catalogue.packs.reading import read_own
from longtable.engine import Game, MoveClock, Setting, TimeBank, UndoRule
from longtable.engine.content.packs import Pack

ENTRY_POINT_GROUP = "longtable.games"

_ENTRY_FILES = ("__init__.py", "game.py")


class BadGame(Exception):
    """A game that cannot be loaded. The message is one sentence."""


def registrations() -> list[EntryPoint]:
    """The games that installed packages register. Bundled ones come first and keep their ids."""
    entries = entry_points(group=ENTRY_POINT_GROUP)
    return sorted(entries, key=lambda entry: (not entry.value.startswith("longtable."), entry.name))


def registered_game(entry: EntryPoint) -> Game[Any, Any]:
    try:
        kind = entry.load()
    except (Exception, SystemExit) as error:
        raise BadGame(f"Cannot load {entry.value}: {_described(error)}.") from None
    if not (inspect.isclass(kind) and issubclass(kind, Game)):
        raise BadGame(f"{entry.value} is not a subclass of longtable.engine.Game.")
    return _instantiate(kind)


def holds_game(path: Path) -> bool:
    """Whether `path` is a Python file, or a folder from which `games_at` would load one."""
    return bool(_sources_at(path))


def require_game(path: Path) -> None:
    """Say what is wrong with `path`, as far as that needs none of its code to be run."""
    if not os.access(path, os.F_OK):
        raise BadGame(f"There is no file or folder called {path}.")
    if not holds_game(path):
        raise BadGame(f"{path} is not a Python file, or a folder with __init__.py or game.py.")


def games_at(path: Path) -> list[Game[Any, Any]]:
    """The games that a Python file, or a folder's `__init__.py` or `game.py`, defines."""
    require_game(path)
    sources = _sources_at(path)
    package = _import(path, sources[0])
    kinds = _games_in(package)
    if not kinds and len(sources) > 1:
        try:
            kinds = _games_in(importlib.import_module(f"{package.__name__}.game"))
        except (Exception, SystemExit) as error:
            raise _unloadable(sources[1], error) from None
    if not kinds:
        raise BadGame(f"{path} defines no subclass of longtable.engine.Game with an id.")
    return [_instantiate(kind) for kind in kinds]


@cache
def function_at(name: str) -> Callable[..., Any]:
    """The function that `FILE.py:function` names."""
    file, _, attribute = name.rpartition(":")
    path = Path(file)
    if _sources_at(path) != [path]:
        raise BadGame(f"There is no Python file called {file}.")
    function: Callable[..., Any] | None = getattr(_import(path, path), attribute, None)
    if not callable(function):
        raise BadGame(f"{file} defines no function called “{attribute}”.")
    return function


def seeds_of(game: Game[Any, Any]) -> Path | None:
    """The nearest `seeds/<id>/` at or above the game's module, if any."""
    folders = (folder / "seeds" / game.id for folder in source_of(type(game)).parents)
    return next(filter(Path.is_dir, folders), None)


def bundled_packs(game: Game[Any, Any]) -> list[Path]:
    """The folders in `seeds/<id>/packs/`, each a pack that is offered beside the game's own."""
    seeds = seeds_of(game)
    return sorted(file.parent for file in seeds.glob("packs/*/pack.toml")) if seeds else []


def own_pack(game: Game[Any, Any], *, checked: bool = False) -> Pack | None:
    seeds = seeds_of(game)
    return read_own(seeds, game, checked=checked) if seeds else None


def source_of(kind: type[Game[Any, Any]]) -> Path:
    return Path(inspect.getfile(kind)).resolve()


@cache
def code_of(kind: type[Game[Any, Any]]) -> tuple[Path, ...]:
    """The Python files that make up a game."""
    source = source_of(kind)
    in_package = bool(sys.modules[kind.__module__].__package__)
    return tuple(sorted(_python_files(source.parent))) if in_package else (source,)


@cache
def code_fingerprint(kind: type[Game[Any, Any]]) -> str:
    """Changes with any source file that shapes a table's state, so stale snapshots go unused."""
    core = Path(__file__).parent.parent
    digest = hashlib.sha256()
    shared = [*_python_files(core / "engine"), *_python_files(core / "table")]
    for file in sorted([*shared, *code_of(kind)]):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, subfolders, files in os.walk(folder):
        # Skip any virtual environment that an author keeps in the game's folder.
        subfolders[:] = [
            name
            for name in subfolders
            if name.isidentifier() and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        yield from (Path(parent, n) for n in files if n.endswith(".py") and not n.startswith("."))


def _sources_at(path: Path) -> list[Path]:
    candidates = [path, *(path / name for name in _ENTRY_FILES)]
    # Unlike pathlib's test, this one does not raise on a name that is too long.
    return [file for file in candidates if file.suffix == ".py" and os.path.isfile(file)]  # noqa: PTH113


def _import(path: Path, source: Path) -> ModuleType:
    # The same name on every start, since snapshots name the classes that they hold.
    name = f"longtable_game_{hashlib.sha256(bytes(source.resolve())).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    in_package = path.is_dir() or source.name in _ENTRY_FILES
    inside = [str(source.resolve().parent)] if in_package else None
    spec = importlib.util.spec_from_file_location(
        name, source.resolve(), submodule_search_locations=inside
    )
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if in_package:
        # Otherwise `from .game import …` in a sibling module would run the file a second time.
        sys.modules[f"{name}.{source.stem}"] = module
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise _unloadable(source, error) from None
    return module


def _games_in(module: ModuleType) -> list[type[Game[Any, Any]]]:
    package = module.__name__.partition(".")[0]
    kinds = [
        kind
        for kind in dict.fromkeys(k for k in vars(module).values() if inspect.isclass(k))
        if issubclass(kind, Game)
        and kind.__module__.partition(".")[0] == package
        and hasattr(kind, "id")
    ]
    # A private subclass that keeps its parent's id is an earlier version of the same game.
    ids = {kind.id for kind in kinds if not kind.__name__.startswith("_")}
    return [kind for kind in kinds if not (kind.__name__.startswith("_") and kind.id in ids)]


def _unloadable(source: Path, error: BaseException) -> BadGame:
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    if missing and (source.parent / f"{missing}.py").exists():
        return BadGame(
            f"Cannot load {source}: to use {missing}.py, keep both in a folder whose game is in"
            f" game.py, and write “from . import {missing}”."
        )
    return BadGame(f"Cannot load {source}: {_described(error)}.")


def _described(error: BaseException) -> str:
    """The error on one line, with the place in the game's own code where it arose."""
    said = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.name == "<module>"]
    if isinstance(error, SyntaxError) or not own:
        return said
    return f"{said} ({Path(own[-1].filename).name}, line {own[-1].lineno})"


def _instantiate(kind: type[Game[Any, Any]]) -> Game[Any, Any]:
    if need := _unmet_need(kind):
        raise BadGame(f"The game {kind.__name__} needs {need}.")
    if mistake := next(mistakes_in(kind.drawn_as, source_of(kind).parent), None):
        raise BadGame(f"In {kind.__name__}.{mistake}")
    try:
        return kind()
    except Exception as error:
        raise BadGame(f"Cannot set up the game {kind.__name__}: {error}.") from None


def _unmet_need(kind: type[Game[Any, Any]]) -> str | None:
    """The first missing or invalid attribute. One such game would break the whole games list."""
    for attribute in ("id", "title", "min_seats", "max_seats"):
        if not hasattr(kind, attribute):
            return f"a value for {attribute}"
    if not (isinstance(kind.id, str) and re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", kind.id, re.A)):
        return "an id of letters, digits and hyphens, such as “high-card”"
    texts = (kind.title, kind.summary, kind.solo_summary, *kind.seat_roles)
    if not all(isinstance(words, str) for words in texts):
        return "strings for its title, summary, solo_summary and seat_roles"
    least, most = kind.min_seats, kind.max_seats
    if not (type(least) is type(most) is int and 1 <= least <= most):
        return "whole numbers with 1 <= min_seats <= max_seats"
    if not isinstance(kind.undo_rule, UndoRule | None):
        return "NoUndo() or UndoByConsent() as its undo_rule; only a step's is a method"
    if not isinstance(kind.default_clock, MoveClock | TimeBank | None):
        return "MoveClock(seconds) or TimeBank(seconds, increment) as its default_clock"
    for name, setting in kind.settings.items():
        if not (
            isinstance(setting, Setting)
            and isinstance(setting.choices, dict)
            and setting.default in setting.choices
        ):
            return f"a Setting for “{name}” whose default is a key of its choices"
    return None
