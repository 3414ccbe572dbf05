"""Redis watched by Sentinel, with TLS and with different passwords for Redis and the Sentinels."""

from asyncio import to_thread

import pytest

from longtable.store import Appended, StoreUnavailable
from tests.support.processes import free_port
from tests.support.sentinel import RedisSentinel
from tests.support.stores import Listener, bodies, retried, write


@pytest.fixture(scope="module")
def shared_group(tmp_path_factory, certificates):
    secure = {"password": "hunter2", "sentinel_password": "hunter3", "certificates": certificates}
    with RedisSentinel(tmp_path_factory.mktemp("sentinel"), sentinels=1, **secure) as group:
        yield group


@pytest.fixture
def group(shared_group):
    shared_group.heal()
    shared_group.pair[0].run("FLUSHALL")
    return shared_group


@pytest.fixture
def store_kind():
    return "sentinel"


@pytest.fixture
def store_url(group):
    return group.url


@pytest.mark.parametrize("fault", ["kill", "freeze"])
async def test_writing_and_listening_follow_a_failover(group, open_store, fault):
    primary, replica = group.pair
    store, follower = await open_store(wait_replicas=1), await open_store()
    head = await retried(lambda: write(store, "A", b"one"))
    listener = await Listener(follower, "A").told_to_reread()
    group.fail_over()
    getattr(primary, fault)()
    await listener.told_to_reread()
    await to_thread(group.heal)
    assert group.pair == [replica, primary]
    assert await retried(lambda: bodies(store, "A")) == [b"one"]
    assert await store.log.append("A", head, b"two") is Appended.STORED
    while await listener.log.get() != 2:
        pass


async def test_a_dead_sentinel_is_passed_over_and_both_nodes_are_inspected(group, open_store):
    url = group.url.replace("@", f"@127.0.0.1:{free_port()},")
    store, replica = await open_store(url, wait_replicas=1), group.pair[1]
    assert await store.warnings() == []
    replica.run("CONFIG", "SET", "appendfsync", "no")
    (warning,) = await store.warnings()
    replica.run("CONFIG", "SET", "appendfsync", "always")
    assert f":{replica.port} has appendfsync no" in warning


async def test_a_wrong_address_is_explained_without_its_passwords(group, open_store):
    for url, cause in (
        (group.url.replace("/games", "/other"), "working primary called other"),
        (group.url.replace("hunter3", "hunter4"), "sentinel_password"),
        (group.url.replace("hunter2", "hunter4"), "password is missing or wrong"),
        (group.sentinels[0].url, r"it is a Sentinel; write redis\+sentinel://"),
    ):
        with pytest.raises(StoreUnavailable, match=cause) as caught:
            await open_store(url)
        assert "hunter" not in str(caught.value)
