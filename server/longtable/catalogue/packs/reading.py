"""Reading the pack at a path and validating it with its game, reporting every mistake."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longtable.catalogue.packs.coercion import spelt
from longtable.catalogue.packs.documents import Document
from longtable.catalogue.packs.draft import Draft
from longtable.catalogue.packs.files import Files, may_be_prose, read_files
from longtable.catalogue.packs.findings import Place
from longtable.catalogue.packs.lists import list_named, names_of, naming_fields
from longtable.catalogue.packs.manifest import Manifest, name_of, take_manifest
from longtable.engine import BadPack, Game, Mistake, listed
from longtable.engine.content.forms import Form
from longtable.engine.content.packs import Pack, SchemaMismatch
from longtable.engine.content.validation_errors import one_of
from longtable.engine.errors import Trail
from longtable.engine.wording import did_you_mean, nearest, quoted
from longtable.table.state import Rules

logger = logging.getLogger(__name__)

_LISTS_OF_A_WHOLE_PACK = 3
"""A pack with all of a game's lists replaces them, if the game has at least this many."""


@dataclass(frozen=True, slots=True)
class Reading:
    name: str
    summary: str
    rules: Rules
    notes: Sequence[str]
    language: str
    base: Pack
    """The pack that it changes."""


def read_own(folder: Path, game: Game[Any, Any], *, checked: bool = False) -> Pack:
    """A game's own pack: its TOML as written, with lists of one name joined, then its sheets."""
    files = Files(folder)
    joined = {name: value for file in files.documents for name, value in file.data.items()}
    form = form_for(game, joined) if files.sheets or checked else Form.like({})
    draft = Draft(folder, form, {}, files.findings)
    for document in files.documents:
        for name, value in document.data.items():
            draft.join(document, name, value)
    for sheet in _sheets(files, form, draft.data):
        for name, value in sheet.data.items():
            draft.merge(sheet, name, value)
    if checked:
        _validate(game, form, draft, files)
    files.findings.raise_any()
    for remark in files.findings.encodings:
        logger.warning("%s", remark)
    return Pack.of(draft.data)


def read_added(path: Path, games: Sequence[Rules], bundled: Sequence[Reading] = ()) -> Reading:
    """A pack that adds to one of `games`, or replaces its content. Raises `BadFiles`.

    If it names the language of one of that game's `bundled` packs, it builds on that pack.
    """
    files = read_files(path)
    manifest, holder = take_manifest(files)
    rules = _game_for(files, manifest, holder, games)
    language = manifest.language.lower().partition("-")[0]
    in_language = (
        each.rules
        for each in bundled
        if language and (each.rules.game.id, each.language) == (rules.game.id, language)
    )
    rules = next(in_language, rules)
    standard = rules.pack.data()
    form = form_for(rules.game, standard)
    given = list(_lists_in([*files.documents, *_sheets(files, form, standard)], form, files))
    names = {name for _, name, _ in given}
    draft = Draft(path, form, standard, files.findings)
    is_whole = names >= standard.keys() and len(names) >= _LISTS_OF_A_WHOLE_PACK
    replaced = set(names) if manifest.replace is None and is_whole else set()
    if holder:
        for number, name in enumerate(manifest.replace or ()):
            replaced.add(name := spelt(name, form.fields))
            if name not in form.fields:
                place = holder.place(("pack", "replace", number))
                files.findings.mistake(place, _no_such_list(name, form))
        for number, name in enumerate(manifest.remove):
            draft.remove(name, holder.place(("pack", "remove", number)))
    for name in replaced & names:
        draft.data.pop(name, None)
    for document, name, value in given:
        draft.merge(document, name, value)
    _validate(rules.game, form, draft, files)
    files.findings.raise_any()
    pack = Pack.of(draft.data)
    added = Rules(rules.game, rules.game.read_pack(pack.data()), (pack.hash,), pack)
    notes = [f"{remark} Or set encoding under [pack]." for remark in files.findings.encodings]
    notes += files.findings.notes
    return Reading(name_of(manifest, path), manifest.summary, added, notes, language, rules.pack)


