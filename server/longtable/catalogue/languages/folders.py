"""The folders of catalogues: `languages/<tag>/<phrasebook>.po`, the server's and each game's."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import polib

from longtable.catalogue.languages.messages import in_pseudo
from longtable.catalogue.plugins import source_of
from longtable.engine import Game
from longtable.engine.language.phrases import CONTEXT_MARK, say
from longtable.engine.language.rendering import Language, Messages
from longtable.table.state import Rules

logger = logging.getLogger(__name__)

OWN = Path(__file__).parents[2] / "languages"
ENGLISH = "en"
PSEUDO = "en-XA"
SCREENS = ".screens"
"""Follows a game's id in the name of the catalogue that the browser loads with its screens."""
TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")
"""As browsers write one. Their `Intl` refuses gettext's `pt_BR`."""

_OWN_NAME = say("English", context="the name of this language")


def folder_of(game: Game[Any, Any]) -> Path | None:
    """The nearest `languages/` at or above the game's module that has a catalogue for it."""
    folders = (folder / "languages" for folder in source_of(type(game)).parents)
    return next((folder for folder in folders if any(folder.glob(f"*/{game.id}.po"))), None)


def tags_in(folder: Path) -> list[str]:
    return sorted({file.parent.name for file in folder.glob("*/*.po")})


def key_of(entry: polib.POEntry) -> str:
    return f"{entry.msgctxt}{CONTEXT_MARK}{entry.msgid}" if entry.msgctxt else entry.msgid


def read_catalogue(file: Path) -> polib.POFile:
    """Raises OSError or ValueError. A file that is not there is empty."""
    text = file.read_text("utf-8-sig") if file.is_file() else ""
    # polib takes a line's last character for its closing quote, whatever it is.
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#") and not line.endswith('"'):
            raise ValueError(f'line {number} does not end with a straight quote, "')
    return polib.pofile(f"{text}\n", wrapwidth=0)


class Languages:
    """What a server can speak. Each catalogue is read when it is first needed."""

    def __init__(self, offered: Mapping[str, Rules]) -> None:
        self._offered = offered

    @cached_property
    def _by_tag(self) -> dict[str, Language]:
        """A language that has not named itself would be a second “English” in the list."""
        begun = (self._language(tag, self._read) for tag in tags_in(OWN) if TAG.fullmatch(tag))
        named = [each for each in begun if each.render(_OWN_NAME) != _OWN_NAME]
        return {each.tag.lower(): each for each in (*named, self._language(PSEUDO, self._invent))}

    def choose(self, wishes: Iterable[str]) -> Language | None:
        """The first of these tags that we speak, if need be of another region. None is English."""
        return self._by_tag.get(next(filter(None, map(self._spoken, wishes)), ENGLISH))

    def speaks(self, wish: str) -> bool:
        return self._spoken(wish) is not None

    def names(self) -> dict[str, str]:
        """By tag, what each language calls itself."""
        spoken = (language for language in self._by_tag.values() if language.tag != PSEUDO)
        return {ENGLISH: str(_OWN_NAME)} | {each.tag: each.render(_OWN_NAME) for each in spoken}

    def english_for(self, phrases: Iterable[str]) -> dict[str, str]:
        """Each translation of these phrases, with its English."""
        languages = self._by_tag.values()
        return {each.render(words): str(words) for words in phrases for each in languages}

    def _spoken(self, wish: str) -> str | None:
        tag = wish.strip().lower().replace("_", "-")
        base = tag.partition("-")[0]
        candidates = (tag, base, *(each for each in self._by_tag if each.startswith(f"{base}-")))
        return next((each for each in candidates if each in self._by_tag or each == ENGLISH), None)

    def _language(self, tag: str, source: Callable[[str, str], Messages]) -> Language:
        return Language(tag, partial(source, tag))

    def _folder(self, book: str) -> Path:
        rules = self._offered.get(book.removesuffix(SCREENS))
        return (rules and folder_of(rules.game)) or OWN

    def _entries(self, tag: str, book: str) -> list[polib.POEntry]:
        file = self._folder(book) / tag / f"{book}.po"
        try:
            return list(read_catalogue(file))
        except (OSError, ValueError) as error:
            logger.warning("The catalogue %s is left out. %s", file, error)
            return []

    def _read(self, tag: str, book: str) -> Messages:
        return {key_of(e): e.msgstr for e in self._entries(tag, book) if e.translated()}

    def _invent(self, _tag: str, book: str) -> Messages:
        """From a real catalogue's messages, so that whatever that lacks shows up in English."""
        tags = tags_in(self._folder(book))[:1]
        return {key_of(e): in_pseudo(e.msgid) for tag in tags for e in self._entries(tag, book)}
