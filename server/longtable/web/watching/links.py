"""A watch link's id is its table's code, encrypted. Any server can read it, and none stores it."""

import base64
import re
from dataclasses import dataclass
from typing import Self

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.tokens import CODE_LENGTH, letters_of
from longtable.web.guards.server_key import ServerKey

_ID = re.compile("[A-Z2-7]{26}")
_PADDING = bytes(16 - CODE_LENGTH)
"""It fills the cipher's one block. A made-up id decrypts to this padding once in 2^80 tries."""


@dataclass(frozen=True, slots=True, repr=False)
class WatchLinks:
    key: bytes

    @classmethod
    async def of(cls, server_key: ServerKey) -> Self:
        return cls(await server_key.derived("watch links"))

    def id_of(self, code: str) -> str:
        block = self._cipher().encryptor().update(code.encode() + _PADDING)
        return base64.b32encode(block).decode().rstrip("=")

    def code_of(self, id: str) -> str:
        block = self._cipher().decryptor().update(base64.b32decode(f"{id}======"))
        if not block.endswith(_PADDING):
            raise Refusal("unknown_table", say("No table has that watch link."))
        return block[:CODE_LENGTH].decode()

    def _cipher(self) -> Cipher[modes.ECB]:
        # There is only one block, and a table must get the same link each time.
        return Cipher(algorithms.AES(self.key), modes.ECB())


def tidy_watch_id(typed: str) -> str | None:
    letters = letters_of(typed)
    return letters if _ID.fullmatch(letters) else None


def only_watching() -> Refusal:
    return Refusal(
        "watch_only", say("A watch link only shows the game. That needs the table's code.")
    )
