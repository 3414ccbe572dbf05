"""Finding the settings that can lose or stall games, on every node."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import ask_once, pairs
from longtable.store.redis.client.url import Node

_SETTINGS = (
    "appendonly",
    "appendfsync",
    "no-appendfsync-on-rewrite",
    "maxmemory-policy",
    "cluster-require-full-coverage",
)


async def warnings(client: Client) -> list[str]:
    nodes, where = await client.topology.members(), defaultdict(list)
    findings = await asyncio.gather(*(_inspect(client, node) for node in nodes))
    for node, found in zip(nodes, findings, strict=True):
        for finding in found:
            where[finding].append(str(node))
    return [f"Redis at {', '.join(names)} {finding}." for finding, names in where.items()]


async def _inspect(client: Client, node: Node) -> list[str]:
    try:
        info, config = await ask_once(
            client.address, node, ("INFO",), ("CONFIG", "GET", *_SETTINGS)
        )
    except StoreUnavailable:
        return ["does not answer, so its settings were not checked"]
    # Hosted services often forbid CONFIG, but INFO tells most of it.
    lines = info.decode(errors="replace").splitlines() if isinstance(info, bytes) else []
    facts = dict(line.split(":", 1) for line in lines if ":" in line)
    settings = {
        "appendonly": {"0": "no", "1": "yes"}.get(facts.get("aof_enabled", "")),
        "maxmemory-policy": facts.get("maxmemory_policy"),
    }
    if isinstance(config, list):
        settings |= {name.decode(): value.decode() for name, value in pairs(config).items()}
    found = list(_about_settings(settings, client.clustered))
    if facts.get("role") == "master":
        found += _about_replicas(int(facts["connected_slaves"]), client.wait_replicas)
    return found


def _about_settings(settings: dict[str, str | None], clustered: bool) -> Iterator[str]:
    needed = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    if hidden := [f"{name} is {value}" for name, value in needed.items() if not settings.get(name)]:
        yield f"does not show all its settings: check that {' and '.join(hidden)}"
    if settings["appendonly"] == "no":
        # Restarting with only the file changed can start Redis empty.
        yield (
            "has appendonly off, so a crash loses every move since its last dump:"
            " run CONFIG SET appendonly yes, and only then change its configuration file"
        )
    elif (sync := settings.get("appendfsync")) not in (None, "always"):
        yield f"has appendfsync {sync}, so a power cut can lose the latest moves: set it to always"
    elif settings.get("no-appendfsync-on-rewrite") == "yes":
        yield "has no-appendfsync-on-rewrite on, so a power cut can lose moves: set it to no"
    if (policy := settings["maxmemory-policy"]) not in (None, "noeviction"):
        yield f"has maxmemory-policy {policy}, and eviction can delete games: set it to noeviction"
    if clustered and settings.get("cluster-require-full-coverage") == "yes":
        yield "has cluster-require-full-coverage on, so one dead shard stops all: set it to no"


def _about_replicas(connected: int, awaited: int) -> Iterator[str]:
    if connected < awaited:
        yield f"has {connected} of the {awaited} replicas to wait for, so its tables cannot play"
    elif connected > awaited:
        yield (
            f"has a replica that is not waited for, so a failover to it can lose moves:"
            f" use --wait-replicas {connected}"
        )
