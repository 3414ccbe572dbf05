"""Noticing that one of a game's files has been saved."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from longtable.dev.server import Job

_SOURCE = (".py", ".js", ".mjs", ".css", ".toml", ".json", ".csv", ".tsv", ".txt", ".yaml", ".yml")
_NOT_THE_GAME = ("node_modules", "__pycache__", "build", "dist")
_TICK_MS = 200
_QUIET_MS = 25
"""An editor may save in several steps."""


def saves(job: Job) -> Iterator[bool]:
    """True after each save, and False a few times a second in between."""
    files = _Files(job)
    folders, loaded_at = files.folders(), time.time()
    while True:
        earlier, folders, imported = folders, files.folders(), files.imported()
        # Not recursive, since the game's folder may also hold a virtual environment.
        ticks = watch(
            *folders,
            *{file.parent for file in imported if file.parent.is_dir()},
            job.scratch,  # So that there is something to watch while the game's folder is away.
            watch_filter=files.matters,
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError), closing(ticks):
            for number, changes in enumerate(ticks):
                # A new folder or a newly imported file may have changed before it was watched.
                was_missed = number == 0 and (
                    folders != earlier or any(_saved_at(file) > loaded_at for file in imported)
                )
                if is_saved := bool(changes) or was_missed:
                    loaded_at = time.time()
                yield is_saved
                if files.folders() != folders or files.imported() != imported:
                    break


def _saved_at(file: Path) -> float:
    with suppress(OSError):
        return file.stat().st_mtime
    return 0


class _Files:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._is_package = job.game.is_dir() or job.game.name in ("game.py", "__init__.py")
        self._home = job.game if job.game.is_dir() else job.game.parent
        seeds = (folder / "seeds" for folder in (self._home, *self._home.parents))
        self._assets = [self._home / "screen", *seeds]
        self._is_no_editors_scrap = DefaultFilter(ignore_dirs=())

    def folders(self) -> dict[Path, int]:
        """With the inode of each, as a folder that is replaced needs watching again."""
        found: dict[Path, int] = {}
        for top in (self._home, *self._assets):
            for parent, subfolders, _ in os.walk(top):
                with suppress(OSError):
                    found[Path(parent)] = Path(parent).stat().st_ino
                subfolders[:] = [
                    name
                    for name in subfolders
                    if (self._is_package or top != self._home)
                    and not (name.startswith(".") or name in _NOT_THE_GAME)
                    and not os.path.exists(Path(parent, name, "pyvenv.cfg"))  # noqa: PTH110
                ]
        return found

    def imported(self) -> set[Path]:
        return set(map(Path, self._job.imports.read_text(encoding="utf-8").splitlines()))

    def matters(self, change: Change, name: str) -> bool:
        file = Path(name)
        if file == self._job.game or file in self.imported():
            return True
        if file.name.startswith((".", "test_")) or not self._is_no_editors_scrap(change, name):
            return False
        if file.is_relative_to(self._job.scratch):
            return False
        if any(map(file.is_relative_to, self._assets)):
            return True
        return file.is_relative_to(self._home) and file.suffix in _SOURCE
