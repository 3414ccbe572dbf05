"""The secret that every server of one store shares, from which other keys are derived."""

import hmac
import secrets

from longtable.store import Store

_SETTING = "server_key"


class ServerKey:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._key = secrets.token_hex(32).encode()

    async def derived(self, purpose: str) -> bytes:
        """The key is read each time, so that all servers agree after the store has been emptied."""
        blobs = self._store.blobs
        kept = (await blobs.settings()).get(_SETTING)
        self._key = kept or await blobs.keep_setting(_SETTING, self._key)
        return hmac.digest(self._key, purpose.encode(), "sha256")
