"""Storing a whole log as a new table."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from longtable.store import EMPTY, Appended, Store, StoreUnavailable
from longtable.table.records import Created, Record, encode_record
from longtable.tokens import new_code

Meter = Callable[[int], Awaitable[None]]
"""Is told how many bytes are about to be stored, and may refuse them."""

_RECORDS_AT_ONCE = 50


async def write_log(
    store: Store, created: Created, records: Iterable[Record] = (), meter: Meter | None = None
) -> str:
    """Store a whole log under a new code, which nobody learns unless all of it is stored."""
    if meter:
        await meter(len(encode_record(created)))
    while True:
        code = new_code()
        body = encode_record(replace(created, code=code))
        if await store.log.append(code, EMPTY, body) is Appended.STORED:
            break
    head, unwritten = EMPTY.after(body), map(encode_record, records)
    try:
        while bodies := list(islice(unwritten, _RECORDS_AT_ONCE)):
            if meter:
                await meter(sum(map(len, bodies)))
            appends = []
            for body in bodies:
                appends.append(store.log.append(code, head, body))
                head = head.after(body)
            if set(await asyncio.gather(*appends)) != {Appended.STORED}:
                raise StoreUnavailable("a copy was interrupted")
    except BaseException:
        with suppress(StoreUnavailable):
            await store.tables.delete(code)
        raise
    return code
