"""Adds a finished and a half-played log to tests/archive/ for each rules version that has none.

A log that is there is never replaced: it stands for the games that people have stored.
With --transcripts, the transcripts are written again from the logs, for a change of wording.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from longtable.catalogue.catalogue import Catalogue
from longtable.table.export.audit import Audit
from longtable.table.export.transcripts import transcript
from longtable.table.outcomes import replay, stamp_all
from longtable.table.records import Created, Record, decode_record, encode_record
from longtable.table.reducer import new_table
from longtable.table.state import Rules, Table
from longtable.testing.simulation import Match, PlayerKind

ARCHIVE = Path(__file__).resolve().parents[1] / "tests" / "archive"
WITH_OUTCOMES = "format-2.jsonl"


def transcripts(folder: Path, catalogue: Catalogue) -> dict[str, str]:
    """By file name. The half-played log uses the packs that the finished one's export holds."""
    audit = Audit((folder / "finished.jsonl").read_bytes(), catalogue.bind)
    histories = {"finished.txt": list(audit)}
    histories["half-played.txt"] = list(history_of(audit.rules, folder / "half-played.jsonl"))
    return {
        name: "".join(f"{line}\n" for line in transcript(audit.rules, history))
        for name, history in histories.items()
    }


def history_of(rules: Rules, log: Path) -> Iterator[tuple[Record, Table]]:
    created, *records = map(decode_record, log.read_bytes().splitlines())
    assert isinstance(created, Created)
    yield created, (table := new_table(created))
    for record in records:
        yield record, (table := replay(rules, table, record))


def _played(rules: Rules, seats: int, seed: str) -> Match:
    seats = max(rules.game.min_seats, min(seats, rules.game.max_seats))
    kinds: list[PlayerKind] = ["random" if seat == 2 else "bot" for seat in range(seats)]
    return Match(rules, seats, seed).finish(kinds)


def _write_logs(rules: Rules, folder: Path) -> None:
    export = _played(rules, 4, "archive/finished").export()
    log = _played(rules, 3, "archive/half-played").log
    stored = [encode_record(record) + b"\n" for record in log[: len(log) // 2]]
    folder.mkdir(parents=True)
    (folder / "finished.jsonl").write_bytes(export)
    (folder / "half-played.jsonl").write_bytes(b"".join(stored))


def _add_outcomes(folder: Path, catalogue: Catalogue) -> None:
    """For a game archived in format 1: its records again, with the outcomes that they lack."""
    audit = Audit((folder / "finished.jsonl").read_bytes(), catalogue.bind)
    created, *records = (record for record, _ in audit)
    assert isinstance(created, Created)
    if created.format == 1:
        created = replace(created, format=2, table_rules=1)
        log = [created, *stamp_all(audit.rules, created, records)]
        (folder / WITH_OUTCOMES).write_bytes(b"".join(encode_record(r) + b"\n" for r in log))
        print(f"Wrote {(folder / WITH_OUTCOMES).relative_to(ARCHIVE.parents[1])}")


def main() -> None:
    catalogue = Catalogue.discover()
    folders = sorted(ARCHIVE.glob("*/rules-*")) if "--transcripts" in sys.argv else []
    for id, rules in catalogue.offered.items():
        if not (folder := ARCHIVE / id / f"rules-{rules.game.rules_version}").exists():
            _write_logs(rules, folder)
            folders.append(folder)
    for folder in sorted(ARCHIVE.glob("*/rules-*")):
        if not (folder / WITH_OUTCOMES).exists():
            _add_outcomes(folder, catalogue)
    for folder in folders:
        for name, text in transcripts(folder, catalogue).items():
            (folder / name).write_text(text, encoding="utf-8")
        print(f"Wrote {folder.relative_to(ARCHIVE.parents[1])}")


if __name__ == "__main__":
    main()
