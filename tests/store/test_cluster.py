"""Redis Cluster: finding it, resharding, failover, and the loss of a whole shard."""

import asyncio
from asyncio import to_thread

import pytest

from longtable.store import EMPTY, Appended, Due, StoreUnavailable
from longtable.store.redis import table_key
from longtable.store.redis.keys import slot_of
from tests.support.stores import Listener, bodies, retried, write


@pytest.fixture(params=["redis_cluster", "valkey_cluster"])
def store_kind(request):
    return request.param


plain = pytest.mark.parametrize("store_kind", ["redis_cluster"])


def another(cluster, code):
    return next(node for node in cluster.primaries if node is not cluster.primary_of(code))


async def hears_of(listener, seq, store, code):
    """Wait for entry `seq`, reading the log after a gap in listening as a table would."""
    while (await listener.log.get() or len(await retried(lambda: bodies(store, code)))) < seq:
        pass


async def test_any_node_leads_to_every_table(cluster, open_store):
    codes = {cluster.code_on(primary) for primary in cluster.primaries}
    first = await open_store()
    for code in codes:
        await write(first, code, b"one")
        assert cluster.primary_of(code).run(
            "CLUSTER", "KEYSLOT", table_key(code, "log")
        ) == slot_of(code)
    for node in cluster.nodes:
        store = await open_store(node.url)
        assert {code async for code in store.tables.codes()} == codes


async def test_a_server_listens_only_on_the_shard_of_its_table(cluster, store):
    await Listener(store, "A").told_to_reread()
    listened = [node for node in cluster.nodes if node.run("PUBSUB", "SHARDCHANNELS")]
    assert listened == [cluster.primary_of("A")]


async def test_a_table_takes_appends_and_notices_at_each_stage_of_resharding(cluster, open_store):
    store, follower = await open_store(), await open_store()
    target, head = another(cluster, "A"), EMPTY

    async def play():
        nonlocal head
        assert await store.log.append("A", head, b"x", f"key {head.seq}") is Appended.STORED
        head = head.after(b"x")
        assert (await store.log.last("A")).head == head

    await play()
    listener = await Listener(follower, "A").told_to_reread()
    source = cluster.begin_move("A", target)
    await play()
    cluster.move_keys("A", source, target)
    await play()
    assert b"errorstat_ASK" in source.run("INFO", "errorstats")
    cluster.finish_move("A", source, target)
    await play()
    await hears_of(listener, 4, follower, "A")
    await play()
    await hears_of(listener, 5, follower, "A")
    assert await store.log.append("A", head, b"x", "key 0") is Appended.DUPLICATE


async def test_a_table_split_by_resharding_waits_and_forgets_no_key(cluster, store):
    await store.log.append("B", EMPTY, b"one", "key")
    target = another(cluster, "B")
    source = cluster.begin_move("B", target)
    cluster.move_keys("B", source, target, most=1)
    again = asyncio.create_task(
        retried(lambda: store.log.append("B", EMPTY.after(b"one"), b"two", "key"))
    )
    await asyncio.wait([again], timeout=0.15)
    assert not again.done()
    cluster.finish_move("B", source, target)
    assert await again is Appended.DUPLICATE


@plain
async def test_a_listing_that_could_miss_a_moving_table_fails(cluster, store):
    await write(store, "C", b"one")
    listing, target = store.tables.codes(), another(cluster, "C")
    assert await anext(listing) == "C"
    source = cluster.begin_move("C", target)
    with pytest.raises(StoreUnavailable, match="moving"):
        await anext(store.tables.codes())
    cluster.finish_move("C", source, target)
    with pytest.raises(StoreUnavailable, match="moving"):
        [code async for code in listing]
    assert [code async for code in store.tables.codes()] == ["C"]


@plain
async def test_a_due_time_and_a_listing_can_be_removed_after_their_table_has_moved(
    cluster, open_store
):
    before = await open_store()
    await before.schedule.add_due(Due("D", 1))
    await before.tables.set_listed("D", 1)
    cluster.move("D", another(cluster, "D"))
    after = await open_store()
    assert await after.schedule.claim_due(1, 1, 9) == [Due("D", 1)]
    await after.schedule.remove_due(Due("D", 1))
    await after.tables.set_listed("D", None)
    assert await after.schedule.claim_due(9, 1, 9) == await after.tables.listed(9) == []