def form_for(game: Game[Any, Any], example: Mapping[str, Any]) -> Form:
    """The game's schema, from the error it raises for bad data, or inferred from `example`."""
    try:
        game.read_pack({"": None})
    except SchemaMismatch as mismatch:
        return mismatch.form
    except Exception:
        pass
    return Form.like(dict(example))


def _game_for(
    files: Files, manifest: Manifest, holder: Document | None, games: Sequence[Rules]
) -> Rules:
    by_id = {rules.game.id: rules for rules in games if rules.packs}
    if holder and manifest.game:
        by_name = {rules.game.title: rules for rules in by_id.values()} | by_id
        if rules := by_name.get(spelt(manifest.game, by_name)):
            return rules
        cause = f"no game here with a pack is called {quoted(manifest.game)}."
        files.findings.mistake(holder.place(("pack", "game")), cause + one_of(manifest.game, by_id))
    else:
        fits = {id: _fit(files, manifest, rules) for id, rules in by_id.items()}
        best = [id for id, fit in fits.items() if fit == max(fits.values())]
        if len(best) == 1 and fits[best[0]]:
            return by_id[best[0]]
        if files.all_read:
            files.findings.mistake(Place(files.path), _why_no_game(files, best))
    files.findings.raise_any()
    raise AssertionError("a file that was not read is a mistake")


def _why_no_game(files: Files, games: Sequence[str]) -> str:
    if files.path.is_dir() and not files.documents and not files.sheets:
        return "there is no game here, and no .toml, .csv, .xlsx or .ods file of a pack"
    if not any(file.data for file in files.documents) and not any(
        sheet.first_line for sheet in files.sheets
    ):
        return "the pack is empty"
    return (
        "cannot tell which game this is for. Name a sheet after its list, as in words.csv, with"
        f" the columns' names in a row above, or under [pack] set game to {listed(games, 'or')}"
    )


def _fit(files: Files, manifest: Manifest, rules: Rules) -> float:
    """How many of the names in a pack this game knows."""
    standard = rules.pack.data()
    form, fit = form_for(rules.game, standard), 0.0
    for document in files.documents:
        for given, value in document.data.items():
            if name := nearest(given, form.fields):
                first = value[0] if isinstance(value, list) and value else value
                known = form.fields[name].entry.fields
                fit += 1 if spelt(given, [name]) == name else 0.5
                fit += len(known.keys() & first) if isinstance(first, dict) else 0
    for sheet in files.sheets:
        header = sheet.header_for(form)
        fit += (header.recognised if header else 0) + 2 * bool(sheet.named_list(form))
    lists = {name: value for name, value in standard.items() if isinstance(value, list)}
    held = [n for name in lists for e in lists[name] for n in names_of(e, form.field(name).entry)]
    for given in manifest.remove:
        fit += 1 if spelt(given, held) in held else 0.5 * bool(nearest(given, held))
    return fit


def _sheets(files: Files, form: Form, standard: Mapping[str, Any]) -> Iterator[Document]:
    headers = [(sheet, sheet.header_for(form)) for sheet in files.sheets]
    in_csv = {
        header.lists
        for sheet, header in headers
        if header and not sheet.source.sheet and not may_be_prose(sheet, files.path)
    }
    # A workbook often has sheets of notes or sums, which may share one column name with a list.
    strays = [
        sheet
        for sheet, header in headers
        if sheet.source.sheet
        and not list_named(sheet.source.sheet, list(form.fields))
        and not (header and (header.is_in_file_name or header.recognised > 1))
    ]
    has_more = bool(files.documents) or len(strays) < len(files.sheets)
    for sheet, header in headers:
        if may_be_prose(sheet, files.path) and not sheet.named_list(form):
            files.findings.note(sheet.source, "left out, as it is not named after a list")
        elif has_more and sheet in strays:
            files.findings.note(sheet.source, "left out, as no row names the columns of a list")
        elif sheet.source.sheet and header and header.lists in in_csv:
            files.findings.note(sheet.source, "left out, as a CSV file here holds the same list")
        elif document := sheet.read(form, standard, files.findings):
            yield document
        else:
            files.all_read = False


