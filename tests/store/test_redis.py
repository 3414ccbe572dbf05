"""A single Redis, and each way that it fails."""

import asyncio
import os
import resource
import time

import psutil
import pytest

from longtable.store import EMPTY, Appended, StoreUnavailable
from longtable.store.redis import table_key
from tests.support.cluster import wait_until
from tests.support.processes import RedisServer
from tests.support.stores import Listener, bodies, retried, write

needs_limits = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="another process's limits cannot be set here"
)


@pytest.fixture
def store_kind():
    return "redis"


async def test_what_was_acknowledged_outlasts_a_kill_and_appends_go_on(store, redis_server):
    head = await write(store, "A", b"one")
    redis_server.kill()
    for _ in range(2):
        with pytest.raises(StoreUnavailable):
            await store.log.append("A", head, b"two")
    redis_server.start()
    assert await store.log.append("A", head, b"two") is Appended.STORED


@pytest.mark.parametrize("loss", [("DEL",), ("XDEL", "2-0")], ids=["deleted", "lost tail"])
async def test_a_log_is_not_continued_with_a_gap(store, redis_client, loss):
    head = await write(store, "A", b"one", b"two")
    redis_client.execute_command(loss[0], table_key("A", "log"), *loss[1:])
    assert await store.log.append("A", head, b"three") is Appended.CONFLICT


async def test_an_append_that_redis_refuses_does_not_use_up_its_key(store, redis_client):
    await write(store, "A", b"one", b"two")
    redis_client.xdel(table_key("A", "log"), "2-0")
    with pytest.raises(StoreUnavailable):
        await store.log.append("A", EMPTY.after(b"one"), b"another two", "key")
    assert not await store.log.has_key("A", "key")


async def test_a_failed_command_leaves_no_gap_and_spoils_no_other_table(store, redis_client):
    redis_client.set(table_key("A", "keys"), "not a set")
    first, second, other = await asyncio.gather(
        store.log.append("A", EMPTY, b"one", "key"),
        store.log.append("A", EMPTY.after(b"one"), b"two"),
        store.log.append("B", EMPTY, b"one"),
        return_exceptions=True,
    )
    assert isinstance(first, StoreUnavailable)
    assert (second, other) == (Appended.CONFLICT, Appended.STORED)
    assert await bodies(store, "A") == []


async def test_an_append_that_timed_out_may_have_landed_and_is_not_repeated(
    open_store, redis_server
):
    store = await open_store(f"{redis_server.url}?socket_timeout=0.5&retry_on_timeout=yes")
    head = await write(store, "A", b"one")
    redis_server.freeze()
    with pytest.raises(StoreUnavailable, match="does not answer"):
        await store.log.append("A", head, b"two", "key")
    later = asyncio.create_task(store.log.last("A"))
    for _ in range(3):
        await asyncio.sleep(0)
    assert later.done(), "a request queued behind the frozen Redis"
    assert isinstance(later.exception(), StoreUnavailable)
    redis_server.thaw()
    await retried(lambda: store.log.has_key("A", "key"))
    assert await store.log.append("A", head, b"two", "key") is Appended.CONFLICT
    assert await bodies(store, "A") == [b"one", b"two"]


async def test_a_connection_that_redis_closed_while_idle_fails_no_append(store, redis_server):
    head = await write(store, "A", b"one")
    redis_server.client().client_kill_filter(_type="normal")
    await asyncio.sleep(0.05)
    assert await store.log.append("A", head, b"two") is Appended.STORED


async def test_a_redis_that_is_still_loading_is_waited_for(open_store, tmp_path, caplog):
    slowly = ("--key-load-delay", "3000", "--loading-process-events-interval-bytes", "1024")
    with RedisServer(tmp_path / "slow", "--appendonly", "no", *slowly) as server:
        await write(await open_store(server.url), "A", b"one")
        server.client().mset({f"filler{n}": os.urandom(1024) for n in range(300)})
        server.client().save()
        server.kill()
        server.launch()
        await asyncio.to_thread(wait_until, lambda: server.client().info()["loading"])
        assert await bodies(await open_store(server.url), "A") == [b"one"]
    assert caplog.text.count("still loading") == 1


async def test_flushed_scripts_are_loaded_again_without_reordering(store, redis_client):
    redis_client.script_flush()
    chain = [
        store.log.append("A", EMPTY, b"one"),
        store.log.append("A", EMPTY.after(b"one"), b"two"),
    ]
    assert await asyncio.gather(*chain) == [Appended.STORED] * 2


async def test_appends_made_together_reach_redis_in_one_write(store, redis_server):
    client = redis_server.client()
    client.ping()
    before = client.info("stats")["total_reads_processed"]
    await asyncio.gather(*(store.log.append(f"T{n}", EMPTY, b"x", "key") for n in range(50)))
    # The second read is the INFO command.
    assert client.info("stats")["total_reads_processed"] - before == 2


