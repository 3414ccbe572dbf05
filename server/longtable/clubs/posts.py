"""Deciding what is posted to a club's channel, and when."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from longtable.clock import now_ms
from longtable.clubs import messages
from longtable.clubs.archive import Archive
from longtable.clubs.club import Club, Webhook, WebhookState
from longtable.clubs.directory import Directory
from longtable.clubs.entries import ClubTable
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.registry import TableRegistry
from longtable.push.pending_actions import pending_actions
from longtable.push.services import Service, is_served
from longtable.push.webhooks.queue import Job, Lane
from longtable.push.webhooks.sender import Outcome, Post, Webhooks
from longtable.store import StoreUnavailable
from longtable.table.state import Table
from longtable.tokens import LINK

logger = logging.getLogger(__name__)

CLUB_NOTE = f"{LINK}club"
"""The note on a table that holds its club's id. It goes on to a rematch."""
PERIOD_MS = 3 * 60_000
"""A turn is posted only if it lasts for all of the period after the one in which it began."""

_SOURCE = "club"
_GAP_MS, _MOST_WAITING = 2000, 100
"""Discord takes 30 posts a minute in a channel."""
_STATES: dict[Outcome, WebhookState] = {Outcome.SENT: "working", Outcome.GONE: "gone"}


def club_at(notes: Mapping[str, bytes]) -> str:
    return notes.get(CLUB_NOTE, b"").decode()


class Posts:
    def __init__(
        self,
        registry: TableRegistry,
        directory: Directory,
        archive: Archive,
        webhooks: Webhooks,
        hosts: Iterable[Service],
    ) -> None:
        self.hosts = tuple(hosts)
        self._registry = registry
        self._directory = directory
        self._archive = archive
        self._webhooks = webhooks
        self._tasks: set[asyncio.Task[None]] = set()
        if self.hosts:
            webhooks.sources[_SOURCE] = self
            registry.observers.append(self._observe)

    def checked(self, typed: str) -> str:
        """The address, without what a chat app or a clipboard has put around it."""
        url = typed.strip().strip("<>\"'\u200b\ufeff")
        if not self.hosts:
            raise Refusal(
                "bad_webhook", say("This server’s operator has not allowed any webhooks.")
            )
        if not (url.isprintable() and " " not in url and is_served(url, self.hosts)):
            hosts = ", ".join(host.host for host in self.hosts)
            raise Refusal(
                "bad_webhook",
                say(
                    "Paste the webhook’s whole address. This server posts only to: {hosts}.",
                    hosts=hosts,
                ),
            )
        return url

    async def greet(self, club: Club) -> None:
        at = club.webhook.since if club.webhook else 0
        await self._add(
            club,
            f"greeting/{at}",
            at,
            {"text": self._translated(club, messages.greeting(club.name))},
        )

    async def result(self, club: Club, table: ClubTable) -> None:
        if table["status"] == "finished" and table["unrated"] != "abandoned":
            data = {"text": self._translated(club, messages.result(table))}
            await self._add(club, f"result/{table['code']}", table["at"], data)

    async def close(self) -> None:
        """Call when no table can move any more, so that the last turns are queued."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        for task in self._tasks:
            task.cancel()

    async def post_for(self, job: Job) -> Post | None:
        club = await self._directory.get(job.data["club"])
        if not (club and (webhook := self._webhook_for(club, job.at))):
            return None
        text = job.data.get("text") or (webhook.turns and await self._turn_text(job))
        if not text:
            return None
        link = f"{webhook.site}/c/{club.id}"
        return Post(webhook.url, messages.payload(webhook.url, self._translated(club, text), link))

    async def tried(self, job: Job, post: Post, outcome: Outcome) -> None:
        def note(club: Club) -> None:
            if club.webhook and club.webhook.url == post.url:
                club.webhook.state = _STATES.get(outcome, "failing")

        with suppress(Refusal):
            await self._directory.change(job.data["club"], note)

    def _translated(self, club: Club, words: str) -> str:
        wishes = [club.webhook.language] if club.webhook else []
        language = self._registry.catalogue.languages.choose(wishes)
        return language.render(words) if language else words

    def _webhook_for(self, club: Club, at: int) -> Webhook | None:
        """The operator may have stopped allowing its host since it was set."""
        hook = club.webhook
        is_open = hook and hook.state != "gone" and hook.since <= at
        return hook if hook and is_open and is_served(hook.url, self.hosts) else None

    async def _add(
        self, club: Club, event: str, at: int, data: dict[str, Any], delay_ms: int = 0
    ) -> None:
        if self._webhook_for(club, at):
            job = Job(_SOURCE, f"{club.id}/{event}", at, {"club": club.id, **data})
            await self._webhooks.add(job, Lane(club.id, _GAP_MS, _MOST_WAITING), delay_ms)

    def _observe(self, before: Table, after: Table) -> None:
        """However fast a table moves, this queues one job in each period."""
        if after.asked_at // PERIOD_MS != before.asked_at // PERIOD_MS:
            self._tasks.add(task := asyncio.create_task(self._queue_turn(after)))
            task.add_done_callback(self._tasks.discard)

    async def _queue_turn(self, table: Table) -> None:
        code, period = table.created.code, table.asked_at // PERIOD_MS
        live, blobs = self._registry.loaded.get(code), self._registry.store.blobs
        read_notes = live.notes.known if live else partial(blobs.notes, code)
        try:
            club = await self._directory.get(club_at(await read_notes()))
            hook = club.webhook if club else None
            if club and hook and hook.turns and await self._archive.shows(club.id, code):
                data, due = {"code": code, "period": period}, (period + 2) * PERIOD_MS
                at = max(table.asked_at, hook.since)
                await self._add(club, f"turn/{code}/{period}", at, data, due - now_ms())
        except StoreUnavailable as error:
            logger.warning("A turn will not be posted to its club: %s", error)

    async def _turn_text(self, job: Job) -> str | None:
        """None if the game has moved on, or if everyone whom it waits for is at the table."""
        try:
            live = await self._registry.table(job.data["code"])
            now = await live.refresh()
        except Refusal:
            return None
        table = now.table
        if table.asked_at // PERIOD_MS != job.data["period"]:
            return None
        await live.presence.read_other_servers()
        pending = pending_actions(table)
        # At a secret step every person has a pending action, whether or not they are asked.
        for kind, words in (("secret", messages.secret_turn), ("move", messages.turn)):
            awaited = {each.player for each in pending if each.kind == kind}
            if awaited - live.connected:
                names = [player.called for player in table.players if player.id in awaited]
                return words(now.rules.game.title, names)
        return None