def _lists_in(
    documents: Sequence[Document], form: Form, files: Files
) -> Iterator[tuple[Document, str, Any]]:
    for document in documents:
        for given, value in document.data.items():
            if (name := spelt(given, form.fields)) in form.fields:
                yield document, name, value
                continue
            cause = _no_such_list(given, form)
            if given in Manifest.__annotations__:
                cause = f"{quoted(given)} belongs below a line that says [pack]"
            files.findings.mistake(document.place((given,)), cause)
            files.all_read = False


def _no_such_list(name: str, form: Form) -> str:
    return f"this game has no list called {quoted(name)}.{one_of(name, form.fields)}"


def _validate(game: Game[Any, Any], form: Form, draft: Draft, files: Files) -> None:
    """Record the mistakes that the game finds, except those caused by an earlier mistake."""
    mistakes, are_type_errors = _refusals(game, draft.data)
    found = [
        mistake
        for mistake in mistakes
        if (files.all_read or (are_type_errors and draft.entry_of(mistake)))
        and not (are_type_errors and draft.is_invalid(mistake.at))
        and not _lacks_fields_for_an_invalid_name(mistake, draft, form)
    ]
    if are_type_errors and files.all_read:
        found += _beyond_type_errors(game, form, draft, mistakes)
    for mistake in found:
        files.findings.mistake(draft.place(mistake), mistake.cause + _meant(mistake, draft, form))


def _lacks_fields_for_an_invalid_name(mistake: Mistake, draft: Draft, form: Form) -> bool:
    """An entry with an invalid name may be meant as a change, which needs no other fields."""
    match mistake.at:
        case (str(name), int(number)) if mistake.cause.endswith("missing"):
            entry, given = form.field(name).entry, draft.data[name][number]
            naming = naming_fields(given, entry) if isinstance(given, Mapping) else ()
            return any(draft.is_invalid((name, number, field)) for field in naming)
    return False


def _beyond_type_errors(
    game: Game[Any, Any], form: Form, draft: Draft, type_errors: Sequence[Mistake]
) -> Iterator[Mistake]:
    """A game stops at type errors, so validate again without those entries to find the rest."""
    wrong, rest = {mistake.at[:2] for mistake in type_errors}, dict(draft.data)
    set_aside: list[str] = []
    was: dict[Trail, Trail] = {}
    for name, entries in draft.data.items():
        if isinstance(entries, list):
            rest[name] = []
            for number, entry in enumerate(entries):
                if (name, number) in wrong:
                    set_aside += names_of(entry, form.field(name).entry)[:1]
                else:
                    was[name, len(rest[name])] = name, number
                    rest[name].append(entry)
    mistakes, are_type_errors = _refusals(game, rest)
    for mistake in () if are_type_errors else mistakes:
        moved = Mistake(mistake.cause, (*was.get(mistake.at[:2], mistake.at[:2]), *mistake.at[2:]))
        if draft.entry_of(moved) and not any(f"“{name}”" in moved.cause for name in set_aside):
            yield moved


def _refusals(game: Game[Any, Any], data: Mapping[str, Any]) -> tuple[list[Mistake], bool]:
    try:
        game.faces(game.read_pack(Pack.of(data).data()))
    except BadPack as error:
        return list(error.mistakes), isinstance(error, SchemaMismatch)
    except Exception as error:
        return [Mistake(f"{game.title} fails to read this pack ({error!r})")], False
    return [], False


def _meant(mistake: Mistake, draft: Draft, form: Form) -> str:
    """A hint for an entry that lacks fields: its name may be an existing entry's, misspelt."""
    match mistake.at:
        case (str(name), int(number)) if mistake.cause.endswith("missing"):
            entry = form.field(name).entry
            known = [n for each in draft.standard.get(name, ()) for n in names_of(each, entry)]
            names = names_of(draft.data[name][number], entry)
            for given in reversed(names):
                if given not in known and (hint := did_you_mean(given, known, 0.8)):
                    return f", as {quoted(given)} is new.{hint}"
            if known and names and mistake.cause.endswith("are missing"):
                return f", as {quoted(names[-1])} is new"
    return ""
