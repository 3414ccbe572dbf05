"""Groups who play game after game through the real client, and keep all that they are told."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import count
from random import Random

import httpx

from longtable_client import Connection, Refused, random_action
from tests.faults.run.evidence import Transcript


@dataclass(frozen=True)
class Setting:
    game: str
    people: int
    bots: int = 0
    move_seconds: float | None = None
    watched: bool = False
    bot_seconds: float = 0
    """Above 0 where bots think hard, or they would take most of the processor."""


SETTINGS = (
    Setting("newborn-world", 3),
    Setting("genesia", 2, move_seconds=1),
    Setting("world-eater", 3, watched=True),
    Setting("newborn-world", 2, bots=1, move_seconds=1),
    Setting("genesia", 2, bots=1, bot_seconds=0.7),
    Setting("world-eater", 2, bots=1, move_seconds=1, bot_seconds=0.3),
    Setting("newborn-world", 4),
    Setting("genesia", 2),
    Setting("world-eater", 2),
    Setting("newborn-world", 3),
    Setting("genesia", 3),
    Setting("newborn-world", 3, watched=True),
)

_LONGEST_GAME = 1000
"""Random play can go on for ever, so after this many records the players abandon the game."""
_MOST_LINES = 40
"""Each speaker's limit, so that a channel never drops a line that the checker will look for."""


class Player:
    def __init__(self, group, code, token, random):
        self.transcript = Transcript(token)
        self._group, self._random, self._ids = group, random, count()
        self._lines_at = 0
        self.awaited = None
        """The id of the command that is on its way."""
        url = f"ws{group.everyone.api.url.removeprefix('http')}/ws/{code}"
        self.connection = Connection(
            url, token, on_frame=self.transcript.frames.append, talk=True, open_seconds=3600
        )

    @property
    def table(self):
        return self.connection.view["table"]

    async def open_game(self, bots):
        for _ in range(bots):
            await self._send({"type": "table.add_bot"})
        await self._send({"type": "table.start"})

    async def play(self):
        """Until the game ends or everyone leaves, and never with a command unanswered."""
        while await self._wait_for_something_to_do():
            controls = self.connection.controls
            if self.transcript.token is None:
                self._lines_at = self.connection.seq
                await self._say("spectators")
            elif "table.agree" in controls:
                await self._use("table.agree" if self._chance(0.8) else "table.decline")
            elif "table.resume" in controls:
                await self._use("table.resume")
            else:
                await self._take_turn()

    async def _wait_for_something_to_do(self):
        def is_over():
            return self._group.everyone.leaving or self.table["status"] == "finished"

        def is_asked():
            if self.transcript.token is None:
                return self.connection.seq >= self._lines_at + 25
            # A move would end a request to undo before anyone had answered it.
            may_move = self.connection.offers and not self.table["requests"]
            return may_move or {"table.agree", "table.resume"} & self.connection.controls.keys()

        while not (is_over() or is_asked()):
            with suppress(TimeoutError):
                async with asyncio.timeout(0.5):
                    await self.connection.until(lambda _: is_over() or is_asked())
        return not is_over()

    async def _take_turn(self):
        action = random_action(self.connection.offers, self._random)
        if self.table["clock"] and self._chance(0.03):
            # Move just as the clock runs out, so that the two race on different nodes.
            await asyncio.sleep(self.connection.seconds_left + self._random.uniform(-0.05, 0.1))
        elif think := self._group.everyone.think_seconds:
            await asyncio.sleep(self._random.uniform(0, 2 * think))
        if await self._send(action):
            self._group.everyone.moves += 1
        await self._use_controls_at_random()

    async def _use_controls_at_random(self):
        seat = self.connection.view["you"]["seat"]
        if self._chance(0.04):
            await self._use("table.undo")
        if self._chance(0.04):
            await self._use(self._random.choice(["table.chat", "table.react"]))
        if self._chance(0.004):
            await self._use("table.pause")
        if self._chance(0.004):
            me = self.table["seats"][seat]["player"]
            await self._send({"type": "table.stand_in", "player": me})
            await asyncio.sleep(0.1)
            await self._use("table.take_back")
        for channel in self.table["channels"]:
            if seat in channel["seats"] and self._chance(0.1):
                await self._say(channel["id"])
        if self.connection.seq > _LONGEST_GAME:
            await self._use("table.abandon")

    async def _use(self, control):
        if offer := self.connection.controls.get(control):
            await self._send(random_action([offer], self._random))

    async def _send(self, action):
        id = self.awaited = f"c{next(self._ids)}"
        self.transcript.commands[id] = action
        try:
            return await self.connection.act(action, id=id)
        except Refused:
            # If the socket itself was refused, this raises that again, and the game ends.
            await self.connection.until(lambda _: self.connection.connected)
        finally:
            self.awaited = None
        return None

    async def _say(self, channel):
        if len(self.transcript.lines) < _MOST_LINES:
            id, text = (f"{self._random.getrandbits(64):x}" for _ in range(2))
            self.transcript.lines[id] = (channel, text)
            await self.connection.say(channel, text, id=id)

    def _chance(self, likelihood):
        return self._random.random() < likelihood


