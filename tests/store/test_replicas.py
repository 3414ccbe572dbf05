"""With replicas waited for, nothing that a failover could lose is acknowledged or shown."""

import asyncio

import pytest

from longtable.store import EMPTY, Appended, StoreUnavailable
from longtable.store.redis.client import batcher
from tests.support.cluster import wait_until
from tests.support.processes import RedisServer
from tests.support.stores import bodies, retried, write


@pytest.fixture
def store_kind():
    return "redis"


@pytest.fixture(params=["redis", "valkey", "valkey_cluster"])
def pair(request, tmp_path, monkeypatch):
    """A primary that has table A, and its replica."""
    monkeypatch.setattr(batcher, "REPLICA_WAIT_MS", 300)
    if request.param == "valkey_cluster":
        cluster = request.getfixturevalue("valkey_cluster")
        cluster.heal()
        cluster.flush()
        yield cluster.primary_of("A"), *cluster.replicas_of(cluster.primary_of("A"))
        return
    program = request.getfixturevalue("valkey") if request.param == "valkey" else "redis"
    with RedisServer(tmp_path / "primary", program=program) as primary:
        following = ("--replicaof", "127.0.0.1", str(primary.port))
        with RedisServer(tmp_path / "replica", *following, program=program) as replica:
            wait_until(lambda: replica.client().info()["master_link_status"] == "up")
            yield primary, replica


@pytest.fixture
def store_url(pair):
    return pair[0].url


@pytest.fixture
def wait_replicas():
    return 1


async def test_an_unreplicated_record_is_neither_acknowledged_nor_shown(pair, open_store):
    writer, reader, unwaiting = (
        await open_store(),
        await open_store(),
        await open_store(wait_replicas=0),
    )
    await retried(lambda: writer.log.append("A", EMPTY, b"one"))
    head = EMPTY.after(b"one")
    await retried(lambda: bodies(reader, "A"))
    pair[1].freeze()
    try:
        for attempt in (
            writer.log.append("A", head, b"two", "key"),
            writer.chat.post("A", "c", "k", b"x"),
        ):
            with pytest.raises(StoreUnavailable, match="0 of 1 replicas"):
                await attempt
        assert await bodies(unwaiting, "A") == [b"one", b"two"]
        # This server has written nothing, so a plain WAIT would answer it at once.
        with pytest.raises(StoreUnavailable, match="0 of 1 replicas"):
            await reader.log.read("A", 1, 9)
        for store in (reader, writer):
            answers = await asyncio.gather(
                store.log.last("A"),
                store.log.has_key("A", "key"),
                store.log.append("A", head, b"two", "key"),
                store.log.append("A", head.after(b"two"), b"three", "key"),
                store.snapshots.load("A"),
                store.chat.posts("A", "c"),
                store.chat.post("A", "c", "k", b"x"),
                store.tables.copy("A"),
                return_exceptions=True,
            )
            assert {type(answer) for answer in answers} == {StoreUnavailable}
    finally:
        pair[1].thaw()
    assert await retried(lambda: bodies(reader, "A")) == [b"one", b"two"]
    assert await retried(lambda: writer.log.append("A", head, b"two", "key")) is Appended.CONFLICT


@pytest.mark.parametrize("pair", ["redis"], indirect=True)
async def test_a_failover_loses_only_what_was_not_waited_for(pair, open_store):
    primary, replica = pair
    waiting, unwaiting = await open_store(), await open_store(wait_replicas=0)
    await retried(lambda: waiting.log.append("A", EMPTY, b"safe"))
    replica.client().replicaof("NO", "ONE")
    await write(unwaiting, "B", b"lost")
    for attempt in (waiting.log.append("C", EMPTY, b"never acknowledged"), waiting.ping()):
        with pytest.raises(StoreUnavailable, match="replicas"):
            await attempt
    primary.kill()
    promoted = await open_store(replica.url, wait_replicas=0)
    assert [await bodies(promoted, code) for code in "ABC"] == [[b"safe"], [], []]


@pytest.mark.parametrize("pair", ["redis"], indirect=True)
async def test_too_few_or_too_many_replicas_are_warned_of(pair, open_store):
    (few,), right, (many,) = [
        await (await open_store(wait_replicas=n)).warnings() for n in (2, 1, 0)
    ]
    assert "1 of the 2 replicas" in few
    assert right == []
    assert "use --wait-replicas 1" in many
    with pytest.raises(StoreUnavailable, match="is a replica"):
        await open_store(pair[1].url)
