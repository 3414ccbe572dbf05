"""Bots in their seats: each pauses, thinks off the event loop, and acts as a person would."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from longtable.engine import Action, Refusal, random_action
from longtable.live.history import Moment
from longtable.table.bots import bot_action, bot_chance

logger = logging.getLogger(__name__)

_OVERTAKEN = ("stale_prompt", "not_your_turn", "already_answered", "game_over")
_SECONDS_AFTER_A_FAULT = 5

Act = Callable[[int, str, Action], Awaitable[Refusal | None]]


class Bots:
    def __init__(self, now: Callable[[], Moment], act: Act) -> None:
        self._now = now
        self._act = act
        self._playing: dict[int, asyncio.Task[None]] = {}

    def wake(self) -> None:
        """Set going every bot that owes a move."""
        table = self._now().table
        for seat in table.waiting:
            if table.players[seat].bot and seat not in self._playing:
                self._playing[seat] = asyncio.create_task(self._play(seat))

    def stop(self) -> None:
        for task in self._playing.values():
            task.cancel()

    def _owes(self, seat: int) -> bool:
        table = self._now().table
        return seat in table.waiting and table.players[seat].bot

    async def _play(self, seat: int) -> None:
        try:
            while self._owes(seat):
                await asyncio.sleep(self._now().table.options["bot_seconds"])
                if self._owes(seat):
                    await self._move(self._now(), seat)
        finally:
            del self._playing[seat]

    async def _move(self, moment: Moment, seat: int) -> None:
        table = moment.table
        assert table.position is not None
        # Every server gives this move the same id, so it applies once however many try it.
        player, id = table.players[seat].id, f"bot-{table.seq}"
        try:
            action = await asyncio.to_thread(bot_action, moment.rules, table, seat)
            refusal = await self._act(player, id, {**action, "prompt": table.position.prompt})
            if refusal and refusal.code not in _OVERTAKEN:
                raise refusal
        except Exception:
            logger.exception(
                "The bot in seat %d of %s failed; it plays at random.", seat, moment.code
            )
            action = random_action(table.position.offers[seat], bot_chance(table, seat))
            if await self._act(player, id, action):
                await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