class Group:
    def __init__(self, everyone, setting, seed):
        self.everyone, self.setting = everyone, setting
        self.code = None
        self.players = []
        self._seed = seed

    async def play(self):
        for game in count():
            if self.everyone.leaving:
                return
            try:
                await self._play_one(Random(f"{self._seed}/{game}"))
            except* Refused as refusals:
                self.everyone.turned_away[self.code] = repr(refusals)
            self.players = []

    async def progress(self):
        """Returns once each waiting command is answered, and everyone has seen a new record."""
        await _until(lambda: self.players)
        players = self.players
        seq = max(player.connection.seq for player in players)
        waiting = [(player, player.awaited or "") for player in players]

        def has_progressed():
            return all(p.connection.seq > seq and p.awaited != id for p, id in waiting)

        await _until(lambda: self.players is not players or has_progressed())

    def __str__(self):
        views = [(p.connection.seq, p.connection.connected, p.awaited) for p in self.players]
        return f"{self.setting}, whose clients have (seq, connected, awaited) {views}"

    async def _play_one(self, random):
        api, setting = self.everyone.api, self.setting
        options = {
            "bot_seconds": setting.bot_seconds,
            "move_seconds": setting.move_seconds,
        }
        seed = str(random.getrandbits(64))
        self.code = code = await _retry(api.create_table, setting.game, options, seed=seed)
        tokens = [
            (await _retry(api.sit, code, "Otter", key=f"{seed}/{n}")).token
            for n in range(setting.people)
        ]
        players = [
            Player(self, code, token, Random(random.getrandbits(64)))
            for token in tokens + [None] * setting.watched
        ]
        self.everyone.transcripts[code] = [player.transcript for player in players]
        async with AsyncExitStack() as stack:
            for player in players:
                await stack.enter_async_context(player.connection)
            self.players = players
            await players[0].open_game(setting.bots)
            async with asyncio.TaskGroup() as playing:
                for player in players:
                    playing.create_task(player.play())


class Groups:
    def __init__(self, api, tables, seed, think_seconds):
        self.api = api
        self.think_seconds = think_seconds
        self.groups = [
            Group(self, SETTINGS[n % len(SETTINGS)], f"{seed}/{n}") for n in range(tables)
        ]
        self.transcripts = {}
        self.turned_away = {}
        """By table code: the refusal that ended its game."""
        self.moves = 0
        """Game moves by people, acknowledged."""
        self.leaving = False


async def _retry(request, *arguments, **options):
    """The client gives up on a request sooner than some faults end."""
    while True:
        try:
            return await request(*arguments, **options)
        except Refused as refused:
            if refused.code not in ("store_unavailable", "draining", "overloaded"):
                raise
        except httpx.TransportError:
            pass


async def _until(holds):
    while not holds():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
