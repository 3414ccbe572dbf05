"""A pack's `[pack]` table: its name, and what it replaces or removes in the game's own pack."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from longtable.catalogue.packs.coercion import Coercer
from longtable.catalogue.packs.documents import Document, folded
from longtable.catalogue.packs.files import Files
from longtable.catalogue.packs.findings import Place
from longtable.engine import BadPack, read_as
from longtable.engine.content.packs import form_of
from longtable.table.controls.pack_choice import LONGEST_PACK_NAME, STANDARD


@dataclass(frozen=True, slots=True)
class Manifest:
    name: Annotated[str, Field(max_length=LONGEST_PACK_NAME)] = ""
    summary: Annotated[str, Field(max_length=200)] = ""
    game: str = ""
    language: Annotated[str, Field(pattern=r"^([A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*)?$")] = ""
    encoding: str = ""
    replace: tuple[str, ...] | None = None
    remove: tuple[str, ...] = ()


def take_manifest(files: Files) -> tuple[Manifest, Document | None]:
    """Remove `[pack]` from the document that has it, and return both."""
    found: tuple[Manifest, Document | None] = Manifest(), None
    for document in files.documents:
        for key in [key for key in document.data if folded(key) == "pack"]:
            table = document.data.pop(key)
            if found[1]:
                cause = (
                    f"[pack] is also in {found[1].source.file.name}, and a pack can have only one"
                )
                files.findings.mistake(document.place(("pack",)), cause)
                continue
            noted = len(files.findings.mistakes)
            table = Coercer(document, files.findings).coerce(table, form_of(Manifest), ("pack",))
            try:
                found = read_as(Manifest, table), document
            except BadPack as error:
                files.all_read, found = False, (Manifest(), document)
                for mistake in () if len(files.findings.mistakes) > noted else error.mistakes:
                    files.findings.mistake(document.place(("pack", *mistake.at)), mistake.cause)
    manifest, holder = found
    if folded(name_of(manifest, files.path)) == folded(STANDARD):
        place = holder.place(("pack", "name")) if holder else Place(files.path)
        files.findings.mistake(place, f"“{STANDARD}” is the game's own pack. Choose another name")
    return found


def name_of(manifest: Manifest, path: Path) -> str:
    """The manifest's name, or else one from the path: “party-words.csv” gives “Party words”."""
    stem = path.resolve().name if path.is_dir() else path.name.partition(".")[0]
    words = " ".join(stem.replace("-", " ").replace("_", " ").split()) or "House rules"
    printable = words.encode(errors="replace").decode()
    return manifest.name.strip() or (printable[0].upper() + printable[1:])[:LONGEST_PACK_NAME]
