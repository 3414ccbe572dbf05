"""Every store can say how much it holds, and how much more it could."""

from random import Random

from longtable.store import EMPTY


async def test_space_follows_what_is_stored_and_deleted(store, store_kind):
    async def used():
        spaces = await store.space()
        assert (len(spaces) > 1) == store_kind.endswith("cluster")
        assert all(0 < space.free <= space.capacity for space in spaces)
        return sum(space.used for space in spaces)

    before, codes = await used(), [f"SPACE{letter}" for letter in "ABCDEF"]
    for code in codes:
        await store.log.append(code, EMPTY, Random(code).randbytes(500_000))
    full = await used()
    assert full > before + 2_500_000
    for code in codes:
        await store.tables.delete(code)
    assert await used() < full - 2_000_000
