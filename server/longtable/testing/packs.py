"""Packs that an operator or an author names: reading, test-playing and describing them."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from longtable.catalogue.catalogue import Catalogue, Edition
from longtable.catalogue.packs.files import packs_at
from longtable.catalogue.packs.findings import BadFiles
from longtable.catalogue.packs.reading import Reading, read_added
from longtable.catalogue.plugins import BadGame
from longtable.engine import counted
from longtable.engine.data.encoding import canonical
from longtable.table.state import Rules
from longtable.testing.simulation import PlayerKind, play_out

_MOST_GAMES = 12


class UnplayablePack(BadGame):
    """A pack that cannot be read or played. The message says why."""


def offer_packs(catalogue: Catalogue, paths: Iterable[Path]) -> Iterator[str]:
    """Add each pack to the catalogue, and say what it holds. A bad one stops the server."""
    for path, reading in _read(catalogue, paths):
        game = reading.rules.game
        if catalogue.find_edition(game.id, reading.name):
            raise UnplayablePack(
                f"{path}: another pack for {game.title} is called “{reading.name}”. Rename one."
            )
        _play(path, reading.rules, seconds=0)
        catalogue.add_edition(
            Edition(reading.name, reading.summary, reading.rules, reading.language)
        )
        yield from _described(reading)


def check_packs(catalogue: Catalogue, path: Path, seconds: float, seed: str) -> Iterator[str]:
    for found, reading in _read(catalogue, [path]):
        yield from _described(reading)
        games = counted(_play(found, reading.rules, seconds, seed), "simulated game")
        yield f"No mistakes found, and {games} reached the end."


def _read(catalogue: Catalogue, paths: Iterable[Path]) -> list[tuple[Path, Reading]]:
    readings, reports = [], []
    for given in paths:
        if not os.access(path := Path(os.path.expanduser(given)), os.F_OK):  # noqa: PTH111
            raise UnplayablePack(f"There is no file or folder called {given}.")
        for found in packs_at(path):
            try:
                readings.append(
                    (found, read_added(found, list(catalogue.offered.values()), catalogue.bundled))
                )
            except BadFiles as error:
                reports.append(f"The pack {found} cannot be played.\n{error}")
    if reports:
        raise UnplayablePack("\n\n".join(reports))
    return readings


def _play(path: Path, rules: Rules, seconds: float, seed: str = "") -> int:
    """Simulate games and return how many. Most seats go first, as they need the most cards."""
    game, until = rules.game, time.monotonic() + seconds
    sizes = range(game.max_seats, game.min_seats - 1, -1)
    for played in count():
        if played and (played == _MOST_GAMES or time.monotonic() > until):
            break
        seats = sizes[played % len(sizes)]
        kinds: list[PlayerKind] = [
            "bot" if (played + n) % 3 == 1 else "random" for n in range(seats)
        ]
        if failure := play_out(rules, kinds, f"{seed}/{played}", {}).failure:
            raise UnplayablePack(
                f"The pack {path} cannot be played.\nA simulated game of {game.title} for"
                f" {counted(seats, 'player')} did not finish: {failure}"
            )
    return played


def _described(reading: Reading) -> Iterator[str]:
    game = reading.rules.game
    old, new = reading.base.data(), reading.rules.pack.data()
    yield f"“{reading.name}” is a pack for {game.title}."
    changed = [name for name in new if new[name] != old.get(name)]
    for name in changed:
        is_list = isinstance(new[name], list)
        yield f"  {name}: {_difference(old.get(name, []), new[name]) if is_list else 'changed'}"
    if not changed:
        yield "  It is the same as the game's own."
    yield from (f"  {note}" for note in reading.notes)


def _difference(old: list[Any], new: list[Any]) -> str:
    before, after = _by_key(old), _by_key(new)
    counts = {
        "added": len(after.keys() - before.keys()),
        "changed": sum(before[key] != after[key] for key in before.keys() & after.keys()),
        "removed": len(before.keys() - after.keys()),
        "in all": len(new),
    }
    return ", ".join(f"{number} {what}" for what, number in counts.items() if number) or "none"


def _by_key(entries: list[Any]) -> dict[bytes, Any]:
    return {canonical(e.get("id", e) if isinstance(e, Mapping) else e): e for e in entries}
