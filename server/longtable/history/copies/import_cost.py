"""Trying an import that brings its own content pack, in a process that can be stopped.

A pack is only data, but the rules act on it: one number could ask for a billion cards.
"""

import asyncio
import resource
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal, Setup
from longtable.engine.content.packs import Pack
from longtable.engine.data.encoding import encode
from longtable.engine.language.phrases import say
from longtable.engine.position import begin
from longtable.history.yielding import Yielder
from longtable.memory import is_out_of_memory
from longtable.table.controls.pack_choice import content_of
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport, Header, read_lines
from longtable.table.options import options_in_force
from longtable.table.records import Acted, Created, Repacked
from longtable.table.state import Rules, Table
from longtable.table.views.builder import view

MOST_IMPORT_LINES = 250_000
LARGEST_IMPORTED_PACKS = 1024 * 1024
STEP_SECONDS = 0.5
"""Processor time for the packs or for one record. In the server, every table would wait for it."""
WHOLE_SECONDS = 30
MOST_MEMORY = 128 * 1024 * 1024
LARGEST_VIEW = 512 * 1024

CONTESTED_SECONDS = 5
"""Time by the clock after which a trial gives way to another that is waiting."""

_TOO_COSTLY = 3
_POLL_SECONDS = 0.1


class GaveWay(Exception):
    """A long trial was stopped for the sake of another import."""


class Trials:
    """One server's trials. They run one at a time, which bounds their memory."""

    def __init__(self) -> None:
        self._running = asyncio.Lock()
        self._asked = 0

    async def passes(
        self, export: bytes, game_paths: Sequence[Path], charge: Callable[[float], object]
    ) -> bool:
        """`charge` is given the seconds that the trial ran, however it ends."""
        self._asked += 1
        try:
            async with self._running:
                began = time.monotonic()
                trial = asyncio.create_task(_passes_trial(export, game_paths))
                try:
                    while not (await asyncio.wait([trial], timeout=_POLL_SECONDS))[0]:
                        if self._asked > 1 and time.monotonic() - began > CONTESTED_SECONDS:
                            raise GaveWay
                    return trial.result()
                finally:
                    trial.cancel()
                    charge(time.monotonic() - began)
        finally:
            self._asked -= 1


async def check_cost(
    export: bytes, catalogue: Catalogue, trials: Trials, charge: Callable[[float], object]
) -> None:
    """Refuse an export that would cost too much to check. The audit finds its other faults."""
    if max(export.count(b"\n"), export.count(b"\r")) > MOST_IMPORT_LINES:
        raise Refusal(
            "too_large",
            say("An import can have up to {most, number} lines.", most=MOST_IMPORT_LINES),
        )
    line, header = next(read_lines(export), (1, None))
    if not isinstance(header, Header):
        return
    if len(encode(header.packs)) > LARGEST_IMPORTED_PACKS:
        limit = LARGEST_IMPORTED_PACKS >> 20
        raise Refusal(
            "too_large",
            say(
                "Line {line}: content packs can have up to {limit} MiB in all.",
                line=line,
                limit=limit,
            ),
        )
    known = all(Pack.of(data).hash in catalogue.own_packs for data in header.packs.values())
    if known and not await _changes_pack(export):
        return
    if not await trials.passes(export, catalogue.paths, charge):
        raise BadExport(line, say("this content pack takes too much time or memory to play"))


async def _changes_pack(export: bytes) -> bool:
    yielder = Yielder()
    with suppress(BadExport):
        for _, line in read_lines(export):
            if isinstance(line, Repacked):
                return True
            if isinstance(line, Acted) and line.action.get("type") == "table.start":
                break
            await yielder.yield_if_due()
    return False


async def _passes_trial(export: bytes, game_paths: Sequence[Path]) -> bool:
    quiet = asyncio.subprocess.DEVNULL
    trial = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, *map(str, game_paths)),
        stdin=asyncio.subprocess.PIPE,
        stdout=quiet,
        stderr=quiet,
    )
    try:
        await trial.communicate(export)
    finally:
        with suppress(ProcessLookupError):
            trial.kill()
    if trial.returncode == 1:
        raise RuntimeError("the process that tries imported packs could not start")
    return trial.returncode == 0


def _is_affordable(export: bytes, catalogue: Catalogue) -> bool:
    def allow_a_step() -> None:
        # Nothing handles this signal, so it ends the process even in the midst of C code.
        signal.setitimer(signal.ITIMER_PROF, STEP_SECONDS)

    audit, memory = Audit(export, catalogue.bind), _peak_memory()
    allow_a_step()
    try:
        for record, table in audit:
            allow_a_step()
            if isinstance(record, Created | Repacked) and not _deals_cheaply(audit.rules, table):
                return False
            allow_a_step()
            seats = [None, *range(len(table.players))] if table.seq % 25 == 0 else [None]
            if any(len(encode(view(audit.rules, table, seat))) > LARGEST_VIEW for seat in seats):
                return False
    except Exception as error:
        # The server has no memory ceiling, so it would go on where this process ran out.
        if is_out_of_memory(error):
            return False
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return _peak_memory() - memory <= MOST_MEMORY


def _deals_cheaply(rules: Rules, table: Table) -> bool:
    """Tried for each pack that a lobby has had, since a fork from there would play with it."""
    try:
        content, seats = content_of(rules, table), rules.game.max_seats
        if len(encode(rules.game.faces(content))) > 4 * LARGEST_IMPORTED_PACKS:
            return False
        options = options_in_force(rules.game, table)
        begin(rules.game, Setup(seats, options, content), table.seed, ("",) * seats)
    except Exception as error:
        return not is_out_of_memory(error)
    return True


def _peak_memory() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _main() -> None:
    export = sys.stdin.buffer.read()
    catalogue = Catalogue.discover([Path(path) for path in sys.argv[1:]])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (WHOLE_SECONDS, WHOLE_SECONDS))
    # Only Linux has this file, and holds a process to this limit.
    with suppress(OSError, ValueError):
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        ceiling = pages * resource.getpagesize() + MOST_MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (ceiling, ceiling))
    sys.exit(0 if _is_affordable(export, catalogue) else _TOO_COSTLY)


if __name__ == "__main__":
    _main()
