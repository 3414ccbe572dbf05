"""Telling the site's function, and the operator's webhook, of each game that ends.

A note is put on a table just before the record that ends its game, and is removed once the news is
in the webhooks' queue. So a crash loses nothing, and a game that arrives already over, by an import
or a restore, is not told: it has no note, unless it was backed up before its news was queued.
"""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import cast

import orjson
from standardwebhooks import Webhook

from longtable.catalogue.runaways import GameCode
from longtable.clock import now_ms
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.live.registry import TableRegistry
from longtable.people.owners import owner_of
from longtable.people.profiles import Profiles
from longtable.push.webhooks.queue import Job, Lane
from longtable.push.webhooks.sender import Call, Outcome, Post, Webhooks
from longtable.table.standings import standings
from longtable.table.state import Player, Table
from longtable.tokens import UNTOLD
from longtable.web.site.hooks import EndedSeat, GameEnded, OnGameEnd, call

logger = logging.getLogger(__name__)

_LANE = Lane("all", gap_ms=1, most_waiting=10**9)
"""The receiver is the operator's own, so nothing is held back or dropped to spare it."""


@dataclass(frozen=True, slots=True)
class SignedWebhook:
    url: str = field(repr=False)
    key: bytes = field(repr=False)

    def post(self, ended: GameEnded) -> Post:
        """Signed as Standard Webhooks says. Each try has its own time, and the same id."""
        body, seconds = orjson.dumps(ended), now_ms() // 1000
        signature = Webhook(self.key).sign(
            ended["id"], datetime.fromtimestamp(seconds, UTC), body.decode()
        )
        headers = {
            "webhook-id": ended["id"],
            "webhook-timestamp": str(seconds),
            "webhook-signature": signature,
        }
        return Post(self.url, body, headers, retries_refusals=True)


def tell_of_endings(
    registry: TableRegistry,
    webhooks: Webhooks,
    function: OnGameEnd | None,
    webhook: SignedWebhook | None,
) -> None:
    """Each has jobs of its own, so that the failure of one does not repeat the other."""

    def add(name: str, delivery: Callable[[GameEnded], Post | Call]) -> None:
        endings = webhooks.sources[name] = _Endings(registry, webhooks, name, delivery)
        registry.projections.append(endings)
        registry.projections.ending_notes.append(endings.note)

    if function:
        add("on_game_end", lambda ended: Call(partial(call, function, ended)))
    if webhook:
        add("webhook", webhook.post)


class _Endings:
    """A projection that queues the news for one receiver, and the queue's source for it."""

    def __init__(
        self,
        registry: TableRegistry,
        webhooks: Webhooks,
        name: str,
        delivery: Callable[[GameEnded], Post | Call],
    ) -> None:
        self.note = UNTOLD + name
        self._registry = registry
        self._webhooks = webhooks
        self._name = name
        self._delivery = delivery

    def covers(self, table: Table, notes: Mapping[str, bytes]) -> bool:
        return table.ended is not None and self.note in notes

    async def update(self, versioned: VersionedTable, notes: Mapping[str, bytes]) -> None:
        ended = await _described(self._registry, versioned, notes)
        await self._webhooks.add(Job(self._name, ended["id"], now_ms(), dict(ended)), _LANE)
        await self._registry.store.blobs.set_note(versioned.code, self.note, None)

    async def deleted(self, table: Table, notes: Mapping[str, bytes]) -> None:
        """A job holds all that it needs, so it outlasts its table."""

    async def post_for(self, job: Job) -> Post | Call:
        return self._delivery(cast(GameEnded, job.data))

    async def tried(self, job: Job, post: Post, outcome: Outcome) -> None:
        if outcome in (Outcome.GONE, Outcome.FAILED):
            logger.error("The webhook was never told of the end of %s.", job.id)


async def _described(
    registry: TableRegistry, versioned: VersionedTable, notes: Mapping[str, bytes]
) -> GameEnded:
    """The table as it was at its end, whatever has happened there since."""
    store, code, last = registry.store, versioned.code, versioned.table.ended
    if versioned.table.seq != last:
        versioned = await loading.load(store, registry.catalogue, code, until=last)
    table, game = versioned.table, versioned.rules.game
    with GameCode(game, table, "summary"):
        ranked = standings(game, table)
    assert ranked is not None

    async def seat(player: Player) -> EndedSeat:
        owner = owner_of(player.token_hash, notes)
        profile = await Profiles(store).get(owner) if owner else None
        user = profile.user if profile else None
        return EndedSeat(
            name=player.shown_name, bot=player.bot, stand_in=player.stand_in, user=user
        )

    return GameEnded(
        type="game.ended",
        # A code can be given out again after its table is deleted.
        id=f"{code}-{table.created.at}",
        table=code,
        game=game.id,
        started_at=await loading.started_at(store, table),
        ended_at=table.at,
        ending="abandoned" if table.abandoned else "finished",
        standings=ranked,
        seats=[await seat(player) for player in table.players],
        forked_from=table.fork.parent if table.fork else None,
        seeded=table.seeded,
    )
