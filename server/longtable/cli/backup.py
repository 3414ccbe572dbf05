"""`longtable backup`."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from longtable.cli.failure import Failure
from longtable.cli.store_flags import DEFAULT_DATA, Data, Redis, expanded
from longtable.history.backup import BackupReport, back_up
from longtable.store.opening import open_store
from longtable.store.sqlite import DATABASE

STANDARD_STREAM = Path("-")
_MOST_NAMED = 10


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
    piped = file == STANDARD_STREAM
    name = "standard output" if piped else str(file)
    try:
        with _standard_output() if piped else _atomic_file(file, overwrite) as output:
            taken = asyncio.run(run(output))
    except OSError as error:
        raise Failure(f"Cannot write the backup to {name}: {error.strerror}.") from None
    print(
        f"Backed up {tables(taken.tables)} from {'Redis' if redis else folder} to {name}.",
        file=sys.stderr if piped else sys.stdout,
    )
    if taken.damaged:
        print(f"Damaged in the store, and copied so: {named(taken.damaged)}.", file=sys.stderr)


def tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"


def named(codes: Sequence[str]) -> str:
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
