"""A game's data with a pack's files merged in, and the file and line of each value."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from longtable.catalogue.packs.coercion import Coercer, Invalid
from longtable.catalogue.packs.documents import Document
from longtable.catalogue.packs.findings import Findings, Place
from longtable.catalogue.packs.lists import id_prefix, key_field, label_field, names_of, singular
from longtable.engine import Mistake, slug
from longtable.engine.content.forms import Form
from longtable.engine.errors import Trail
from longtable.engine.wording import did_you_mean, quoted

Origin = tuple[Document, Trail]


class Draft:
    def __init__(
        self, path: Path, form: Form, standard: Mapping[str, Any], findings: Findings
    ) -> None:
        self.data: dict[str, Any] = deepcopy(dict(standard))
        self.standard = standard
        self._path = path
        self._form = form
        self._findings = findings
        self._origins: dict[Trail, Origin] = {}
        self._sources: dict[str, list[Place]] = {}
        self._removed: dict[str, Place] = {}

    def remove(self, given: str, place: Place) -> None:
        """Remove the named entry. Call it before `merge`, which tracks entries by their index."""
        known, found = [], False
        for name, entries in self.data.items():
            for entry in list(entries) if isinstance(entries, list) else ():
                names = names_of(entry, self._form.field(name).entry)
                known += names
                if slug(given) in map(slug, names):
                    entries.remove(entry)
                    self._removed[names[0]], found = place, True
                    self._sources[name] = [place]
        if not found:
            cause = f"there is no {quoted(given)} to remove.{did_you_mean(given, known)}"
            self._findings.mistake(place, cause)

    def join(self, document: Document, name: str, value: Any) -> None:
        """Add to a list exactly as written, as a game's own TOML does."""
        if name in self.data and not (
            isinstance(value, list) and isinstance(self.data[name], list)
        ):
            cause = f"{quoted(name)} is also set in {self._sources[name][0].file.name}"
            self._findings.mistake(document.place((name,)), cause)
            return
        self._sources.setdefault(name, []).append(document.source)
        if isinstance(value, list):
            entries = self.data.setdefault(name, [])
            for number, entry in enumerate(value):
                self._origins[name, len(entries)] = document, (name, number)
                entries.append(entry)
        else:
            self.data[name], self._origins[name,] = value, (document, (name,))

    def merge(self, document: Document, name: str, value: Any) -> None:
        """Add what is new, and change the given fields of what is there."""
        form, coerce = self._form.field(name), Coercer(document, self._findings).coerce
        self._sources.setdefault(name, []).append(document.source)
        if form.kind == "array" and isinstance(value, list | dict):
            self._merge_list(document, name, value)
            return
        trail: Trail = (name, 0) if document.is_sheet else (name,)
        if document.is_sheet and len(value) > 1:
            self._findings.mistake(document.place((name, 1)), f"a pack has only one {name}")
        value = coerce(value[0] if document.is_sheet else value, form, trail)
        if isinstance(value, dict) and isinstance(self.data.get(name), dict):
            self._change(self.data[name], value, (name,), (document, trail))
        else:
            self.data[name], self._origins[name,] = value, (document, trail)

    def _merge_list(self, document: Document, name: str, value: list[Any] | dict[str, Any]) -> None:
        form, entries = self._form.field(name).entry, self.data.setdefault(name, [])
        key, label = key_field(form), label_field(form)
        prefix = id_prefix(name, self.standard.get(name, entries))
        by_key = {slug(names[0]): n for n, e in enumerate(entries) if (names := names_of(e, form))}
        by_label = {slug(str(e[label])): n for n, e in enumerate(entries) if _has(e, label)}
        for number, given in enumerate(value if isinstance(value, list) else [value]):
            trail: Trail = (name, number) if isinstance(value, list) else (name,)
            written = {label: given} if label and isinstance(given, str) else given
            entry = Coercer(document, self._findings).coerce(written, form, trail)
            place, by_name = None, _has(entry, label) and not _has(entry, "id")
            if by_name and (place := by_label.get(slug(str(entry[label])))) is not None:
                entry[label] = entries[place][label]
            elif key == "id" and isinstance(entry, dict):
                _complete_id(entry, prefix, label)
            names = names_of(entry, form)
            if place is None and names and (_has(entry, key) or not form.fields):
                place = by_key.setdefault(slug(names[0]), len(entries))
            if place is None or place == len(entries):
                self._origins[name, len(entries)] = document, trail
                entries.append(_with_empty_lists(entry, form) if document.is_sheet else entry)
            elif earlier := self._repeat_of((name, place), document):
                cause = f"{quoted(names[-1])} is listed twice. It is also at {earlier}"
                self._findings.mistake(document.place(trail), cause)
            elif isinstance(entry, dict):
                entry.pop("id", None)
                self._change(entries[place], entry, (name, place), (document, trail))

    def _repeat_of(self, trail: Trail, document: Document) -> Place | None:
        """Where this pack already gave the entry. A sheet may amend TOML: that is no repeat."""
        earlier, at = self._origins.get(trail, (None, ()))
        return earlier.place(at) if earlier and earlier.is_sheet == document.is_sheet else None

    def _change(self, old: dict[str, Any], new: dict[str, Any], at: Trail, origin: Origin) -> None:
        if before := self._origins.get(at):
            for field in old:
                self._origins.setdefault((*at, field), (before[0], (*before[1], field)))
        self._origins[at] = origin
        for field, value in new.items():
            old[field], self._origins[*at, field] = value, (origin[0], (*origin[1], field))

    def entry_of(self, mistake: Mistake) -> Trail | None:
        """Where in the data a mistake is, if a file put that there."""
        if mistake.at:
            return mistake.at if self._place_of(mistake.at) else None
        ids = {
            str(entry["id"]): (trail, entry)
            for trail in self._origins
            if len(trail) <= 2 and _has(entry := self._at(trail), "id")
        }
        for word in re.findall(r"[^\s“”:,]+", mistake.cause):
            if found := ids.get(word) or ids.get(word.rstrip(".")):
                cited = re.search("“(.+?)”", mistake.cause)
                inner = next(_trails_to(cited[1], found[1]), None) if cited else None
                return found[0] + inner if inner else found[0]
        return None

    def place(self, mistake: Mistake) -> Place:
        """The line that a mistake is on, or else the file or the folder that it is about."""
        if (trail := self.entry_of(mistake)) and (place := self._place_of(trail)):
            return place
        words = re.findall(r"[\w.-]*\w", " ".join([*map(str, mistake.at[:1]), mistake.cause]))
        for word in words:
            if word in self._removed:
                return self._removed[word]
        lists = {singular(name): places for name, places in self._sources.items()}
        for word in words:
            if len(places := lists.get(singular(word.lower()), [])) == 1:
                return places[0]
        return Place(self._path)

    def is_invalid(self, trail: Trail) -> bool:
        return any(isinstance(self._at(trail[:n]), Invalid) for n in range(1, len(trail) + 1))

    def _place_of(self, trail: Trail) -> Place | None:
        for length in range(len(trail), 0, -1):
            if origin := self._origins.get(trail[:length]):
                return origin[0].place((*origin[1], *trail[length:]))
        return None

    def _at(self, trail: Trail) -> Any:
        value: Any = self.data
        for step in trail:
            value = value[step]
        return value


def _has(entry: Any, field: str | None) -> bool:
    return isinstance(entry, Mapping) and field in entry


def _complete_id(entry: dict[str, Any], prefix: str, label: str | None) -> None:
    given = entry.get("id")
    if given is None and label and label in entry:
        entry["id"] = prefix + slug(str(entry[label]))
    elif isinstance(given, str) and prefix and "." not in given:
        entry["id"] = prefix + slug(given)


def _with_empty_lists(entry: Any, form: Form) -> Any:
    """A sheet's empty cell in a required list column means an empty list."""
    lists: dict[str, Any] = {name: [] for name in form.needed if form.fields[name].kind == "array"}
    return lists | entry if isinstance(entry, dict) else entry


def _trails_to(text: str, value: Any) -> Iterator[Trail]:
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if step == text:
                yield (step,)
            elif step != "id":
                yield from ((step, *rest) for rest in _trails_to(text, inner))
    elif isinstance(value, str) and text in value:
        yield ()
