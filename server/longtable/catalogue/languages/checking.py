"""Comparing a catalogue with the messages in the source, and bringing it into step with them."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import polib

from longtable.catalogue.languages.extracting import Extracted
from longtable.catalogue.languages.folders import (
    SCREENS,
    TAG,
    folder_of,
    key_of,
    read_catalogue,
    tags_in,
)
from longtable.catalogue.languages.messages import gaps_in
from longtable.catalogue.plugins import source_of
from longtable.engine import Game, listed
from longtable.engine.language.phrases import CONTEXT_MARK, compiled
from longtable.engine.language.rendering import FORM
from longtable.engine.wording import quoted


def catalogues_of(game: Game[Any, Any]) -> dict[str, Extracted]:
    """By name, what the catalogues of a plug-in game must hold."""
    rules, screens, folder = Extracted(), Extracted(), source_of(type(game)).parent
    rules.add_game(game)
    screens.add_scripts([*folder.glob("screen.js"), *sorted(folder.glob("screen/**/*.js"))])
    return {game.id: rules} | ({game.id + SCREENS: screens} if screens.keys else {})


def mistakes_of(game: Game[Any, Any]) -> Iterator[str]:
    """A game that ships no catalogue has none."""
    if folder := folder_of(game):
        for name, found in catalogues_of(game).items():
            yield from found.mistakes
            for tag in tags_in(folder):
                yield from mistakes_in(folder / tag / f"{name}.po", found.keys)


def mistakes_in(file: Path, keys: Collection[str]) -> Iterator[str]:
    """What is missing from the catalogue, stale in it, or wrongly translated."""
    if not TAG.fullmatch(file.parent.name):
        yield f"{file}: its folder must be named by a language's tag, such as es or pt-BR"
        return
    try:
        catalogue = read_catalogue(file)
    except (OSError, ValueError) as error:
        yield f"{file}: it cannot be read as a PO file in UTF-8 ({error})"
        return
    entries = {key_of(entry): entry for entry in catalogue if not entry.obsolete}
    for key in keys:
        if key not in entries or not entries[key].msgstr:
            yield f"{file}: {quoted(key.rpartition(CONTEXT_MARK)[2])} is not translated"
    for entry in (entry for entry in catalogue if not entry.obsolete):
        if key_of(entry) not in keys:
            fault: str | None = "is not in the source"
        elif (last := entries[key_of(entry)]) is not entry:
            fault = f"comes again on line {last.linenum}"
        else:
            fault = _fault_in(entry)
        if fault:
            yield f"{file}:{entry.linenum or 1}: {quoted(entry.msgid)} {fault}"


def _fault_in(entry: polib.POEntry) -> str | None:
    if not entry.msgstr:
        return None
    if entry.fuzzy:
        return "stays English while it is marked fuzzy, which Poedit calls “Needs work”"
    if re.search("'['{}<#]", entry.msgstr):
        return "has a straight apostrophe that ICU would take for a quote: write ’"
    try:
        compiled(entry.msgstr, "en")
    except ValueError as error:
        return f"is translated as something that is not an ICU message ({error})"
    (offered, needed), used = gaps_in(entry.msgid), gaps_in(entry.msgstr)[0]
    if unknown := used - offered - {FORM}:
        return f"has no gap called {listed(sorted(unknown), 'or')}"
    if lost := needed - used:
        return f"is translated without {listed(sorted(lost))}"
    return None


def update(file: Path, keys: Collection[str]) -> None:
    """Adds an empty entry for each new message, and drops those that the source has lost."""
    old = read_catalogue(file)
    kept = {key_of(entry): entry for entry in old if not entry.obsolete}
    catalogue = polib.POFile(wrapwidth=0)
    ours = {"Language": file.parent.name, "Content-Type": "text/plain; charset=UTF-8"}
    catalogue.header, catalogue.metadata = old.header, old.metadata | ours
    for key in keys:
        context, _, message = key.rpartition(CONTEXT_MARK)
        catalogue.append(kept.get(key) or polib.POEntry(msgid=message, msgctxt=context or None))
    file.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(file))
