"""The files at a pack's path, each read as far as it can be without knowing the game."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from longtable.catalogue.packs.documents import Document, read_toml
from longtable.catalogue.packs.findings import Findings, Place
from longtable.catalogue.packs.saved_text import SAVE_AS_CSV, read_text
from longtable.catalogue.packs.sheets import Sheet

_SHEETS = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass
class Files:
    path: Path
    findings: Findings = field(default_factory=Findings)
    documents: list[Document] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    all_read: bool = True

    def __post_init__(self) -> None:
        files = pack_files(self.path) if self.path.is_dir() else [self.path]
        for file in files:
            text = read_text(file, self.findings)
            if text is None:
                self.all_read = False
            elif _kind(file) != ".toml":
                self.sheets.append(Sheet(file, text))
            elif document := read_toml(file, text, self.findings):
                self.documents.append(document)
            else:
                self.all_read = False
        for file in _visible(self.path):
            if _kind(file) in _WORKBOOKS and not any(file.stem in read.stem for read in files):
                self.findings.note(Place(file), f"a workbook is not read. {SAVE_AS_CSV}")


def pack_files(folder: Path) -> list[Path]:
    return [f for f in _visible(folder) if _kind(f) in (".toml", *_SHEETS, ".txt") and f.is_file()]


def packs_at(path: Path) -> list[Path]:
    """The path itself, unless it is a folder that holds only folders of packs."""
    if any(_kind(file) != ".txt" for file in pack_files(path)):
        return [path]
    return [folder for folder in _visible(path) if pack_files(folder)] or [path]


def may_be_prose(sheet: Sheet, path: Path) -> bool:
    """A folder's text file may be a spreadsheet's, or only a README."""
    return sheet.file != path and _kind(sheet.file) == ".txt"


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
