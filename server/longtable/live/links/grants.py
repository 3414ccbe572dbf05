"""Tokens that hold a seat for one device, and stop working when that device is signed out.

A log knows each seat by one key, its `token_hash`. A grant is a note that maps another token's hash
to that key, so devices come and go with no record in the log, under any version of its rules.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

import orjson

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.links.notes import Notes
from longtable.store import StoreUnavailable
from longtable.tokens import GRANT, WATCH_SALT, hash_token

MOST_GRANTS = 40
"""The limit for one seat. A further grant replaces the oldest."""

DeviceCheck = Callable[[str], Awaitable[bool]]
"""Whether the device with this name is signed in."""


@dataclass(frozen=True, slots=True)
class Grant:
    seat_key: str
    device: str
    at: int


def grant_for(notes: Mapping[str, bytes], token_hash: str) -> Grant | None:
    body = notes.get(GRANT + token_hash)
    return None if body is None else Grant(**orjson.loads(body))


async def is_signed_in(checks: Sequence[DeviceCheck], device: str) -> bool:
    return any([await check(device) for check in checks])


async def seat_key(notes: Mapping[str, bytes], checks: Sequence[DeviceCheck], token: str) -> str:
    """The key under which a log would know this token's seat."""
    token_hash = hash_token(token)
    if (grant := grant_for(notes, token_hash)) is None:
        return token_hash
    if not await is_signed_in(checks, grant.device):
        raise signed_out()
    return grant.seat_key


def signed_out() -> Refusal:
    return Refusal(
        "bad_token", say("This device has been signed out, so it no longer has this seat.")
    )


def unknown_watch_link() -> Refusal:
    return Refusal("unknown_table", say("No table has that watch link."))


class Grants:
    """One loaded table's grants, and the sockets that a change in its notes can close."""

    __slots__ = ("_checking", "_checks", "_notes", "sockets", "watchers")

    def __init__(self, notes: Notes, checks: Sequence[DeviceCheck]) -> None:
        self._notes = notes
        self._checks = checks
        self._checking: asyncio.Task[None] | None = None
        self.sockets: dict[Outbox, str] = {}
        """The hash of each socket's token. It is added before the token is first checked."""
        self.watchers: dict[Outbox, bytes] = {}
        """The salt of the watch link that each of these sockets came by."""

    async def add_watcher(self, outbox: Outbox, salt: bytes) -> None:
        """The link is checked again, as it may have been replaced while the table was loading."""
        self.watchers[outbox] = salt
        if salt != (await self._notes.known()).get(WATCH_SALT, b""):
            raise unknown_watch_link()

    def forget(self, outbox: Outbox) -> None:
        self.sockets.pop(outbox, None)
        self.watchers.pop(outbox, None)

    async def seat_key(self, token: str, *, fresh: bool = False) -> str:
        notes = await (self._notes.read() if fresh else self._notes.known())
        return await seat_key(notes, self._checks, token)

    async def device_of(self, token: str) -> str | None:
        grant = grant_for(await self._notes.known(), hash_token(token))
        return grant.device if grant else None

    async def is_signed_in(self, device: str | None) -> bool:
        """A seat with no grant has no device, and cannot be signed out."""
        return device is None or await is_signed_in(self._checks, device)

    async def add(self, token: str, key: str, device: str) -> None:
        notes, token_hash = await self._notes.read(), hash_token(token)
        if grant_for(notes, token_hash):
            return
        await self._notes.set(GRANT + token_hash, orjson.dumps(Grant(key, device, now_ms())))
        # The grant of the token that the log itself names stays: without it, that one always works.
        hashes = {name.removeprefix(GRANT) for name in notes if name.startswith(GRANT)} - {key}
        own = [(g.at, h) for h in hashes if (g := grant_for(notes, h)) and g.seat_key == key]
        for _, oldest in sorted(own)[: 1 - MOST_GRANTS]:
            await self._notes.set(GRANT + oldest, None)

    def check_sockets(self) -> None:
        """Close, soon, every socket whose device has been signed out or watch link replaced."""
        if self._checking:
            self._checking.cancel()
        has_sockets = self.sockets or self.watchers
        self._checking = asyncio.create_task(self._check_sockets()) if has_sockets else None

    async def _check_sockets(self) -> None:
        try:
            notes = await self._notes.known()
        except StoreUnavailable:
            return  # The notes have never been read, so no socket has been let in.
        for outbox, salt in list(self.watchers.items()):
            if salt != notes.get(WATCH_SALT, b""):
                outbox.refuse(unknown_watch_link())
        for outbox, token_hash in list(self.sockets.items()):
            if grant := grant_for(notes, token_hash):
                try:
                    if not await self.is_signed_in(grant.device):
                        outbox.refuse(signed_out())
                except StoreUnavailable:
                    outbox.close(Close.TRY_AGAIN)
