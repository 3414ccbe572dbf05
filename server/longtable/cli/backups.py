"""`longtable backup` and `longtable restore`."""

import asyncio
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from longtable.catalogue.catalogue import Catalogue
from longtable.cli.failure import Failure
from longtable.cli.flags import DEFAULT_DATA, Data, Redis, WaitReplicas, expanded, flag
from longtable.history import restore as restoring
from longtable.history.backup import BackupReport, back_up
from longtable.history.restore import Outcome, RestoreReport
from longtable.store import StoreUnavailable, TableCopy, backup_file
from longtable.store.backup_file import BadBackup
from longtable.store.opening import open_store
from longtable.store.sqlite import DATABASE

_STANDARD_STREAM = Path("-")
_MOST_NAMED = 10

_MOST_IN_MEMORY = 64 * 1024 * 1024
_FATES = {
    Outcome.ADDED: "added",
    Outcome.ADVANCED: "brought up to date",
    Outcome.REPLACED: "replaced",
    Outcome.PRESENT: "already there",
}


def backup(
    file: Annotated[Path, typer.Argument(help="Such as games.jsonl.gz, or - for standard output.")],
    data: Data = DEFAULT_DATA,
    redis: Redis = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the file if it exists.")
    ] = False,
) -> None:
    """Copy every table to a file. The server may be running."""
    folder = expanded(data)

    async def run(output: IO[bytes]) -> BackupReport:
        store = await open_store(folder, redis, guest=True)
        try:
            return await back_up(store, output)
        finally:
            await store.close()

    # Opening a store creates it, so a mistyped folder would give a valid but empty backup.
    if not redis and not os.path.isfile(folder / DATABASE):  # noqa: PTH113 (pathlib may raise)
        raise Failure(f"No games can be read in {folder}: name their store with --data or --redis.")
    piped = file == _STANDARD_STREAM
    name = "standard output" if piped else str(file)
    try:
        with _standard_output() if piped else _atomic_file(file, overwrite) as output:
            taken = asyncio.run(run(output))
    except OSError as error:
        raise Failure(f"Cannot write the backup to {name}: {error.strerror}.") from None
    print(
        f"Backed up {_tables(taken.tables)} from {'Redis' if redis else folder} to {name}.",
        file=sys.stderr if piped else sys.stdout,
    )
    if taken.damaged:
        print(f"Damaged in the store, and copied so: {_named(taken.damaged)}.", file=sys.stderr)


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"


def _named(codes: Sequence[str]) -> str:
    more = len(codes) - _MOST_NAMED
    return ", ".join(codes[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise Failure("A backup is not text: name a file, or send it to one with >.")
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        yield output


@contextmanager
def _atomic_file(file: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """Write a file atomically, for its owner alone: it holds games' seeds and the push key."""
    path = Path(os.path.realpath(expanded(file)))
    if path.exists() and not path.is_file():
        raise Failure(f"{file} is not a file: name one, such as games.jsonl.gz.")
    if path.exists() and not overwrite:
        raise Failure(f"{file} already exists: choose another name, or add --overwrite.")
    descriptor, partial = tempfile.mkstemp(".partial", ".longtable-", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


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
    name = "Standard input" if file == _STANDARD_STREAM else str(file)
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
                print(f"{name} is whole, and holds {_tables(count)}.")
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
    if file == _STANDARD_STREAM and sys.stdin.isatty():
        raise Failure("Name a backup, or send one in with <.")
    with ExitStack() as opened:
        source: IO[bytes] = sys.stdin.buffer
        if file != _STANDARD_STREAM:
            source = opened.enter_context(expanded(file).open("rb"))
        if not source.seekable():
            kept = opened.enter_context(tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY))
            shutil.copyfileobj(source, kept)
            source = kept
        yield source


def _report(restored: RestoreReport, where: str) -> None:
    codes = restored.codes
    done = [
        f"{_tables(len(codes[outcome]))} {words}"
        for outcome, words in _FATES.items()
        if codes[outcome]
    ]
    print(f"Restored to {where}: {', '.join(done) or 'no tables'}.")
    if restored.damaged:
        print(f"Damaged before they were backed up: {_named(restored.damaged)}.", file=sys.stderr)
    if restored.changed:
        print(
            f"Copied as they are, but closed until their rules are back as they were:"
            f" {_named(restored.changed)}. `longtable doctor` says more.",
            file=sys.stderr,
        )
    if "vapid" in restored.other_settings:
        print(
            "This store keeps its own push key, so a device is not notified until it opens"
            " its table again.",
            file=sys.stderr,
        )
    if "server_key" in restored.other_settings:
        print(
            "This store keeps its own server key, so the restored tables have new watch links.",
            file=sys.stderr,
        )
    problems = []
    for message, left_out in restored.left_out.items():
        cause = message.partition(": ")[2].rstrip(".")
        remedy = "; name its file or folder with --game" if cause.endswith("installed") else ""
        problems.append(f"Left out {_named(left_out)}, as {cause}{remedy}.")
    if different := codes[Outcome.DIFFERENT]:
        problems.append(
            f"Left out {_named(different)}, as the store has other records under the same code;"
            " --replace would discard those."
        )
    if problems:
        raise Failure("\n".join(problems))
