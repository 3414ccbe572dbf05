"""`longtable doctor`: which stored tables would not open under the installed code."""

import asyncio
import logging
import os
import sys
import time
from pathlib import Path
from typing import Annotated

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode
from longtable.cli.failure import Failure
from longtable.cli.flags import DEFAULT_DATA, Data, Redis, expanded, flag
from longtable.engine import Refusal, counted
from longtable.engine.data.encoding import encode
from longtable.history import loading
from longtable.history.loading import RulesChanged, VersionedTable
from longtable.store import Store
from longtable.store.opening import open_store
from longtable.store.sqlite import DATABASE
from longtable.table.views.builder import Views

_SECONDS_BETWEEN_REPORTS = 2


def doctor(
    data: Data = DEFAULT_DATA,
    redis: Redis = None,
    game: Annotated[
        list[Path] | None, flag("game", "Also check tables of the game in this file or folder.")
    ] = None,
) -> None:
    """Replay every stored table under the installed code. It changes nothing."""
    folder = expanded(data)
    # Opening a store creates it, so a mistyped folder would be found healthy.
    if not redis and not os.path.isfile(folder / DATABASE):  # noqa: PTH113 (pathlib may raise)
        raise Failure(f"No games can be read in {folder}: name their store with --data or --redis.")
    catalogue = Catalogue.discover(game or ())
    # Each table at fault gets one line of the report, instead of a traceback in the log.
    logging.getLogger("longtable").addHandler(logging.NullHandler())

    async def run() -> None:
        store = await open_store(folder, redis, guest=True)
        try:
            await _examine(store, catalogue)
        finally:
            await store.close()

    asyncio.run(run())


async def _examine(store: Store, catalogue: Catalogue) -> None:
    codes = sorted({code async for code in store.tables.codes()})
    print(f"Replaying {counted(len(codes), 'table')}.", file=sys.stderr)
    sound, unchecked, faulty, reported_at = 0, 0, 0, time.monotonic()
    for done, code in enumerate(codes):
        if time.monotonic() - reported_at >= _SECONDS_BETWEEN_REPORTS:
            print(f"Replayed {done:,} of {len(codes):,}.", file=sys.stderr)
            reported_at = time.monotonic()
        try:
            versioned = await _replayed(store, catalogue, code)
        except Refusal as refusal:
            # A running server may have deleted the table meanwhile.
            if refusal.code != "unknown_table" or await store.log.last(code):
                faulty += 1
                print(code, _describe(refusal), flush=True)
            continue
        sound += 1
        unchecked += versioned.table.created.format == 1
    print(f"{counted(sound, 'table')} would open.")
    if unchecked:
        print(
            f"Of those, {unchecked:,} in log format 1 could be checked only for refused moves:"
            " that format holds no outcomes, so a different result would go unnoticed."
        )
    if faulty:
        raise Failure(f"{counted(faulty, 'table')} would differ or not open.")


async def _replayed(store: Store, catalogue: Catalogue, code: str) -> VersionedTable:
    """From its first record: snapshots are neither read nor saved."""
    versioned = await loading.first_version(store, catalogue, code)
    async for later in loading.versions_after(store, versioned):
        versioned = later
    try:
        with GameCode(versioned.rules.game, versioned.table):
            views = Views.of_everyone(versioned.rules, versioned.table)
        encode([views.shared, *views.own.values()])
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("rules_error", f"Its views cannot be made ({error!r}).") from None
    return versioned


def _describe(refusal: Refusal) -> str:
    if isinstance(refusal, RulesChanged):
        return refusal.report
    return f"would not open. {refusal.message}"
