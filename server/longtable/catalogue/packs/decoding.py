"""Turning a file's bytes into text, or into the rows of a workbook."""

import datetime
import io
import re
import unicodedata
from collections.abc import Iterator

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from longtable.catalogue.packs.findings import Findings, Place
from longtable.engine.wording import listed, quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets save as plain CSV. With more candidates, chardet misreads more short lists.
_LEGACY = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "cp949", "gb18030", "big5", "mac_roman"),
)
_GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€|ï»¿")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_WORD = re.compile(r'[^\s,;|"]+')


class NumberCell(str):
    """A workbook's number. Unlike typed text, “1.125” here can mean only one thing."""


class UnusableCell(str):
    """A workbook's date or error. It is a mistake only in a column that the game reads."""

    cause = "is a date or a time. Format the cell as text, and type it again"


def decode(raw: bytes, place: Place, findings: Findings, named: str | None = None) -> str | None:
    """The text with Unix line ends, or None after a mistake. `named` replaces the guess."""
    encoding = chardet.detect(
        raw.removesuffix(b"\x1a"),  # Some Windows editors end a file with Ctrl+Z.
        max_bytes=len(raw) + 1,
        include_encodings=[*_UNICODE, *([named] if named else _LEGACY)],
        no_match_encoding=named or "utf-8",
        compat_names=False,
    )["encoding"]
    if encoding is None or raw.startswith(b"{\\rtf"):
        findings.mistake(place, "this is not plain text. Save it as CSV UTF-8, .xlsx or .ods")
        return None
    text = re.sub(r"\r+\n|\r", "\n", raw.decode(encoding, errors="replace"))
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").rstrip("\x1a"))
    if not encoding.startswith("utf-8") and (encoding in _UNICODE or not raw.isascii()):
        words = dict.fromkeys(_WORD.findall(text))
        sample = listed(map(quoted, ([w for w in words if not w.isascii()] or [*words])[:3]))
        advice = "If that is wrong, save the file as UTF-8."
        findings.encodings.append(f"{place}: read as {encoding}: {sample}. {advice}")
    if garbled := _GARBLED.search(text):
        cause = "an accent or a quote was garbled by an earlier save. Type it again"
        findings.mistake(place.at(text.count("\n", 0, garbled.start()) + 1), cause)
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def is_known_encoding(name: object) -> bool:
    try:
        return isinstance(name, str) and bool(
            chardet.detect(b"", include_encodings=[name, "utf-8"])
        )
    except ValueError:
        return False


def worksheets(
    raw: bytes, place: Place, findings: Findings
) -> Iterator[tuple[Place, list[list[str]]]]:
    """Each visible sheet that holds something, with its rows from the first."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        for sheet in workbook.sheets_metadata:
            here = Place(place.file, sheet.name)
            if sheet.visible != SheetVisibleEnum.Visible:
                findings.note(here, "left out, as it is hidden")
                continue
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if rows := cells.to_python(skip_empty_area=False, preserve_errors=True):
                yield here, [[_cell(value) for value in row] for row in rows]
    except CalamineError as error:
        cause = f"this workbook cannot be read ({error}). Save it as .xlsx, without a password"
        findings.mistake(place, cause)


def _cell(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            # A spreadsheet shows 15 digits, which hides the rounding errors of its formulas.
            return NumberCell(f"{value:.15g}")
        case CellError():
            cell = UnusableCell(value.value)
            cell.cause = f"holds the spreadsheet's error {value.value}"
            return cell
        case datetime.date() | datetime.time() | datetime.timedelta():
            return UnusableCell(value)
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", str(value)))
