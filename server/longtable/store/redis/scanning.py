"""Finding every key of one kind, on all of a cluster's primaries."""

from collections.abc import AsyncIterator
from itertools import chain

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.url import Node
from longtable.store.redis.keys import SLOTS, code_in, table_key

_MOVING = "The Redis cluster's slots are moving, so its tables cannot all be listed just now."


async def tags_with(client: Client, part: str) -> AsyncIterator[str]:
    """The hash tag of each key for `part`. Raises if slots move, as one could be missed."""
    if client.clustered:
        await client.topology.refresh()
    primaries = client.topology.primaries
    before = await _slots_held(client, primaries)
    for node in primaries:
        cursor = None
        while cursor != b"0":
            command = ("SCAN", cursor or 0, "MATCH", table_key("*", part), "COUNT", 500)
            cursor, keys = await client.send(node, command, replicated=False)
            for key in keys:
                yield code_in(key)
    if await _slots_held(client, primaries) != before:
        raise StoreUnavailable(_MOVING)


async def _slots_held(client: Client, primaries: list[Node]) -> list[list[str]]:
    """Each primary's slot ranges, as it reports them. Raises unless all slots are at rest."""
    if not client.clustered:
        return []
    held = []
    for node in primaries:
        lines = (await client.send(node, ("CLUSTER", "NODES"), False)).decode()
        held.append(next(line for line in lines.splitlines() if "myself" in line).split()[8:])
    ranges = [each.split("-") for each in chain.from_iterable(held)]
    # A slot that is moving is listed in square brackets.
    at_rest = all(r[0].isdigit() for r in ranges)
    if not at_rest or sum(int(r[-1]) - int(r[0]) + 1 for r in ranges) != SLOTS:
        raise StoreUnavailable(_MOVING)
    return held