async def test_a_full_redis_refuses_whole_appends_but_reads_and_deletes(store, redis_server):
    await write(store, "old", b"one")
    redis_server.client().config_set("maxmemory", 1)
    for attempt in (
        store.log.append("A", EMPTY, b"one", "key"),
        store.ping(),
        store.schedule.pulse(1, 1),
    ):
        with pytest.raises(StoreUnavailable, match="maxmemory"):
            await attempt
    assert await bodies(store, "old") == [b"one"]
    assert await store.tables.delete("old")
    redis_server.client().config_set("maxmemory", 0)
    await store.ping()
    assert await store.log.append("A", EMPTY, b"one", "key") is Appended.STORED


def limit_files(server, size):
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@needs_limits
async def test_a_full_disk_acknowledges_nothing_that_it_did_not_sync(store, redis_server):
    head = await write(store, "A", b"one")
    limit_files(redis_server, 10_000)
    with pytest.raises(StoreUnavailable):
        await store.log.append("A", head, b"x" * 20_000)
    # With appendfsync always, Redis exits, and its supervisor starts it again.
    redis_server.restart()
    assert await bodies(store, "A") == [b"one"]


@needs_limits
async def test_a_full_disk_that_redis_outlives_is_recovered_from(store, redis_server):
    redis_server.client().config_set("appendfsync", "everysec")
    limit_files(redis_server, 10_000)
    head = await write(store, "A", b"x" * 20_000)
    while redis_server.client().info()["aof_last_write_status"] == "ok":  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    for attempt in (store.log.append("A", head, b"two"), store.ping()):
        with pytest.raises(StoreUnavailable, match="MISCONF"):
            await attempt
    limit_files(redis_server, resource.RLIM_INFINITY)
    assert await retried(lambda: store.log.append("A", head, b"two")) is Appended.STORED


async def test_a_demoted_primary_is_left_until_it_is_a_primary_again(store, redis_server, tmp_path):
    listener = await Listener(store, "A").told_to_reread()
    with RedisServer(tmp_path / "other") as other:
        redis_server.client().replicaof("127.0.0.1", other.port)
        for attempt in (store.log.append("A", EMPTY, b"one"), store.log.read("A", 1, 1)):
            with pytest.raises(StoreUnavailable, match="replica"):
                await attempt
        redis_server.client().replicaof("NO", "ONE")
    await retried(lambda: store.log.append("A", EMPTY, b"one"))
    await listener.told_to_reread()


async def test_a_follower_hears_of_the_gap_in_which_notices_were_dropped(open_store, redis_server):
    follower, writer = await open_store(), await open_store()
    listener = await Listener(follower, "A").told_to_reread()
    redis_server.client().client_kill_filter(_type="pubsub")
    await listener.told_to_reread()
    await write(writer, "A", b"one")
    assert await listener.log.get() == 1


async def test_a_subscriber_that_is_cut_off_while_it_subscribes_connects_again(
    open_store, redis_server, monkeypatch
):
    monkeypatch.setattr("longtable.store.redis.client.notices._RETRY_SECONDS", 0.001)
    follower = await open_store()
    await Listener(follower, "A").told_to_reread()
    for turns in range(12):
        redis_server.client().client_kill_filter(_type="pubsub")
        for _ in range(turns):
            await asyncio.sleep(0)
        await Listener(follower, f"B{turns}").told_to_reread()


async def test_a_subscriber_that_hears_nothing_connects_again(open_store, redis_server):
    listener = await Listener(
        await open_store(f"{redis_server.url}?socket_timeout=0.5"), "A"
    ).told_to_reread()
    redis_server.client().client_pause(800)
    await listener.told_to_reread()


async def test_nothing_is_published_for_a_table_that_no_other_server_follows(
    open_store, redis_server
):
    def published():
        return "cmdstat_spublish" in redis_server.client().info("commandstats")

    here, there = await open_store(), await open_store()
    await Listener(here, "A").told_to_reread()
    await Listener(there, "B").told_to_reread()
    head = await write(here, "A", b"one", b"two")
    assert not published()
    await Listener(there, "A").told_to_reread()
    await here.log.append("A", head, b"three")
    assert published()


async def test_presence_is_written_again_when_redis_has_lost_it(open_store, redis_server):
    here, there = await open_store(), await open_store()
    await write(there, "A", b"one")
    await there.presence.announce("A", b"Otter")
    redis_server.kill()
    await there.presence.announce("A", b"Otter and Heron")
    redis_server.start()
    assert await retried(lambda: _hears(here, b"Otter and Heron"))
    redis_server.client().delete(table_key("A", "present"), "longtable:servers")
    assert await retried(lambda: _hears(here, b"Otter and Heron"))


async def _hears(store, report):
    return await store.presence.elsewhere("A") == [report]


async def test_a_pause_of_this_process_is_not_taken_for_a_silent_redis(open_store, redis_url):
    store = await open_store(f"{redis_url}?socket_timeout=1")
    appending = asyncio.create_task(store.log.append("A", EMPTY, b"one"))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    time.sleep(1.1)  # noqa: ASYNC251
    assert await appending is Appended.STORED
