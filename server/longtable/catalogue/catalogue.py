"""The games that a server offers, and the rules that any stored table was pinned to."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from longtable.catalogue.languages.folders import Languages
from longtable.catalogue.packs.findings import BadFiles
from longtable.catalogue.packs.reading import Reading, read_added
from longtable.catalogue.plugins import (
    BadGame,
    bundled_packs,
    code_fingerprint,
    games_at,
    holds_game,
    own_pack,
    registered_game,
    registrations,
)
from longtable.catalogue.runaways import GameCode
from longtable.engine import BadPack, Game, Refusal, listed
from longtable.engine.content.packs import Pack
from longtable.engine.language.phrases import say
from longtable.memory import raise_if_out_of_memory
from longtable.store import Store
from longtable.table.controls.pack_choice import STANDARD
from longtable.table.records import Created
from longtable.table.reducer import new_table
from longtable.table.state import Rules
from longtable.watchdog import Overdue, TimeLimit

logger = logging.getLogger(__name__)

_FOREIGN_PACKS_KEPT = 16
_SECONDS_FOR_OWN_PACK = 10


@dataclass(frozen=True)
class Edition:
    """A game with one of the packs that this server offers for it."""

    name: str
    summary: str
    rules: Rules
    language: str = ""
    """The language that it is written in, if it says."""

    @cached_property
    def paste_hint(self) -> str | None:
        """The paste box's hint, if this pack changes it."""
        box = self.rules.game.paste_box
        hint = box and box.adapt and box.adapted(self.rules.pack.data(), {}).hint
        return hint if box and hint and hint != box.hint else None


class Catalogue:
    def __init__(self, games: Iterable[Game[Any, Any]] = ()) -> None:
        self.offered: dict[str, Rules] = {}
        """By game id, the rules with the game's standard pack."""
        self.editions: dict[str, list[Edition]] = {}
        """By game id, the packs on offer. A new table gets the first unless it asks for another."""
        self.bundled: list[Reading] = []
        """The packs that games ship besides their own, such as those in other languages."""
        self.paths: tuple[Path, ...] = ()
        """Where games that are not installed were loaded from, so a subprocess can load them."""
        self.loaded_from: dict[str, Path] = {}
        """By game id, which of `paths` it came from."""
        self.own_packs: set[str] = set()
        """The hashes of the packs that came from this server's own files."""
        self.languages = Languages(self.offered)
        self._packs: dict[str, Pack] = {}
        self._pinned: dict[tuple[str, int, tuple[str, ...]], Rules] = {}
        for game in games:
            self.add(game)

    @classmethod
    def discover(cls, paths: Iterable[Path] = ()) -> Self:
        """Installed games and those at `paths`, which replace any of the same id.

        An installed game that is broken is reported and left out.
        """
        catalogue = cls()
        catalogue.paths = tuple(paths)
        for entry in registrations():
            try:
                game = registered_game(entry)
                if game.id in catalogue.offered:
                    raise BadGame(f"Another installed game has the id “{game.id}”.")
                catalogue.add(game)
            except Exception as error:
                logger.warning("The game %s is left out. %s", entry.name, error)
        for path in catalogue.paths:
            for game in games_at(path):
                catalogue.add(game)
                catalogue.loaded_from[game.id] = path.absolute()
        return catalogue

    def add(self, game: Game[Any, Any]) -> Rules:
        try:
            pack = own_pack(game)
            with TimeLimit(_SECONDS_FOR_OWN_PACK):
                rules = _bind(game, [pack] if pack else [])
        except (Overdue, SystemExit):
            raise BadGame(f"The read_pack of {game.title} does not return.") from None
        except Exception as error:
            raise _bad_own_pack(game, error) from None
        # Cache the fingerprint now: the files on disk may be upgraded while the server runs.
        code_fingerprint(type(game))
        try:
            bundled = [read_added(path, [rules]) for path in bundled_packs(game)]
        except BadFiles as found:
            raise BadGame(f"A pack of {game.title} cannot be played.\n{found}") from None
        self.bundled = [*(b for b in self.bundled if b.rules.game.id != game.id), *bundled]
        self.offered[game.id] = rules
        self.editions[game.id] = [
            Edition(STANDARD, "", rules),
            *(Edition(b.name, b.summary, b.rules, b.language) for b in bundled),
        ]
        for edition in self.editions[game.id]:
            self._cache(edition.rules)
        return rules

    def add_edition(self, edition: Edition) -> None:
        """Offer a pack, after any others that were added and before the game's own."""
        self._cache(edition.rules)
        editions = self.editions[edition.rules.game.id]
        editions.insert([each.name for each in editions].index(STANDARD), edition)

    def _cache(self, rules: Rules) -> None:
        self._packs.update(dict.fromkeys(rules.packs, rules.pack))
        self.own_packs.update(rules.packs)
        self._pinned[rules.game.id, rules.game.rules_version, rules.packs] = rules

    def find_edition(self, game: str, name: str) -> Edition | None:
        editions = self.editions[self.rules_of(game).game.id]
        return next((e for e in editions if e.name.casefold() == name.casefold()), None)

    def edition(self, game: str, name: str | None = None) -> Edition:
        editions = self.editions[self.rules_of(game).game.id]
        if found := editions[0] if name is None else self.find_edition(game, name):
            return found
        known = listed(f"“{edition.name}”" for edition in editions)
        raise Refusal("unknown_pack", f"This game has no pack of that name here, only {known}.")

    def edition_for(self, game: str, language: str) -> Edition:
        """The first pack in that language. An operator's pack that names none suits everyone."""
        editions = self.editions[self.rules_of(game).game.id]
        added = editions[: [each.name for each in editions].index(STANDARD)]
        suited = (e for e in editions if e.language == language or (not e.language and e in added))
        return next(suited, editions[0])

    def rules_of(self, game: str) -> Rules:
        if game not in self.offered:
            known = listed(self.offered)
            raise Refusal("unknown_game", f"There is no game “{game[:40]}” here, only {known}.")
        return self.offered[game]

    async def pack(self, hash: str, store: Store) -> Pack | None:
        if hash not in self._packs and (body := await store.blobs.load_pack(hash)):
            pack = Pack.from_body(body)
            self._packs[pack.hash] = pack
            _forget_oldest(self._packs, [key for key in self._packs if key not in self.own_packs])
        return self._packs.get(hash)

    async def keep_packs(self, rules: Rules, store: Store) -> None:
        """Store the packs that a new table is about to pin, so that it outlives their files."""
        for hash in rules.packs:
            if pack := await self.pack(hash, store):
                await store.blobs.save_pack(hash, pack.body)

    async def pinned_by(self, created: Created, store: Store) -> Rules:
        pin = (created.game, created.rules, tuple(created.packs))
        if pin not in self._pinned:
            packs = [pack for hash in created.packs if (pack := await self.pack(hash, store))]
            if len(packs) != len(created.packs):
                raise unplayable(say("its content pack is missing"))
            self._require_installed(created)
            with GameCode(self.offered[created.game].game, new_table(created)):
                self._pinned[pin] = self.bind(created, packs)
            foreign = [key for key in self._pinned if not self.own_packs.issuperset(key[2])]
            _forget_oldest(self._pinned, foreign)
        return self._pinned[pin]

    def bind(self, created: Created, packs: Sequence[Pack]) -> Rules:
        """The rules of a table, given its packs. Nothing is cached, so they may be untrusted."""
        if known := self._pinned.get((created.game, created.rules, tuple(created.packs))):
            return known
        self._require_installed(created)
        game = self.offered[created.game].game.under_rules(created.rules)
        if game is None:
            raise unplayable(say("it needs version {version} of the rules", version=created.rules))
        try:
            return _bind(game, packs)
        except Exception as error:
            raise_if_out_of_memory(error)
            raise unplayable(
                say("its content pack cannot be read ({why})", why=str(error))
            ) from None

    def _require_installed(self, created: Created) -> None:
        if created.game not in self.offered:
            raise unplayable(say("its game, {game}, is not installed", game=created.game[:40]))


