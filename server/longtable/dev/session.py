"""One loading of the game, with the table and the page's latest snapshot."""

import asyncio
import hashlib
from pathlib import Path

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.declarations import as_json
from longtable.catalogue.plugins import games_at, source_of
from longtable.clock import now_ms
from longtable.dev.problems import GameFailed, running
from longtable.dev.saved_tests import save_test
from longtable.dev.script import Script
from longtable.dev.shapes import DevGame, Problem, Snapshot
from longtable.dev.table import DevTable
from longtable.engine import Refusal
from longtable.engine.data.encoding import encode
from longtable.table.options import describe_options
from longtable.table.state import Rules

_LOAD_SECONDS = 5


class Session:
    def __init__(self, game: Path, script_file: Path, crash: Problem | None = None) -> None:
        """After a `crash` the game is not loaded, as it would only end this process too."""
        self._path, self._script_file = game, script_file
        self._script = Script.read(script_file)
        self._table: DevTable | None = None
        self._game: DevGame | None = None
        self._problem = crash
        self._loaded_at = self._version = now_ms()
        self.catalogue = Catalogue()
        self.faces = b"{}"
        self.changed = asyncio.Event()
        if not crash:
            try:
                self._table = DevTable(self._load(), self._script)
            except GameFailed as failure:
                self._problem = failure.problem
        self.publish()

    @property
    def table(self) -> DevTable:
        if self._table is None:
            raise Refusal("not_started", "The game cannot be loaded.")
        return self._table

    def publish(self) -> None:
        """Call after each change to the table."""
        script, table = self._script, self._table
        script.write(self._script_file)
        shown, problems = table.show() if table else (None, [])
        # Taken from the clock, so that versions go on rising in the next process.
        self._version = max(self._version + 1, now_ms())
        self.snapshot = Snapshot(
            version=self._version,
            loaded_at=self._loaded_at,
            game=self._game,
            deal=script.deal,
            moves=script.moves,
            held=table.held if table else 0,
            at=table.at if table else 0,
            shown=shown,
            problems=[self._problem] if self._problem else problems,
        )
        self.changed.set()
        self.changed = asyncio.Event()

    def save_test(self, title: str) -> Path:
        shown, deal = self.snapshot["shown"], self._script.deal
        if not (deal and shown and shown["screens"]):
            raise Refusal("bad_request", "Mend the game first: this position cannot be shown.")
        moves = self._script.moves[: self.table.at]
        return save_test(self._path, title, deal, moves, shown["screens"])

    def _load(self) -> Rules:
        with running("load", _LOAD_SECONDS):
            rules, *_ = [self.catalogue.add(game) for game in games_at(self._path)]
            self.catalogue.paths = (self._path,)
            self.catalogue.loaded_from = dict.fromkeys(self.catalogue.offered, self._path)
        game = rules.game
        with running("load", _LOAD_SECONDS, near=game.faces):
            self.faces = encode(game.faces(rules.content))
            options = describe_options(game)
            self._game = DevGame(
                title=game.title,
                min_seats=game.min_seats,
                max_seats=game.max_seats,
                settings={name: options[name] for name in game.settings},
                screen_stamp=self._screen_stamp(rules),
            )
        return rules

    def _screen_stamp(self, rules: Rules) -> str:
        game = rules.game
        folder = source_of(type(game)).parent
        files = sorted([*folder.glob("screen.*"), *folder.glob("screen/**/*")])
        saved = [(file, file.stat().st_mtime_ns) for file in files if file.is_file()]
        about = (game.id, game.title, type(game).__doc__, as_json(game.drawn_as))
        return hashlib.sha256(repr((about, self.faces, saved)).encode()).hexdigest()[:12]
