"""Writing a finished game out as an export, a piece at a time."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.store import EMPTY, Head, Store
from longtable.table.export import exports

PIECE_BYTES = 64 * 1024


async def export_game(
    store: Store, catalogue: Catalogue, now: VersionedTable
) -> AsyncIterator[bytes]:
    now.require_finished(say("Its log would give away secrets."))
    packs = [pack for hash in now.rules.packs if (pack := await catalogue.pack(hash, store))]
    table = now.table
    assert table.ended
    return _pieces(
        store,
        now.code,
        table.ended,
        lambda: exports.header_line(table, packs),
        exports.closing_line(table),
    )


async def _pieces(
    store: Store, code: str, last: int, header: Callable[[], bytes], closing: bytes
) -> AsyncIterator[bytes]:
    """Only a place in the file is kept between pieces, so an unread download takes little memory.

    That is why a line longer than a piece, as the header may be, is made again for each piece.
    """
    for start in range(0, len(header()), PIECE_BYTES):
        yield header()[start : start + PIECE_BYTES]
    head, offset, wanted = EMPTY, 0, 16
    while head.seq < last:
        until = min(last, head.seq + wanted)
        piece, reached, offset = await _piece(store, code, head, offset, until)
        head, wanted = reached, 2 * (reached.seq - head.seq) + 1
        yield piece
    yield closing


async def _piece(
    store: Store, code: str, head: Head, offset: int, until: int
) -> tuple[bytes, Head, int]:
    """The bytes from `offset` in the line after `head`, and the head and offset where they end."""
    piece = bytearray()
    async with aclosing(loading.records_after(store, code, head, until)) as records:
        async for record, after in records:
            line, end = exports.record_line(record), offset + PIECE_BYTES - len(piece)
            piece += line[offset:end]
            if end < len(line):
                return bytes(piece), head, end
            head, offset = after, 0
    if head.seq < until:
        raise loading.HistoryLost
    return bytes(piece), head, 0
