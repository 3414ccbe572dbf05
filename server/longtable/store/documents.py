"""Ways of using `Documents` that are the same on every store."""

import secrets
from collections.abc import AsyncIterator, Callable

from longtable.store.interface import Documents
from longtable.store.values import Document, Position, Write

_PAGE = 1000
_RESTORES, _LATEST = "restores", "latest"


async def update(
    documents: Documents,
    collection: str,
    key: str,
    change: Callable[[Document | None], Document | None],
) -> Document | None:
    """Store what `change` makes of a document, where None is no document, and return that.

    `change` is called again whenever somebody else has written first. It may raise to give up.
    """
    while True:
        held = await documents.get(collection, key)
        wanted = change(held)
        if wanted == held or await documents.write(collection, [Write(key, held, wanted)]):
            return wanted


async def scan(
    documents: Documents, collection: str, after: Position | None = None, least_rank: int = 0
) -> AsyncIterator[list[Document]]:
    """Every page of a collection. A document whose rank changes meanwhile may be missed."""
    while page := await documents.page(collection, _PAGE, after, least_rank):
        yield page
        if len(page) < _PAGE:
            return
        after = page[-1].position


async def clear(documents: Documents, collection: str) -> None:
    while page := await documents.page(collection, _PAGE):
        await documents.write(collection, [Write(each.key, each, None) for each in page])


async def note_restore(documents: Documents) -> None:
    stamp = Document(_LATEST, secrets.token_hex(8).encode())
    await update(documents, _RESTORES, _LATEST, lambda _: stamp)


async def last_restore(documents: Documents) -> str:
    """It changes whenever a backup's documents are restored, which outdates any cache of them."""
    held = await documents.get(_RESTORES, _LATEST)
    return held.body.decode() if held else ""


async def has_deleted_owner(documents: Documents, collection: str) -> bool:
    """`club/ID/tables` belongs to `club/ID`, whose one document is left empty by deleting it."""
    owner = collection.rpartition("/")[0]
    return bool(owner) and [each.body for each in await documents.page(owner, 2)] == [b""]
