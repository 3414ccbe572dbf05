"""Each seat's push subscriptions, stored in its table's notes.

They are keyed by the seat's token hash, so revoking the token stops the pushes.
"""

import base64
import hashlib
from dataclasses import dataclass

import orjson
from cryptography.hazmat.primitives.asymmetric import ec

from longtable.engine import Refusal
from longtable.store import Store
from longtable.table.state import Table

MOST_DEVICES = 5
"""The limit for one seat. A further device replaces the oldest."""

_PREFIX = "push:"
_AUTH_BYTES, _POINT_BYTES = 16, 65


@dataclass(frozen=True, slots=True)
class Subscription:
    token_hash: str
    endpoint: str
    p256dh: str
    auth: str
    site: str
    """The address at which the device reached this server."""
    at: int
    device: str | None = None
    """A profile's device, if the seat is held through one. Signing it out stops the pushes."""
    language: str = "en"

    def keys(self) -> tuple[bytes, bytes]:
        """The device's public key and shared secret."""
        try:
            point, secret = _decode(self.p256dh), _decode(self.auth)
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            if (len(point), len(secret)) == (_POINT_BYTES, _AUTH_BYTES):
                return point, secret
        except ValueError:
            pass
        raise Refusal("bad_subscription", "Those are not the keys of a push subscription.")


class Subscriptions:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def at(self, code: str) -> list[Subscription]:
        """The table's subscriptions, oldest first."""
        notes = await self._store.blobs.notes(code)
        kept = (orjson.loads(body) for name, body in notes.items() if name.startswith(_PREFIX))
        return sorted((Subscription(**fields) for fields in kept), key=lambda one: one.at)

    async def add(self, table: Table, subscription: Subscription) -> None:
        code = table.created.code
        await self._keep(code, subscription)
        # Pruned afterwards, so that the bound holds when many are added at once.
        everyones = await self.at(code)
        own = [one for one in everyones if one.token_hash == subscription.token_hash]
        revoked = [one for one in everyones if not table.player_with(one.token_hash)]
        # Keep a subscription newer than `table`: its seat may have been taken since it was read.
        for one in (*own[:-MOST_DEVICES], *(one for one in revoked if one.at < table.at)):
            await self.remove(code, one.token_hash, one.endpoint)

    async def remove(self, code: str, token_hash: str, endpoint: str) -> None:
        await self._store.blobs.set_note(code, _name(token_hash, endpoint), None)

    async def carry_over(self, table: Table, rematch: str) -> None:
        """Copy the subscriptions to a rematch, whose seats have the same tokens."""
        for subscription in await self.at(table.created.code):
            if table.player_with(subscription.token_hash):
                await self._keep(rematch, subscription)

    async def _keep(self, code: str, subscription: Subscription) -> None:
        name = _name(subscription.token_hash, subscription.endpoint)
        await self._store.blobs.set_note(code, name, orjson.dumps(subscription))


def _name(token_hash: str, endpoint: str) -> str:
    return _PREFIX + hashlib.sha256(f"{token_hash} {endpoint}".encode()).hexdigest()[:32]


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
