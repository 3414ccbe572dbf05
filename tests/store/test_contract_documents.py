"""What every store promises of documents, and of the lengths of many logs."""

import asyncio

from longtable.store import Document, Write
from longtable.store.documents import clear, update
from longtable.store.values import RANKS
from tests.support.stores import write


async def put(store, collection, *documents):
    assert await store.documents.write(collection, [Write(d.key, None, d) for d in documents])


async def test_several_documents_change_together_or_not_at_all(store):
    a, b, later = Document("a", b"", 1), Document("é b", b"\xff 1", 2), Document("a", b"2", 9)
    await put(store, "shelf", a, b)
    for stale in (None, b._replace(body=b"other"), b._replace(rank=3)):
        writes = [Write("a", a, later), Write(b.key, stale, None)]
        assert not await store.documents.write("shelf", writes)
    assert await store.documents.page("shelf", 9) == [b, a]
    assert await store.documents.write("shelf", [Write("a", a, later), Write(b.key, b, None)])
    assert await store.documents.page("shelf", 9) == [later]
    assert [await store.documents.get("shelf", key) for key in ("a", b.key)] == [later, None]


async def test_pages_go_by_rank_and_then_by_key(store):
    places = [(RANKS - 1, "a"), (10, "é"), (10, "b"), (10, "ab"), (10, "a"), (9, "z"), (0, "")]
    documents = [Document(key + str(rank), b"x", rank) for rank, key in places]
    await put(store, "shelf", *reversed(documents))
    await put(store, "shelf/other", Document("c", b"x", 10))
    page = store.documents.page
    assert await page("shelf", 3) == documents[:3]
    assert await page("shelf", 3, documents[2].position) == documents[3:6]
    assert await page("shelf", 9, least_rank=10) == documents[:5]
    assert await page("none", 9) == []


async def test_updates_that_race_all_count(store):
    def count(held):
        return Document("n", b"", held.rank + 1 if held else 1)

    await asyncio.gather(*(update(store.documents, "shelf", "n", count) for _ in range(12)))
    assert (await store.documents.get("shelf", "n")).rank == 12


async def test_a_collection_exists_while_it_has_a_document_and_is_no_table(store):
    for name in ("a/1", "b", "c"):
        await put(store, name, Document("k", b"x"))
    await clear(store.documents, "b")
    assert {name async for name in store.documents.collections()} == {"a/1", "c"}
    assert [code async for code in store.tables.codes()] == []


async def test_the_lengths_of_logs_are_read_together(store):
    await write(store, "A", b"one", b"two")
    await write(store, "B", b"one")
    assert await store.log.lengths(["B", "C", "A"]) == {"A": 2, "B": 1, "C": 0}
    assert await store.log.lengths([]) == {}
