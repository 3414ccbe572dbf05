"""Converting what somebody typed to the type that the game expects there."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from longtable.catalogue.packs.decoding import NumberCell, UnusableCell
from longtable.catalogue.packs.documents import Document, folded
from longtable.catalogue.packs.findings import Findings
from longtable.engine.content.forms import Form
from longtable.engine.errors import Trail
from longtable.engine.wording import quoted

_LARGEST = 2**53
"""JavaScript cannot hold larger integers exactly."""
_FLAGS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0"), False
)
_SHEET_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|NAME\?)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HTML = re.compile(r"</\w+>|<br ?/?>|&(?:nbsp|amp|quot|lt|gt|#\d+);")
_ID = re.compile(r"[\w-]+\.[\w-]+")


class Invalid(list[Any]):
    """Replaces a value whose mistake was reported. No game accepts it, and no two are equal."""


@dataclass
class Coercer:
    """Reports values that the game could misread. Other bad ones are left for it to refuse."""

    document: Document
    findings: Findings

    def coerce(self, value: Any, form: Form, trail: Trail) -> Any:
        if isinstance(value, str) and self.document.is_sheet:
            value = self._from_cell(value, form, trail)
        if isinstance(value, Invalid):
            return value
        if isinstance(value, dict):
            return self._table(value, form, trail)
        if isinstance(value, list):
            return [self.coerce(item, form.item(n), (*trail, n)) for n, item in enumerate(value)]
        if not isinstance(value, str | int | float):
            return self._wrong(trail, "is a date or a time. Put it in double quotes")
        if form.kind in ("integer", "number"):
            return self._number(value, form, trail)
        if isinstance(value, str):
            return self._text(value, form, trail)
        if not abs(value) <= _LARGEST:  # Written so that NaN fails too.
            return self._wrong(trail, "is too large")
        return str(value) if form.kind == "string" and type(value) is int else value

    def _table(self, table: dict[str, Any], form: Form, trail: Trail) -> dict[str, Any]:
        if form.tag:
            table = {spelt(name, [form.tag]): value for name, value in table.items()}
            if isinstance(verb := table.get(form.tag), str):
                table[form.tag] = spelt(verb, form.verbs)
            form = form.taken_by(table)
        coerced = {}
        for given, value in table.items():
            if (name := spelt(given, form.fields)) in coerced:
                self._wrong((*trail, given), "is set twice")
            coerced[name] = self.coerce(value, form.field(name), (*trail, name))
        return coerced

    def _from_cell(self, cell: str, form: Form, trail: Trail) -> Any:
        if isinstance(cell, UnusableCell):
            return self._wrong(trail, cell.cause)
        if isinstance(cell, NumberCell) and form.kind in ("integer", "number"):
            return float(cell)
        if _SHEET_ERROR.fullmatch(cell):
            return self._wrong(trail, f"holds the spreadsheet's error {cell}")
        if form.kind not in ("array", "object") or isinstance(trail[-1], int):
            return " ".join(cell.split())
        # In a list of texts, a brace opens a blank such as “{god}”, and not a table.
        is_texts = form.kind == "array" and form.item().kind == "string"
        if cell.startswith("[" if is_texts else ("[", "{")):
            value = _inline(cell if cell.startswith("[") or form.kind == "object" else f"[{cell}]")
            return self._wrong(trail, "is not written as TOML would") if value is None else value
        if form.kind == "object":
            return cell
        by_comma = [part.strip() for part in re.split("[,;]", cell)]
        is_prose = form.item().kind == "string" and not form.item().choices
        if re.search("[|\n]", cell) or (is_prose and not all(map(_ID.fullmatch, by_comma))):
            return [part for part in re.split("[|\n]", cell) if part.strip()]
        return list(filter(None, by_comma))

    def _text(self, text: str, form: Form, trail: Trail) -> Any:
        if _CONTROL.search(text):
            return self._wrong(trail, "has an unprintable character in it. Type it again")
        if html := _HTML.search(text):
            return self._wrong(
                trail, f"has {quoted(html[0])} from a web page. Text is shown as typed"
            )
        if form.kind == "boolean":
            return _FLAGS.get(folded(text), text)
        return spelt(text, [choice for choice in form.choices if isinstance(choice, str)])

    def _number(self, value: str | float, form: Form, trail: Trail) -> float | Invalid:
        whole = form.kind == "integer"
        number = _number_in(value, self.document.decimal_mark) if isinstance(value, str) else value
        if number is None or isinstance(number, bool) or not abs(number) < _LARGEST:
            kind = "a whole number" if whole else "a number"
            return self._wrong(trail, f"must be {kind} in plain digits, not {quoted(value)}")
        return int(number) if number == int(number) else number

    def _wrong(self, trail: Trail, what: str) -> Invalid:
        field = next(step for step in reversed(trail) if isinstance(step, str))
        self.findings.mistake(self.document.place(trail), f"{quoted(field)} {what}")
        return Invalid([None, len(self.findings.mistakes)])


def spelt(given: str, known: Iterable[str]) -> str:
    """The known name that differs from `given` only in how it is written, if any."""
    names = list(known)
    if not names or given in names:
        return given
    return next(
        (name for name in names if _either_spelling(name) == _either_spelling(given)), given
    )


def _either_spelling(name: str) -> str:
    """A key that is equal for British and American spellings, such as “armour” and “armor”."""
    return re.sub("re$", "er", folded(name).replace("z", "s").replace("our", "or")) or name


def _inline(cell: str) -> Any:
    # A spreadsheet curls quotes as they are typed.
    for text in (cell, re.sub("[“”„]", '"', cell)):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {text}")["value"]
    return None


def _number_in(text: str, decimal_mark: str) -> float | None:
    """The number, or None if it is invalid or ambiguous: “1.000” may be one or a thousand."""
    text = unicodedata.normalize("NFKC", text).strip().replace("\u2212", "-")
    grouping = "." if decimal_mark == "," else ","
    if re.fullmatch(
        rf"[+-]?[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+(?:[{decimal_mark}]\d+)?", text
    ):
        text = re.sub(f"[{grouping} '’]", "", text)
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    if not re.fullmatch(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?", text):
        return None
    return float(text.replace(",", "."))
