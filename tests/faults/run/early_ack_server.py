"""A Longtable that is broken on purpose: it acknowledges moves first and stores them in batches.

The flaw shows only when the server dies, which is what the fault run must catch.
"""

import sys
from collections import defaultdict

from longtable.cli import main
from longtable.store import Appended
from longtable.store.redis.log import RedisLog

PROGRAM = [sys.executable, __file__]

_BATCH = 10

_append = RedisLog.append
_unwritten = defaultdict(list)


async def _write_out(log, code):
    for arguments in _unwritten.pop(code, ()):
        await _append(log, code, *arguments)


async def _append_later(log, code, after, body, key=None):
    _unwritten[code].append((after, body, key))
    # The lobby is written at once, so that every table gets under way.
    if after.seq < _BATCH or after.seq % _BATCH == 0:
        await _write_out(log, code)
    return Appended.STORED


def _after_writing(method):
    async def read(log, code, *arguments):
        await _write_out(log, code)
        return await method(log, code, *arguments)

    return read


if __name__ == "__main__":
    RedisLog.append = _append_later
    RedisLog.read = _after_writing(RedisLog.read)
    RedisLog.has_key = _after_writing(RedisLog.has_key)
    main()
