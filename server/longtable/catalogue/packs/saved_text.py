"""A file's text, however an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata
from itertools import pairwise
from pathlib import Path

from longtable.catalogue.packs.findings import Findings, Place
from longtable.engine.wording import quoted

LARGEST_FILE = 4 * 1024 * 1024
SAVE_AS_CSV = "In the spreadsheet, choose Save As or Download, and then “CSV UTF-8”"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": f"this is a workbook or a zip file, not text. {SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"this is a workbook, not text. {SAVE_AS_CSV}",
    b"{\\rtf": "this is rich text. Save it as plain text",
}
_WESTERN = {"cp1252": "Windows", "mac_roman": "Mac"}
_USUAL = set("àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ‘’“”–—…€£«»\u00a0")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]*[\x80-\U0010ffff][A-Za-z\x80-\U0010ffff]*")
_GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€|ï»¿")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def read_text(file: Path, findings: Findings) -> str | None:
    """With plain line ends, and every line still in its place. None if it cannot be read."""
    try:
        with file.open("rb") as opened:
            raw = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        findings.mistake(Place(file), f"it cannot be read ({error.strerror})")
        return None
    cause = next((cause for start, cause in _NOT_TEXT.items() if raw.startswith(start)), None)
    if cause or len(raw) > LARGEST_FILE:
        findings.mistake(Place(file), cause or f"a file can have up to {LARGEST_FILE >> 20} MiB")
        return None
    if (text := _decoded(raw, file, findings)) is None:
        return None
    text = unicodedata.normalize("NFC", _plain_ends(text).lstrip("\ufeff").rstrip("\x1a"))
    if garbled := _GARBLED.search(text):
        cause = "an accent or a quote was garbled by an earlier save. Type it again"
        findings.mistake(Place(file, line_at(text, garbled.start())), cause)
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _plain_ends(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)


def _decoded(raw: bytes, file: Path, findings: Findings) -> str | None:
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        before = _plain_ends(raw[: error.start].decode(encoding, errors="replace"))
    place = Place(file, line_at(before, len(before)))
    # No file says which older encoding it has. Only Western text can be told by its look.
    readings = {system: raw.decode(name, errors="replace") for name, system in _WESTERN.items()}
    likely = [system for system, text in readings.items() if _looks_western(text)]
    if encoding != "utf-8" or not likely:
        findings.mistake(place, f"the file must be saved as UTF-8. {SAVE_AS_CSV}")
        return None
    system = max(likely, key=lambda system: sum(c in _USUAL for c in readings[system]))
    word = quoted(_WORD.findall(readings[system])[0])
    findings.note(place, f"read as Western {system} text. If {word} is wrong, save it as UTF-8")
    return readings[system]


def _looks_western(text: str) -> bool:
    return all(_is_western(word) for word in _WORD.findall(text))


def _is_western(word: str) -> bool:
    odd = [c for c in word if not c.isascii()]
    accents = sum(c.isalpha() for c in odd)
    capital_inside = any(b.isupper() and not b.isascii() and a.islower() for a, b in pairwise(word))
    known = all(c.lower() in _USUAL or c in "šžŠŽÿ¡¿" for c in odd)
    return known and not capital_inside and (len(word) == 1 or accents <= 0.7 * len(word))
