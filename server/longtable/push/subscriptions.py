"""The devices that want to hear about a seat, kept among its table's notes.

They are filed under the seat's token, so revoking that silences them.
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
"""For one seat. A further one replaces the oldest."""

_PREFIX = "push:"
_AUTH_BYTES, _POINT_BYTES = 16, 65


@dataclass(frozen=True, slots=True)
class Subscription:
    token_hash: str
    endpoint: str
    p256dh: str
    auth: str
    site: str
    """Where the device found this server."""
    at: int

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
        """Oldest first."""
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
        # A seat that was taken after `table` was read is not in it, but is newer than it.
        for one in (*own[:-MOST_DEVICES], *(one for one in revoked if one.at < table.at)):
            await self.remove(code, one.token_hash, one.endpoint)

    async def remove(self, code: str, token_hash: str, endpoint: str) -> None:
        await self._store.blobs.set_note(code, _name(token_hash, endpoint), None)

    async def carry_over(self, table: Table, rematch: str) -> None:
        """The same tokens hold the seats of a rematch."""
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
