"""Bots' optional moves. Leaving one makes no record, which would show that it was offered."""

import asyncio
from functools import partial

from longtable.clock import now_ms
from longtable.history.loading import VersionedTable
from longtable.live.commands.queue import CommandQueue
from longtable.live.workers.pool import WorkerPool
from longtable.store import StoreUnavailable
from longtable.table.asides.pacing import moment, reactions
from longtable.table.bots import optional_action
from longtable.table.clocks import THINK_SECONDS
from longtable.table.options import level_of
from longtable.table.records import Acted, Record
from longtable.table.state import Table
from longtable.table_log import table_logger

logger = table_logger(__name__)


class OptionalMoves:
    __slots__ = ("_considered",)

    def __init__(self) -> None:
        self._considered: dict[int, tuple[int, int]] = {}
        """By seat, the `moment` at which its bot last thought about its optional offers."""

    def next(self, table: Table) -> tuple[int, int] | None:
        """When a bot next considers a move, and its seat."""
        times = reactions(table).items()
        return min(
            ((at, s) for s, at in times if self._considered.get(s) != moment(table)), default=None
        )

    async def consider(
        self, queue: CommandQueue, workers: WorkerPool, versioned: VersionedTable, seat: int
    ) -> None:
        seen, clock = moment(versioned.table), versioned.table.clock
        think = partial(optional_action, seat=seat, level=level_of(versioned.table, seat))

        def record(table: Table) -> Record | None:
            if action is None or moment(table) != seen or seat not in reactions(table):
                return None
            player, seq = table.players[seat], table.seq + 1
            return Acted(
                seq, now_ms(), player.id, f"bot-{seq}", dict(action), player.stand_in or None
            )

        try:
            # Thinking must not make a clock run out late.
            async with asyncio.timeout((clock.deadline - now_ms()) / 1000 if clock else None):
                action = await workers.run(
                    think, versioned, think_seconds=THINK_SECONDS, in_secret=True
                )
            if action:
                await queue.run(record)
        except TimeoutError:
            pass
        except StoreUnavailable:
            raise
        except Exception:
            if queue.closed:
                raise
            logger.exception("Table %s has a bot that failed; it makes no move.", versioned.code)
        self._considered[seat] = seen