def rules_named(game: str) -> list[Rules]:
    """The games at a path, or the installed one of that id, without loading the others."""
    if holds_game(Path(game)) or "/" in game or "." in game:
        return [Catalogue().add(found) for found in games_at(Path(game))]
    for entry in registrations():
        if entry.name == game:
            return [Catalogue().add(registered_game(entry))]
    return [Catalogue.discover().rules_of(game)]


def _bad_own_pack(game: Game[Any, Any], error: Exception) -> BadGame:
    """The error for a game whose pack is bad. Rereads the pack to find each mistake's line."""
    try:
        own_pack(game, checked=True)
    except BadFiles as found:
        return BadGame(f"The pack of {game.title} cannot be played.\n{found}")
    except Exception as other:
        error = other
    cause = error if isinstance(error, BadPack) else repr(error)
    return BadGame(f"The pack of {game.title} cannot be played: {cause}.")


def _forget_oldest(kept: dict[Any, Any], foreign: Sequence[Any]) -> None:
    """Bound the cache, as any import can bring a new pack. Evicted ones reload from the store."""
    for key in foreign[:-_FOREIGN_PACKS_KEPT]:
        del kept[key]


def _bind(game: Game[Any, Any], packs: Sequence[Pack]) -> Rules:
    data = {name: value for pack in packs for name, value in pack.data().items()}
    whole = packs[0] if len(packs) == 1 else Pack.of(data)
    return Rules(game, game.read_pack(data), tuple(pack.hash for pack in packs), whole)


def unplayable(cause: str) -> Refusal:
    return Refusal(
        "table_unplayable", say("This table cannot be opened here: {cause}.", cause=cause)
    )
