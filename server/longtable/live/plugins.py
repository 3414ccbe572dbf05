"""Finding games, by entry point or by path, and reading their packs from disk."""

import hashlib
import importlib
import importlib.util
import inspect
import logging
import sys
import tomllib
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from longtable.engine import BadPack, Game
from longtable.engine.packs import Pack

logger = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "longtable.games"


class BadGame(Exception):
    """A game that cannot be loaded. The message is one sentence."""


def installed_games() -> list[Game[Any, Any]]:
    """Every game registered by an installed package. One that is broken is skipped."""
    games = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            games.append(_instantiate(entry.load()))
        except Exception as error:
            logger.warning("The game %s is left out: %s", entry.name, error)
    return games


def games_at(path: Path) -> list[Game[Any, Any]]:
    """The games that a Python file, or a folder's `__init__.py` or `game.py`, defines."""
    module = _import(path)
    kinds = [
        kind
        for kind in dict.fromkeys(k for k in vars(module).values() if inspect.isclass(k))
        if issubclass(kind, Game)
        and kind.__module__.partition(".")[0] == module.__name__
        and hasattr(kind, "id")
    ]
    if not kinds:
        raise BadGame(f"{path} defines no subclass of longtable.engine.Game with an id.")
    return [_instantiate(kind) for kind in kinds]


def own_pack(game: Game[Any, Any]) -> Pack | None:
    """The TOML files in the nearest `seeds/<id>/` at or above the game's module, if any."""
    for folder in _source_of(type(game)).parents:
        if (seeds := folder / "seeds" / game.id).is_dir():
            return read_pack(seeds)
    return None


def read_pack(folder: Path) -> Pack:
    """A folder's TOML files as one pack. Lists of the same name are joined, in file order."""
    data: dict[str, Any] = {}
    for file in sorted(folder.glob("*.toml")):
        if file.name.startswith("."):
            continue
        for name, value in _read_toml(file).items():
            if name in data and not (isinstance(value, list) and isinstance(data[name], list)):
                raise BadPack(f"{file} sets “{name}”, and so does another file")
            data[name] = data[name] + value if name in data else value
    return Pack.of(data)


@cache
def code_fingerprint(kind: type[Game[Any, Any]]) -> str:
    """Changes with any source file that shapes a table's state, so stale snapshots go unused."""
    core = Path(__file__).parent.parent
    source = _source_of(kind)
    in_package = bool(sys.modules[kind.__module__].__package__)
    files = [*(core / "engine").glob("*.py"), *(core / "table").glob("*.py")]
    files += source.parent.rglob("*.py") if in_package else [source]
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _read_toml(file: Path) -> dict[str, Any]:
    try:
        raw = file.read_bytes()
        # Windows editors save with a byte order mark, and some as UTF-16.
        encoding = "utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        return tomllib.loads(raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError:
        raise BadPack(f"{file} must be saved as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise BadPack(f"{file}: {error}") from None


def _source_of(kind: type[Game[Any, Any]]) -> Path:
    return Path(inspect.getfile(kind)).resolve()


def _import(path: Path) -> ModuleType:
    candidates = [path / "__init__.py", path / "game.py"] if path.is_dir() else [path]
    source = next((file for file in candidates if file.is_file()), None)
    # The same name on every start, since snapshots name the classes that they hold.
    name = f"longtable_game_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    inside = [str(path)] if path.is_dir() else None
    spec = source and importlib.util.spec_from_file_location(
        name, source, submodule_search_locations=inside
    )
    if not spec or not spec.loader:
        raise BadGame(f"{path} is not a Python file, or a folder with __init__.py or game.py.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        del sys.modules[name]
        raise BadGame(f"Cannot load {source}: {type(error).__name__}: {error}.") from None
    return module


def _instantiate(kind: type[Game[Any, Any]]) -> Game[Any, Any]:
    for attribute in ("id", "title", "min_seats", "max_seats"):
        if not hasattr(kind, attribute):
            raise BadGame(f"The game {kind.__name__} needs a value for {attribute}.")
    try:
        return kind()
    except Exception as error:
        raise BadGame(f"Cannot set up the game {kind.__name__}: {error}.") from None
