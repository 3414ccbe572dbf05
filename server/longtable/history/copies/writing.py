"""Storing a whole log as a new table."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from longtable.store import EMPTY, Appended, Store, StoreUnavailable
from longtable.table.records import Created, Record, encode_record
from longtable.tokens import new_code

_RECORDS_AT_ONCE = 50


async def write_log(store: Store, created: Created, records: Sequence[Record] = ()) -> str:
    """Store a whole log under a new code, which nobody learns unless all of it is stored."""
    while True:
        code = new_code()
        body = encode_record(replace(created, code=code))
        if await store.log.append(code, EMPTY, body) is Appended.STORED:
            break
    head = EMPTY.after(body)
    try:
        for start in range(0, len(records), _RECORDS_AT_ONCE):
            appends = []
            for record in records[start : start + _RECORDS_AT_ONCE]:
                body = encode_record(record)
                appends.append(store.log.append(code, head, body))
                head = head.after(body)
            if set(await asyncio.gather(*appends)) != {Appended.STORED}:
                raise StoreUnavailable("a copy was interrupted")
    except BaseException:
        with suppress(StoreUnavailable):
            await store.tables.delete(code)
        raise
    return code
