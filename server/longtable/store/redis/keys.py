"""The names of keys, and the cluster slots that they fall in."""

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

SLOTS = REDIS_CLUSTER_HASH_SLOTS


def table_key(code: str, part: str) -> str:
    """The braces keep all of a table's keys in one cluster slot."""
    return f"longtable:{{{code}}}:{part}"


def code_in(key: bytes) -> str:
    return key.partition(b"{")[2].partition(b"}")[0].decode()


def slot_of(tag: str) -> int:
    """The slot of every key that has `tag` in its braces."""
    return key_slot(tag.encode())
