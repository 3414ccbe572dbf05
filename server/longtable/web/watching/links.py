"""A watch link's id is its table's code and salt, encrypted, so that no server need store it."""

import base64
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.links.grants import unknown_watch_link
from longtable.tokens import CODE_LENGTH, WATCH_SALT, letters_of
from longtable.web.context import Context
from longtable.web.guards.server_key import ServerKey

_ID = re.compile("[A-Z2-7]{26}")
_PURPOSE = "watch links"
_BLOCK, _SALT_BYTES = 16, 5
"""Zeros fill the rest of the block. A made-up id has the right salt and zeros once in 2^80."""


@dataclass(frozen=True, slots=True, repr=False)
class WatchLinks:
    """The links that have one salt. A rematch keeps its table's, so that the audience follows."""

    key: bytes
    salt: bytes

    @classmethod
    async def at(cls, server_key: ServerKey, notes: Mapping[str, bytes]) -> Self:
        return cls(await server_key.derived(_PURPOSE), notes.get(WATCH_SALT, b""))

    def id_of(self, code: str) -> str:
        block = (code.encode() + self.salt).ljust(_BLOCK, b"\0")
        return base64.b32encode(_cipher(self.key).encryptor().update(block)).decode().rstrip("=")


async def open_link(context: Context, id: str) -> tuple[str, WatchLinks]:
    """The code of a link's table, which is not loaded. A replaced link is refused."""
    key, registry = await context.key.derived(_PURPOSE), context.registry
    block = _cipher(key).decryptor().update(base64.b32decode(f"{id}======"))
    if any(block[CODE_LENGTH + _SALT_BYTES :]):
        raise unknown_watch_link()
    code = block[:CODE_LENGTH].decode("latin-1")
    live = registry.loaded.get(code)
    notes = await (live.notes.known() if live else registry.store.blobs.notes(code))
    salt = notes.get(WATCH_SALT, b"")
    if block[CODE_LENGTH:] != salt.ljust(_BLOCK - CODE_LENGTH, b"\0"):
        raise unknown_watch_link()
    return code, WatchLinks(key, salt)


def new_salt() -> bytes:
    return secrets.token_bytes(_SALT_BYTES)


def _cipher(key: bytes) -> Cipher[modes.ECB]:
    # There is only one block, and a table must get the same link each time.
    return Cipher(algorithms.AES(key), modes.ECB())


def tidy_watch_id(typed: str) -> str | None:
    letters = letters_of(typed)
    return letters if _ID.fullmatch(letters) else None


def only_watching() -> Refusal:
    return Refusal(
        "watch_only", say("A watch link only shows the game. That needs the table's code.")
    )
