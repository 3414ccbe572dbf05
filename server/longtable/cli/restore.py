"""`longtable restore`."""

import asyncio
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from longtable.catalogue.catalogue import Catalogue
from longtable.cli.backup import STANDARD_STREAM, named, tables
from longtable.cli.failure import Failure
from longtable.cli.serve_flags import flag
from longtable.cli.store_flags import DEFAULT_DATA, Data, Redis, WaitReplicas, expanded
from longtable.history import restore as restoring
from longtable.history.restore import Outcome, RestoreReport
from longtable.store import StoreUnavailable, TableCopy, backup_file
from longtable.store.backup_file import BadBackup
from longtable.store.opening import open_store

_MOST_IN_MEMORY = 64 * 1024 * 1024
_FATES = {
    Outcome.ADDED: "added",
    Outcome.ADVANCED: "brought up to date",
    Outcome.REPLACED: "replaced",
    Outcome.PRESENT: "already there",
}


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")],
    data: Data = DEFAULT_DATA,
    redis: Redis = None,
    wait_replicas: WaitReplicas = 0,
    game: Annotated[
        list[Path] | None, flag("game", "Also restore tables of the game in this file or folder.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace tables that differ from the backup's.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Only check that the file is whole.")
    ] = False,
) -> None:
    """Add a backup's tables to a store, of any kind. The server may be running."""
    name = "Standard input" if file == STANDARD_STREAM else str(file)
    folder = expanded(data)

    async def run(source: IO[bytes], catalogue: Catalogue) -> RestoreReport:
        store = await open_store(folder, redis, wait_replicas=wait_replicas, guest=True)
        try:
            items = backup_file.read(source)
            return await restoring.restore(store, catalogue, items, replacing=replace)
        except StoreUnavailable as error:
            raise Failure(f"{str(error).rstrip('.')}; restore again to finish.") from None
        finally:
            await store.close()

    try:
        with _rereadable(file) as source:
            count = sum(isinstance(item, TableCopy) for item in backup_file.read(source))
            if check:
                print(f"{name} is whole, and holds {tables(count)}.")
                return
            restored = asyncio.run(run(source, Catalogue.discover(game or ())))
    except BadBackup as error:
        raise Failure(f"{name} {error}.") from None
    except OSError as error:
        raise Failure(f"{name} cannot be read: {error.strerror}.") from None
    _report(restored, "Redis" if redis else str(folder))


@contextmanager
def _rereadable(file: Path) -> Iterator[IO[bytes]]:
    """A backup is checked in full before it is used, so a pipe is copied to a file first."""
    if file == STANDARD_STREAM and sys.stdin.isatty():
        raise Failure("Name a backup, or send one in with <.")
    with ExitStack() as opened:
        source: IO[bytes] = sys.stdin.buffer
        if file != STANDARD_STREAM:
            source = opened.enter_context(expanded(file).open("rb"))
        if not source.seekable():
            kept = opened.enter_context(tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY))
            shutil.copyfileobj(source, kept)
            source = kept
        yield source


def _report(restored: RestoreReport, where: str) -> None:
    codes = restored.codes
    done = [
        f"{tables(len(codes[outcome]))} {words}"
        for outcome, words in _FATES.items()
        if codes[outcome]
    ]
    print(f"Restored to {where}: {', '.join(done) or 'no tables'}.")
    if restored.damaged:
        print(f"Damaged before they were backed up: {named(restored.damaged)}.", file=sys.stderr)
    if "vapid" in restored.other_settings:
        print(
            "This store keeps its own push key, so a device is not notified until it opens"
            " its table again.",
            file=sys.stderr,
        )
    problems = []
    for message, left_out in restored.left_out.items():
        cause = message.partition(": ")[2].rstrip(".")
        remedy = "; name its file or folder with --game" if cause.endswith("installed") else ""
        problems.append(f"Left out {named(left_out)}, as {cause}{remedy}.")
    if different := codes[Outcome.DIFFERENT]:
        problems.append(
            f"Left out {named(different)}, as the store has other records under the same code;"
            " --replace would discard those."
        )
    if problems:
        raise Failure("\n".join(problems))
