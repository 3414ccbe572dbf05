"""The store on Redis or Valkey, alone, with Sentinel or as a cluster. Servers may share it."""

from longtable.store.redis.keys import table_key
from longtable.store.redis.store import RedisStore

__all__ = ["RedisStore", "table_key"]
