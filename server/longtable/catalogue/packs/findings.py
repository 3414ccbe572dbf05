"""The mistakes and notes about a pack's files, each with its file and line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from longtable.engine import BadPack, counted

_REPEATS_SHOWN = 5
_LONGEST_CAUSE = 400


@dataclass(frozen=True, slots=True, order=True)
class Place:
    file: Path
    sheet: str = ""
    """The sheet's name, if the file is a workbook."""
    line: int = 0
    """0 for the file or sheet as a whole."""

    def at(self, line: int) -> "Place":
        return Place(self.file, self.sheet, line)

    def __str__(self) -> str:
        whole = f"{self.file}, sheet “{self.sheet}”" if self.sheet else str(self.file)
        return f"{whole}, {'row' if self.sheet else 'line'} {self.line}" if self.line else whole


class BadFiles(BadPack):
    """Each of its mistakes begins with a file and a line."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


@dataclass
class Findings:
    mistakes: list[tuple[Place, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or left out. None of it stops a pack from being played."""
    encodings: list[str] = field(default_factory=list)
    """How each file that is not UTF-8 was read. A wrong guess may explain the mistakes."""

    def mistake(self, place: Place, cause: str) -> None:
        self.mistakes.append((place, cause))

    def note(self, place: Place, remark: str) -> None:
        self.notes.append(_sentence(place, remark))

    def raise_any(self) -> None:
        if self.mistakes:
            raise BadFiles(*self._lines(), *self.encodings)

    def _lines(self) -> Iterator[str]:
        mistakes = sorted(dict.fromkeys(self.mistakes), key=lambda mistake: mistake[0])
        alike: dict[tuple[Place, str], list[int]] = {}
        for place, cause in mistakes:
            alike.setdefault((place.at(0), cause), []).append(place.line)
        for place, cause in mistakes:
            first, *rest = alike[place.at(0), cause]
            if len(rest) < _REPEATS_SHOWN:
                yield _sentence(place, cause)
            elif place.line == first:
                more = f"{counted(len(rest), 'more line')}: {_runs(rest)}"
                yield f"{_sentence(place, cause)} The same goes for {more}."


def _sentence(place: Place, cause: str) -> str:
    # A game may repeat a value in its cause, however long.
    cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}…"
    return f"{place}: {cause}{'' if cause.endswith(('.', '?')) else '.'}"


def _runs(lines: list[int]) -> str:
    """Line numbers as ranges, such as “3-9, 12”."""
    every = set(lines)
    starts = [line for line in lines if line - 1 not in every]
    ends = [line for line in lines if line + 1 not in every]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
