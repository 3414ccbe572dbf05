"""A table as bytes. Snapshots are only a cache: the log can always give the same table."""

import zlib
from dataclasses import replace

import orjson

from longtable.engine.data.codec import flatten, rebuild
from longtable.table.controls.pack_choice import read_changes
from longtable.table.state import Rules, Table


def dump_table(table: Table) -> bytes:
    # After the deal, pack changes go on a second line: loading needs their content first.
    changes = ""
    if table.pack and table.content:
        changes, table = f"\n{table.pack.changes}", _with_changes(table, "")
    flat = orjson.dumps(flatten(table))
    # zlib also adds a checksum, so a corrupted snapshot fails to load instead of being misread.
    return zlib.compress(flat + changes.encode(), level=1)


def load_table(rules: Rules, snapshot: bytes) -> Table:
    packages = ("longtable", type(rules.game).__module__.partition(".")[0])
    flat, _, changes = zlib.decompress(snapshot).partition(b"\n")
    content = read_changes(rules, changes.decode())[1] if changes else rules.content
    table = rebuild(orjson.loads(flat), content, packages)
    if not isinstance(table, Table):
        raise ValueError("this snapshot does not hold a table")
    return _with_changes(table, changes.decode()) if changes else table


def _with_changes(table: Table, changes: str) -> Table:
    return replace(table, pack=replace(table.pack, changes=changes)) if table.pack else table
