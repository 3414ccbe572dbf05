"""`longtable replay`."""

from typing import Annotated

import orjson
import typer

from longtable.cli.export_file import ExportFile, GamePaths, audit_of
from longtable.cli.failure import Failure
from longtable.engine.encoding import encode
from longtable.table.export.transcripts import transcript
from longtable.table.views.builder import seat_in_replay, view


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
    audit = audit_of(file, game)
    history = list(audit)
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
