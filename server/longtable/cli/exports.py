"""`longtable verify` and `longtable replay`, which work on an export without a server."""

from pathlib import Path
from typing import Annotated

import orjson
import typer

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import limited_audit
from longtable.cli.failure import Failure
from longtable.engine.chance import hash_seed
from longtable.engine.data.encoding import encode
from longtable.table.export.audit import Audit
from longtable.table.export.exports import LARGEST_EXPORT
from longtable.table.export.fingerprints import fingerprint
from longtable.table.export.transcripts import transcript
from longtable.table.views.builder import seat_in_replay, view

ExportFile = Annotated[Path, typer.Argument(help="A game's exported log.")]
GamePaths = Annotated[
    list[Path] | None, typer.Option(help="The file or folder of a game that is not installed.")
]


def verify(file: ExportFile, game: GamePaths = None) -> None:
    """Check an exported game's seed, every move and its result."""
    audit = _audit_of(file, game)
    records = sum(1 for _ in limited_audit(audit))
    table = audit.table
    print(f"{audit.rules.game.title}: the seed, all {records} records and the result hold.")
    if table.seeded:
        print("Whoever made this table chose its seed, so they could know every card.")
    if table.fork:
        print(f"Its first {table.fork.at} records are copied from table {table.fork.parent}.")
    print(f"Seed hash: {hash_seed(table.seed)}")
    print(f"Fingerprint: {fingerprint(table)}")


def replay(
    file: ExportFile,
    at: Annotated[
        int | None, typer.Option(metavar="SEQ", help="Print the view after this record.")
    ] = None,
    seat: Annotated[int | None, typer.Option(help="See it as this seat did, from 0.")] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Print the view as one line: by default, the last.")
    ] = False,
    game: GamePaths = None,
) -> None:
    """Print an exported game's transcript, or one view of it."""
    audit = _audit_of(file, game)
    history = list(limited_audit(audit))
    last = audit.table
    if seat is not None and not 0 <= seat < len(last.players):
        raise Failure(f"--seat must be from 0 to {len(last.players) - 1}.")
    if at is not None and not 1 <= at <= last.seq:
        raise Failure(f"--at must be from 1 to {last.seq}.")
    if at is None and not json:
        print(*transcript(audit.rules, history, seat), sep="\n")
        return
    _, then = history[(at or last.seq) - 1]
    player = None if seat is None else last.players[seat].id
    seen = encode(view(audit.rules, then, seat_in_replay(then, last, player)))
    print((seen if json else orjson.dumps(orjson.loads(seen), option=orjson.OPT_INDENT_2)).decode())


def _audit_of(file: Path, games: list[Path] | None) -> Audit:
    try:
        with file.open("rb") as opened:
            export = opened.read(LARGEST_EXPORT + 1)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    return Audit(export, Catalogue.discover(games or ()).bind)
