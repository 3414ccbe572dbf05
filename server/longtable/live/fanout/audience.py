"""Spectators' reactions and votes. They are no part of the log, so they can change no game.

They are sent in batches, and reach other servers inside this server's presence report.
"""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress
from typing import Any

from longtable.catalogue.runaways import GameCode
from longtable.clock import now_ms
from longtable.engine import Game, Refusal
from longtable.engine.language.phrases import say
from longtable.live.commands.processor import CommandProcessor
from longtable.live.fanout.ballots import Ballots, counted, merged, with_vote
from longtable.live.fanout.frames import PollInfo, audience_frame
from longtable.live.fanout.outbox import Outbox
from longtable.live.fanout.presence import Presence
from longtable.live.fanout.spectators import SENDS_A_TURN
from longtable.table.controls.chat import REACTIONS
from longtable.table.state import Table

BATCH_SECONDS = 0.5
"""However many react, a socket gets at most one frame in this time."""
_FRESH_MS = 5000
"""A report stays in the store, so a server that reads it late must not show its reactions."""


class Audience:
    def __init__(self, processor: CommandProcessor, presence: Presence) -> None:
        self._processor = processor
        self._presence = presence
        game = processor.state.versioned.rules.game
        self._has_polls = type(game).audience_poll is not Game.audience_poll
        self._listeners: set[Outbox] = set()
        self._reactions_here = Counter[str]()
        self._reactions_elsewhere = Counter[str]()
        self._batch: dict[str, Any] | None = None
        """This server's latest batch of reactions, as other servers read it."""
        self._batches_read: set[str] = set()
        self._ballots: Ballots | None = None
        self._shown: PollInfo | None = None
        self._has_changed = False
        self._task: asyncio.Task[None] | None = None

    @property
    def _table(self) -> Table:
        return self._processor.state.versioned.table

    def listen(self, outbox: Outbox) -> None:
        if not self._listeners:
            self._shown = self._poll()
        self._listeners.add(outbox)
        outbox.send(audience_frame({}, self._shown))

    def forget(self, outbox: Outbox) -> None:
        self._listeners.discard(outbox)

    def react(self, reaction: str) -> None:
        self._require_unmuted()
        if reaction not in REACTIONS:
            raise Refusal(
                "bad_choice",
                say("A reaction is one of {reactions}.", reactions=", ".join(REACTIONS)),
            )
        self._reactions_here[reaction] += 1
        self._work_soon()

    def vote(self, voter: str, poll_id: str, seat: int) -> None:
        """A voter's later vote replaces their earlier one."""
        self._require_unmuted()
        poll = self._open_poll()
        if poll is None or poll["id"] != poll_id:
            raise Refusal("poll_closed", say("That vote is over."))
        if seat not in poll["seats"]:
            raise Refusal("bad_choice", say("That seat is not in this vote."))
        self._ballots = with_vote(self._ballots, poll, self._table.seq, voter, seat)
        self._work_soon()

    def review(self) -> None:
        """Call after each record, which may have opened or closed a poll."""
        if self._has_polls and (self._ballots or (self._listeners and self._poll() != self._shown)):
            self._work_soon()

    def read_reports(self, reports: list[dict[str, Any]]) -> None:
        batches = [report["reactions"] for report in reports if report["reactions"]]
        for batch in batches:
            if batch["id"] not in self._batches_read and now_ms() < batch["at"] + _FRESH_MS:
                self._reactions_elsewhere.update(batch["counts"])
        self._batches_read = {batch["id"] for batch in batches}
        for report in reports:
            if report["ballots"]:
                self._ballots = merged(self._ballots, report["ballots"])
        self._work_soon()

    def _require_unmuted(self) -> None:
        if self._table.spectators_muted:
            raise Refusal("muted", say("The host has muted the spectators."))

    def _open_poll(self) -> PollInfo | None:
        """Raises `Refusal` if the game's code fails."""
        views = self._processor.state.views
        if not self._has_polls or views.table.status != "playing":
            return None
        with GameCode(views.rules.game, views.table, "poll"):
            poll = views.rules.game.audience_poll(views.shared["game"])
            if poll is None:
                return None
            seats = [*map(int, poll.seats)]
            return {"id": poll.id, "question": poll.question, "seats": seats, "votes": None}

    def _poll(self) -> PollInfo | None:
        """No count is sent while a poll is open, even to spectators: any player can be one."""
        table, ballots = self._table, self._ballots
        with suppress(Refusal):
            poll = self._open_poll()
            # A server that is behind the one that took a vote cannot know if the poll has closed.
            if ballots and ballots["seq"] < table.seq:
                if poll is None:
                    poll = counted(ballots)
                elif poll["id"] != ballots["poll"]["id"]:
                    self._ballots = None
            return None if table.spectators_muted else poll
        return None

    def _work_soon(self) -> None:
        self._has_changed = True
        self._task = self._task or asyncio.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._has_changed:
                self._has_changed = False
                await self._send()
                await asyncio.sleep(BATCH_SECONDS)
        finally:
            self._task = None

    async def _send(self) -> None:
        poll, here = self._poll(), self._reactions_here
        reactions = {} if self._table.spectators_muted else here + self._reactions_elsewhere
        self._reactions_here, self._reactions_elsewhere = Counter(), Counter()
        if here:
            self._batch = {"id": secrets.token_hex(8), "at": now_ms(), "counts": dict(here)}
        has_report = self._batch or self._ballots
        self._presence.attach(
            {"reactions": self._batch, "ballots": self._ballots} if has_report else None
        )
        if reactions or poll != self._shown:
            self._shown, frame = poll, audience_frame(dict(reactions), poll)
            for sent, outbox in enumerate(list(self._listeners), 1):
                outbox.send(frame)
                if sent % SENDS_A_TURN == 0:
                    await asyncio.sleep(0)  # Players' moves go first.