async def test_appends_and_notices_go_on_through_a_manual_failover(cluster, open_store):
    store, follower = await open_store(), await open_store()
    head = await write(store, "A", b"x")
    listener = await Listener(follower, "A").told_to_reread()
    (replica,) = cluster.replicas_of(cluster.primary_of("A"))
    handover = asyncio.create_task(
        to_thread(lambda: (cluster.promote(replica, ""), cluster.heal()))
    )
    last = False
    while not last:
        last = handover.done()
        await retried(lambda: store.log.append("A", head, b"x"))  # noqa: B023
        head = head.after(b"x")
        await asyncio.sleep(0.02)
    await handover
    assert cluster.primary_of("A") is replica
    assert (await store.log.last("A")).head == head
    await hears_of(listener, head.seq, follower, "A")


@pytest.mark.parametrize(
    ("store_kind", "fault"), [("redis_cluster", "freeze"), ("valkey_cluster", "kill")]
)
async def test_the_replica_takes_over_from_the_very_node_in_the_address(cluster, open_store, fault):
    primary = cluster.primary_of("A")
    (replica,) = cluster.replicas_of(primary)
    head = await write(await open_store(wait_replicas=1), "A", b"one")
    store, follower = [await open_store(primary.url, wait_replicas=0) for _ in range(2)]
    listener = await Listener(follower, "A").told_to_reread()
    getattr(primary, fault)()
    cluster.promote(replica)
    assert await retried(lambda: store.log.append("A", head, b"two")) is Appended.STORED
    await hears_of(listener, 2, follower, "A")


@plain
@pytest.mark.parametrize("fault", ["kill", "freeze"])
async def test_one_lost_shard_stops_only_its_own_tables(cluster, open_store, fault):
    store, other = await open_store(), await open_store()
    lost = cluster.primary_of("A")
    living = [node for node in cluster.primaries if node is not lost]
    codes = [cluster.code_on(node) for node in living]
    await store.blobs.save_pack("hash", b"pack")
    await store.schedule.pulse(1000, 1500)
    getattr(lost, fault)()
    stuck = asyncio.create_task(store.log.append("A", EMPTY, b"one"))

    async def play(code):
        listener = await Listener(other, code).told_to_reread()
        await write(store, code, b"one")
        assert await listener.log.get() == 1
        await asyncio.gather(store.schedule.add_due(Due(code, 1)), store.tables.set_listed(code, 1))
        await store.presence.announce(code, b"Otter")
        assert await other.presence.elsewhere(code) == [b"Otter"]

    await asyncio.gather(*map(play, codes))
    claimed, listed, pack, outage, *_ = await asyncio.gather(
        other.schedule.claim_due(1, 1, 9),
        store.tables.listed(9),
        store.blobs.load_pack("hash"),
        store.schedule.pulse(2000, 1500),
        store.blobs.save_pack("new", b"x"),
        store.ping(),
    )
    assert sorted(due.code for due in claimed) == sorted(listed) == sorted(codes)
    assert (pack, outage) == (b"pack", 0)
    await (await open_store(living[0].url)).ping()
    stuck.cancel()
    await asyncio.gather(stuck, return_exceptions=True)


@plain
async def test_a_lost_shard_is_never_taken_for_an_empty_one_and_its_outage_counts(cluster, store):
    lost = cluster.primary_of("A")
    await write(store, "A", b"one")
    await store.schedule.pulse(1000, 1500)
    lost.kill()
    for attempt in (
        store.log.last("A"),
        store.blobs.load_pack("hash"),
        anext(store.tables.codes()),
    ):
        with pytest.raises(StoreUnavailable, match=str(lost.port)):
            await attempt
    assert await store.schedule.pulse(2000, 1500) == 0
    await to_thread(cluster.heal)
    assert await retried(lambda: bodies(store, "A")) == [b"one"]
    assert await retried(lambda: store.schedule.pulse(3000, 1500)) == 3000
    assert await store.schedule.outages() == [(1000, 3000)]
