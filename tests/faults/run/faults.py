"""The ways to break a deployment. Entering one does the damage, and leaving it mends it.

Each is given the deployment, a `Random`, and the code of a table that is being played.
"""

from asyncio import sleep, to_thread
from contextlib import asynccontextmanager, suppress

import redis

from tests.support.cluster import wait_until
from tests.support.nodes import full_disk
from tests.support.sentinel import RedisSentinel

NODES, REDIS, CLUSTER, SENTINEL, SQLITE = {}, {}, {}, {}, {}


def _fault(kinds, name, also=()):
    def register(function):
        for each in (kinds, *also):
            each[name] = asynccontextmanager(function)
        return function

    return register


async def _start(node):
    """As a supervisor would: a node that finds its store still down exits."""
    for _ in range(5):
        with suppress(RuntimeError):
            return await to_thread(node.start)
    return await to_thread(node.start)


@_fault(NODES, "node killed")
async def _kill_node(deployment, random, code):
    node = random.choice(deployment.nodes)
    node.kill()
    yield
    await _start(node)


@_fault(NODES, "node frozen")
async def _freeze_node(deployment, random, code):
    node = random.choice(deployment.nodes)
    node.freeze()
    yield
    node.thaw()


@_fault(NODES, "node drained")
async def _drain_node(deployment, random, code):
    node = random.choice(deployment.nodes)
    node.process.terminate()
    yield
    assert await to_thread(node.process.wait, 60) == 0, node.output[-2000:]
    await _start(node)


@_fault(NODES, "players cut off")
async def _cut_players(deployment, random, code):
    """The players' last moves are stored, but the acknowledgements never reach them."""
    await deployment.proxy.cut(after_seconds=0.2)
    yield


@_fault(SQLITE, "disk full")
async def _fill_the_disk(deployment, random, code):
    with full_disk(deployment.nodes[0]):
        yield


@_fault(REDIS, "Redis out of memory")
async def _fill_redis(deployment, random, code):
    with deployment.store.client() as client:
        client.config_set("maxmemory", 1)
        yield
        client.config_set("maxmemory", 0)


@_fault(REDIS, "Redis killed")
async def _kill_redis(deployment, random, code):
    deployment.store.kill()
    yield
    await to_thread(deployment.store.start)


@_fault(REDIS, "Redis restarted")
async def _restart_redis(deployment, random, code):
    deployment.store.process.terminate()
    await to_thread(deployment.store.process.wait, 60)
    await to_thread(deployment.store.start)
    yield


@_fault(REDIS, "Redis frozen")
async def _freeze_redis(deployment, random, code):
    deployment.store.freeze()
    yield
    deployment.store.thaw()


@_fault(REDIS, "Redis cut off")
async def _cut_links(deployment, random, code):
    links = random.sample(deployment.links, random.randint(1, len(deployment.links)))
    for link in links:
        # Freeze first, so that some writes have landed whose replies are lost.
        link.freeze()
    await sleep(0.1)
    for link in links:
        link.cut()
    yield
    for link in links:
        link.restore()


@_fault(REDIS, "link to Redis gone silent")
async def _strand_link(deployment, random, code):
    random.choice(deployment.links).strand()
    yield


async def _shard_of(cluster, code):
    """The primary that has the table, and its replica."""

    def find():
        while True:
            cluster.heal()
            if isinstance(cluster, RedisSentinel):
                return cluster.pair
            primary = cluster.primary_of(code)
            # On a busy machine a cluster fails over unasked.
            if replicas := cluster.replicas_of(primary):
                return primary, replicas[0]

    return await to_thread(find)


async def _elected(replica):
    await to_thread(wait_until, lambda: replica.is_primary)


@_fault(CLUSTER, "primary killed, replica elected", also=[SENTINEL])
async def _kill_primary(deployment, random, code):
    primary, replica = await _shard_of(deployment.store, code)
    primary.kill()
    yield
    await _elected(replica)
    await to_thread(deployment.store.heal)


@_fault(CLUSTER, "primary frozen, replica elected", also=[SENTINEL])
async def _freeze_primary(deployment, random, code):
    primary, replica = await _shard_of(deployment.store, code)
    primary.freeze()
    yield
    await _elected(replica)
    await to_thread(deployment.store.heal)


@_fault(CLUSTER, "replica cut off, then elected", also=[SENTINEL])
async def _elect_a_stale_replica(deployment, random, code):
    """Whatever the primary took after the cut is gone for good."""
    primary, replica = await _shard_of(deployment.store, code)
    replica.run("CONFIG", "SET", "masterauth", "not the password")
    replica.run("CLIENT", "KILL", "TYPE", "master")
    yield
    primary.kill()
    await _elected(replica)
    replica.run("CONFIG", "SET", "masterauth", "")
    if isinstance(deployment.store, RedisSentinel):
        # Promoting it saved the wrong password to its file.
        replica.run("CONFIG", "REWRITE")
    await to_thread(deployment.store.heal)


@_fault(CLUSTER, "primary handed over")
async def _hand_over(deployment, random, code):
    _, replica = await _shard_of(deployment.store, code)
    with suppress(redis.ResponseError):
        replica.run("CLUSTER", "FAILOVER")
    yield
    await to_thread(deployment.store.heal)


@_fault(CLUSTER, "primary or replica restarted", also=[SENTINEL])
async def _restart_member(deployment, random, code):
    member = random.choice(await _shard_of(deployment.store, code))
    await to_thread(member.restart)
    yield
    await to_thread(deployment.store.heal)


@_fault(CLUSTER, "primaries' connections cut", also=[SENTINEL])
async def _cut_connections(deployment, random, code):
    for primary in await to_thread(lambda: deployment.store.primaries):
        for kind in ("normal", "pubsub"):
            primary.run("CLIENT", "KILL", "TYPE", kind)
    yield


@_fault(CLUSTER, "table moved to another shard")
async def _move_a_slot(deployment, random, code):
    """Its keys are split between two shards for as long as the fault lasts."""
    cluster = deployment.store
    source, _ = await _shard_of(cluster, code)
    target = random.choice([node for node in cluster.primaries if node is not source])
    await to_thread(cluster.begin_move, code, target)
    await to_thread(cluster.move_keys, code, source, target, 1)
    yield
    await to_thread(cluster.finish_move, code, source, target)


@_fault(SENTINEL, "failover ordered while the primary is up")
async def _order_a_failover(deployment, random, code):
    """The old primary goes on taking writes until Sentinel demotes it, and they are lost."""
    await to_thread(deployment.store.heal)
    deployment.store.fail_over()
    yield
    await to_thread(deployment.store.heal)


@_fault(SENTINEL, "a Sentinel and the primary killed")
async def _kill_a_sentinel_too(deployment, random, code):
    primary, replica = await _shard_of(deployment.store, code)
    random.choice(deployment.store.sentinels).kill()
    primary.kill()
    yield
    await _elected(replica)
    await to_thread(deployment.store.heal)


ALL = NODES | REDIS | CLUSTER | SENTINEL | SQLITE
OF_STORE = {"redis": REDIS, "cluster": CLUSTER, "sentinel": SENTINEL, "sqlite": SQLITE}
