"""The dev table as a deal and its moves, which is all that outlives a save."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import orjson

from longtable.dev.shapes import Deal, LoggedMove


@dataclass(slots=True)
class Script:
    deal: Deal | None = None
    moves: list[LoggedMove] = field(default_factory=list)
    """They include any that the present rules refuse, which a later save may mend."""
    at: int = 0
    """Where the author last put the slider."""

    @classmethod
    def read(cls, file: Path) -> Self:
        return cls(**orjson.loads(file.read_bytes())) if file.exists() else cls()

    def write(self, file: Path) -> None:
        """In one step, since a save may kill this process at any moment."""
        draft = file.with_suffix(".draft")
        draft.write_bytes(orjson.dumps(self))
        draft.replace(file)
