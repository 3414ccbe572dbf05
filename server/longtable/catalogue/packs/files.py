"""The files at a pack's path, each read as far as it can be without knowing the game."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from longtable.catalogue.packs.decoding import decode, is_known_encoding, worksheets
from longtable.catalogue.packs.documents import Document, folded, read_toml
from longtable.catalogue.packs.findings import Findings, Place
from longtable.catalogue.packs.sheets import LARGEST_FILE, Sheet
from longtable.engine.wording import quoted

_SHEETS = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xls", ".ods")


@dataclass
class Files:
    path: Path
    encoding: str | None = None
    findings: Findings = field(default_factory=Findings)
    documents: list[Document] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    all_read: bool = True

    def __post_init__(self) -> None:
        files = pack_files(self.path) if self.path.is_dir() else [self.path]
        texts = [file for file in files if _kind(file) in (*_SHEETS, ".txt")]
        for file in files:
            saved_as = [text for text in texts if file.stem in text.stem]
            if saved_as and _kind(file) in _WORKBOOKS:
                self.findings.note(Place(file), f"left out, as {saved_as[0].name} is read instead")
            elif not self._read(file):
                self.all_read = False
        for file in _visible(self.path):
            if _kind(file) == ".numbers":
                self.findings.note(Place(file), "left out. Export it from Numbers as .xlsx or CSV")

    def _read(self, file: Path) -> bool:
        place, findings = Place(file), self.findings
        try:
            with file.open("rb") as opened:
                raw = opened.read(LARGEST_FILE + 1)
        except OSError as error:
            findings.mistake(place, f"it cannot be read ({error.strerror})")
            return False
        if len(raw) > LARGEST_FILE:
            findings.mistake(place, f"a file can have up to {LARGEST_FILE >> 20} MiB")
            return False
        if _kind(file) in _WORKBOOKS:
            before = len(findings.mistakes)
            self.sheets += (Sheet(*sheet) for sheet in worksheets(raw, place, findings))
            return len(findings.mistakes) == before
        if (text := decode(raw, place, findings, self.encoding)) is None:
            return False
        if _kind(file) != ".toml":
            self.sheets.append(Sheet(place, text))
        elif document := read_toml(file, text, findings):
            self.documents.append(document)
        else:
            return False
        return True


def read_files(path: Path) -> Files:
    """The files are read a second time if one of them names an encoding under `[pack]`."""
    files = Files(path)
    for document in files.documents:
        table = next((v for key, v in document.data.items() if folded(key) == "pack"), None)
        for key, name in table.items() if isinstance(table, dict) else ():
            if folded(key) == "encoding" and is_known_encoding(name):
                return Files(path, name)
            if folded(key) == "encoding":
                cause = f"no encoding is called {quoted(name)}. Use a name such as “windows-1250”"
                files.findings.mistake(document.place(("pack", key)), cause)
    return files


def pack_files(folder: Path) -> list[Path]:
    kinds = (".toml", *_SHEETS, ".txt", *_WORKBOOKS)
    return [file for file in _visible(folder) if _kind(file) in kinds and file.is_file()]


def packs_at(path: Path) -> list[Path]:
    """The path itself, unless it is a folder that holds only folders of packs."""
    if any(_kind(file) in (".toml", *_SHEETS) for file in pack_files(path)):
        return [path]
    return [folder for folder in _visible(path) if pack_files(folder)] or [path]


def may_be_prose(sheet: Sheet, path: Path) -> bool:
    """A .txt file in a folder may be a saved spreadsheet, or only a README."""
    return sheet.source.file != path and _kind(sheet.source.file) == ".txt"


def _visible(folder: Path) -> list[Path]:
    """Without the hidden files and lock files that editors leave."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (it is sorted by name alone)
    except OSError:
        return []
    return [folder / name for name in names if not name.startswith((".", "~"))]


def _kind(file: Path) -> str:
    # Notepad adds “.txt” to whatever name it is given.
    inner = Path(file.name.lower().removesuffix(".txt")).suffix
    return inner if inner in (".toml", *_SHEETS) else file.suffix.lower()
