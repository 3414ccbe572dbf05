"""The moves that the server makes for a seat: a bot's, or the default when a clock runs out."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from longtable.clock import now_ms
from longtable.engine import Action, Offer, random_action
from longtable.history.loading import VersionedTable
from longtable.live.commands.queue import CommandQueue
from longtable.live.scheduling.outages import OutageTracker
from longtable.live.workers.pool import WorkerPool
from longtable.store import StoreUnavailable
from longtable.table.asides import terms
from longtable.table.bots import bot_action, bot_chance, default_action
from longtable.table.clocks import THINK_SECONDS, bots_due, bots_waiting, closes_at
from longtable.table.controls.undo import latest_move
from longtable.table.options import level_of
from longtable.table.records import Acted, Closed, Expired, Record
from longtable.table.state import Table
from longtable.table.timing.deadlines import has_run_out
from longtable.table_log import table_logger

logger = table_logger(__name__)

_MS_TO_STORE = 250
"""A bot in a window stops thinking this long before it closes."""

_MakeRecord = Callable[[Table, Action | None], Record | None]


def bot_record(table: Table, seat: int, action: Action) -> Acted:
    player, seq = table.players[seat], table.seq + 1
    return Acted(seq, now_ms(), player.id, f"bot-{seq}", dict(action), player.stand_in or None)


async def play_bot(
    queue: CommandQueue, workers: WorkerPool, versioned: VersionedTable, seat: int
) -> None:
    def record(table: Table, action: Action | None) -> Record | None:
        if action is None or seat not in bots_waiting(table):
            return None
        # A game that was paused and resumed while the bot thought has begun the bot's wait again.
        if table.asked_at != versioned.table.asked_at:
            return None
        return bot_record(table, seat, action)

    async def choose() -> Action:
        think = partial(bot_action, seat=seat, level=level_of(versioned.table, seat))
        # A window that closed late would show that a bot had been asked.
        closes = closes_at(versioned.table)
        async with asyncio.timeout(closes and (closes - _MS_TO_STORE - now_ms()) / 1000):
            action = await workers.run(
                think,
                versioned,
                think_seconds=THINK_SECONDS,
                in_secret=bool(versioned.table.window),
            )
        # A longer wait means that the system's clock has been put back.
        if 0 < (rest := (bots_due(versioned.table) - now_ms()) / 1000) <= THINK_SECONDS:
            await asyncio.sleep(rest)
        return action

    await _choose_and_store(queue, versioned, seat, choose(), record)


async def expire_clock(
    queue: CommandQueue,
    workers: WorkerPool,
    versioned: VersionedTable,
    seat: int,
    outages: OutageTracker,
) -> None:
    def record(table: Table, action: Action | None) -> Record | None:
        now, clock = now_ms(), table.clock
        if not clock or not has_run_out(table, seat, now):
            return None
        if outages.lost_since(clock.since):
            return None
        chosen = None if action is None else dict(action)
        return Expired(table.seq + 1, now, table.players[seat].id, chosen)

    choice = workers.run(partial(default_action, seat=seat), versioned)
    await _choose_and_store(queue, versioned, seat, choice, record)


async def close_window(queue: CommandQueue, outages: OutageTracker) -> None:
    def record(table: Table) -> Record | None:
        now, closes = now_ms(), closes_at(table)
        if (
            not table.clock
            or closes is None
            or now < closes
            or outages.lost_since(table.clock.since)
        ):
            return None
        return Closed(table.seq + 1, now)

    await queue.run(record)


async def _choose_and_store(
    queue: CommandQueue,
    versioned: VersionedTable,
    seat: int,
    choice: Awaitable[Action | None],
    record: _MakeRecord,
) -> None:
    """Wait for a worker's choice, and store it if the seat is still asked the same."""
    asked = _question(versioned.table, seat)
    prompt, offers = asked[0], versioned.table.dealt.asked[seat]

    async def store(action: Action | None) -> None:
        cited = None if action is None else {**action, "prompt": prompt}
        await queue.run(lambda now: record(now, cited) if _question(now, seat) == asked else None)

    try:
        await store(await choice)
    except StoreUnavailable:
        raise
    except Exception:
        if queue.closed:
            raise
        logger.exception("Table %s has a bot that failed; it plays at random.", versioned.code)
        await store(random_action(offers, bot_chance(versioned.table, seat)))


def _question(table: Table, seat: int) -> tuple[int, list[Offer], int | None]:
    """What a seat is being asked. Any move by that seat makes it a different question."""
    if table.position is None:
        return 0, [], None
    latest = latest_move(table, seat)
    return (
        table.position.prompt,
        terms.offers_of(table, seat),
        latest.seq if latest else None,
    )
