"""Loaded tables without the web layer."""

import asyncio
import json
from contextlib import contextmanager

from longtable.engine import Chance, random_action
from longtable.live.fanout.outbox import Outbox
from longtable.live.fanout.subscription import Subscription


class Mailbox(Outbox):
    def __init__(self):
        super().__init__()
        self.frames = asyncio.Queue()

    def send(self, frame):
        if self.closed is None:
            self.frames.put_nowait(frame.decode())

    def close(self, code):
        if self.closed is None:
            self.closed = code
            self.frames.put_nowait(None)

    async def next(self):
        """The next frame, or None once it is closed."""
        return await self.frames.get()


async def dealt_table(registry, people=2, bots=0, game="wager", **options):
    table = await registry.table(
        (await registry.create(game, {"bot_seconds": 0, **options}, "seed")).code
    )
    for n in range(people):
        await table.sit(f"Seat {n}", None, "", f"token{n}")
    for n, control in enumerate(["table.add_bot"] * bots + ["table.start"]):
        assert await act(table, 0, {"type": control}, f"lobby{n}") is None
    return table


def act(table, seat, action=None, id=None, sender=None):
    """Queue a command: by default, a random move."""
    state = table.current.table
    action = action or random_action(state.position.offers[seat], Chance(str(state.seq)))
    return table.act(state.players[seat].id, id or f"move{state.seq}", action, sender)


async def play(table, moves):
    for _ in range(moves):
        assert await act(table, table.current.table.waiting[0]) is None


async def watch(table, seat=None, take_state=True):
    """An admitted socket's outbox, by default with its first frame already taken."""
    outbox = Mailbox()
    table.admit(outbox, None if seat is None else table.current.table.players[seat], 0)
    if take_state:
        await outbox.next()
    return outbox


@contextmanager
def subscribed(table, seat=None, presence=False):
    player = None if seat is None else table.current.table.players[seat]
    subscription = Subscription(table, player, Mailbox(), 0, presence)
    try:
        yield subscription
    finally:
        subscription.end()


async def next_frame(outbox):
    return json.loads(await outbox.next())


async def is_silent(outbox):
    outbox.send(b"marker")
    return await outbox.next() == "marker"
