"""A hash for each collection of documents, and a sorted set that orders it.

The hash holds "RANK BODY" under each key, and the set holds "RANK KEY". Ranks are padded to one
width and every score is 0, so the set's lexical order is by rank and then by key.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from longtable.store.redis import scripts
from longtable.store.redis.client.client import Client
from longtable.store.redis.keys import table_key
from longtable.store.redis.scanning import tags_with
from longtable.store.values import RANKS, Document, Position, Write

_WIDTH = scripts.RANK_WIDTH


@dataclass
class RedisDocuments:
    _client: Client

    async def get(self, collection: str, key: str) -> Document | None:
        packed = await self._client.send(collection, ("HGET", _keys(collection)[0], key))
        return None if packed is None else _unpacked(key, packed)

    async def write(self, collection: str, writes: Sequence[Write]) -> bool:
        changes: list[str | bytes] = []
        for key, expected, new in writes:
            changes += key, _packed(expected), _packed(new)
        command = (*scripts.WRITE_DOCUMENTS, 2, *_keys(collection), *changes)
        return bool(await self._client.send(collection, command))

    async def page(
        self, collection: str, limit: int, after: Position | None = None, least_rank: int = 0
    ) -> list[Document]:
        rank, key = after or (RANKS, "")
        bounds = (f"({rank:0{_WIDTH}} {key}", f"[{least_rank:0{_WIDTH}}")
        command = (*scripts.PAGE_OF_DOCUMENTS, 2, *_keys(collection), *bounds, limit)
        found = await self._client.send(collection, command)
        return [_unpacked(key.decode(), packed) for key, packed in found]

    def collections(self) -> AsyncIterator[str]:
        return tags_with(self._client, "documents")


def _keys(collection: str) -> tuple[str, str]:
    return table_key(collection, "documents"), table_key(collection, "ranks")


def _packed(document: Document | None) -> bytes:
    return b"" if document is None else b"%0*d %b" % (_WIDTH, document.rank, document.body)


def _unpacked(key: str, packed: bytes) -> Document:
    return Document(key, packed[_WIDTH + 1 :], int(packed[:_WIDTH]))
