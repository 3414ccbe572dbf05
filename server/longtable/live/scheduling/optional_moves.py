"""Bots' optional moves. Leaving one makes no record, which would show that it was offered."""

import asyncio
from functools import partial

from longtable.clock import now_ms
from longtable.history.loading import VersionedTable
from longtable.live.commands.queue import CommandQueue
from longtable.live.scheduling.automatic_moves import bot_record
from longtable.live.workers.pool import WorkerPool
from longtable.store import StoreUnavailable
from longtable.table.asides.pacing import moment, reactions
from longtable.table.bots import optional_action
from longtable.table.clocks import THINK_SECONDS, next_deadline
from longtable.table.options import level_of
from longtable.table.records import Record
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
        if not (times := reactions(table)):
            return None
        now = moment(table)
        return min(
            ((at, s) for s, at in times.items() if self._considered.get(s) != now), default=None
        )

    async def consider(
        self, queue: CommandQueue, workers: WorkerPool, versioned: VersionedTable, seat: int
    ) -> None:
        seen, deadline = moment(versioned.table), next_deadline(versioned.table)
        think = partial(optional_action, seat=seat, level=level_of(versioned.table, seat))

        def record(table: Table) -> Record | None:
            if action is None or moment(table) != seen or seat not in reactions(table):
                return None
            return bot_record(table, seat, action)

        try:
            # Thinking must not make a clock run out late.
            async with asyncio.timeout(deadline and (deadline - now_ms()) / 1000):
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
