"""The moves that the server makes for a seat: a bot's, or the default when a clock runs out."""

import asyncio
import logging
from collections.abc import Callable

from longtable.clock import now_ms
from longtable.engine import Action, Offer, Refusal, random_action
from longtable.history.loading import VersionedTable
from longtable.live.commands.queue import CommandQueue
from longtable.live.scheduling.outages import OutageTracker
from longtable.store import StoreUnavailable
from longtable.table.bots import bot_action, bot_chance, default_action
from longtable.table.clocks import bots_waiting
from longtable.table.controls.undo import latest_move
from longtable.table.records import Acted, Expired, Record
from longtable.table.state import Rules, Table

logger = logging.getLogger(__name__)

_Choose = Callable[[Rules, Table, int], Action | None]
_MakeRecord = Callable[[Table, Action | None], Record | None]


async def play_bot(queue: CommandQueue, versioned: VersionedTable, seat: int) -> None:
    def record(table: Table, action: Action | None) -> Record | None:
        if action is None or seat not in bots_waiting(table):
            return None
        player, seq = table.players[seat], table.seq + 1
        return Acted(seq, now_ms(), player.id, f"bot-{seq}", dict(action), player.stand_in or None)

    await _choose_and_store(queue, versioned, seat, bot_action, record)


async def expire_clock(
    queue: CommandQueue, versioned: VersionedTable, seat: int, outages: OutageTracker
) -> None:
    def record(table: Table, action: Action | None) -> Record | None:
        now, clock = now_ms(), table.clock
        if not clock or now < clock.deadline or seat not in table.people_waiting:
            return None
        if outages.lost_since(clock.since):
            return None
        chosen = None if action is None else dict(action)
        return Expired(table.seq + 1, now, table.players[seat].id, chosen)

    await _choose_and_store(queue, versioned, seat, default_action, record)


async def _choose_and_store(
    queue: CommandQueue, versioned: VersionedTable, seat: int, choose: _Choose, record: _MakeRecord
) -> None:
    """Choose off the event loop, and store the choice if the seat is still asked the same."""
    asked = _question(versioned.table, seat)
    prompt, offers, _ = asked

    async def store(action: Action | None) -> None:
        cited = None if action is None else {**action, "prompt": prompt}
        await queue.run(lambda now: record(now, cited) if _question(now, seat) == asked else None)

    try:
        await store(await asyncio.to_thread(choose, versioned.rules, versioned.table, seat))
    except StoreUnavailable:
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "unknown_table":
            raise
        logger.exception(
            "The bot in seat %d of %s failed; it plays at random.", seat, versioned.code
        )
        await store(random_action(offers, bot_chance(versioned.table, seat)))


def _question(table: Table, seat: int) -> tuple[int, list[Offer], int | None]:
    """What a seat is being asked. Any move by that seat makes it a different question."""
    if table.position is None:
        return 0, [], None
    latest = latest_move(table, seat)
    return (
        table.position.prompt,
        table.position.offers.get(seat, []),
        latest.seq if latest else None,
    )
