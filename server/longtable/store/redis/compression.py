"""A log and its keys as three stream entries, which take the place of all the others.

| Entry | Hash | Body |
|---|---|---|
| 1 | Of its own body | The first record, inside `_BEFORE_FIRST` and `_AFTER_FIRST` |
| 2 | `MARK` | xz of a JSON line of the records' sizes and the keys, and then every record |
| The last | `MARK` and the log's hash | The last record |

The first and last records are read far more often than the rest, so they need no decompressing.
Chain hashes do not compress, so they are left out and worked out again.
"""

import lzma
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import orjson

from longtable.store.values import EMPTY, Entry, Head

MARK = "xz:"
ENTRIES = 3
MOST_RECORDS, _MOST_BYTES = 2000, 2**21
"""A larger log is left as it is: it is read and put back whole, which would hold up live tables."""

# A server that predates compression takes this for a sound log of a later format, so it refuses
# the table and leaves it intact.
_BEFORE_FIRST, _AFTER_FIRST = b'{"format":"xz","first":', b"}"
# The default dictionary would take 94 MB to compress with.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": _MOST_BYTES, "pb": 0}]


class Contents(NamedTuple):
    entries: tuple[Entry, ...]
    keys: tuple[str, ...]


def compress(contents: Contents) -> tuple[Entry, ...] | None:
    """None unless the result gives back exactly `contents`, which a damaged log's does not."""
    bodies = [entry.body for entry in contents.entries]
    sizes = [len(body) for body in bodies]
    if not ENTRIES < len(sizes) <= MOST_RECORDS or sum(sizes) > _MOST_BYTES:
        return None
    plain = orjson.dumps({"sizes": sizes, "keys": contents.keys}) + b"\n" + b"".join(bodies)
    first, last = _BEFORE_FIRST + bodies[0] + _AFTER_FIRST, contents.entries[-1]
    stream = (
        Entry(EMPTY.after(first), first),
        Entry(Head(2, MARK), lzma.compress(plain, filters=_FILTERS)),
        Entry(Head(last.head.seq, MARK + last.head.hash), last.body),
    )
    return stream if decompress(stream) == contents else None


def is_compressed(stream: Sequence[Entry]) -> bool:
    """Whether these entries, unless they are just the first, come from a compressed log."""
    return bool(stream) and stream[-1].head.hash.startswith(MARK)


# Loading a table reads several pages of one log.
@lru_cache(8)
def decompress(stream: tuple[Entry, ...]) -> Contents | None:
    """None if it is damaged. Readers are then given the stream itself, whose chain is broken."""
    try:
        _, middle, last = stream
        line, _, bodies = lzma.decompress(middle.body).partition(b"\n")
        header = orjson.loads(line)
        entries, head, start = [], EMPTY, 0
        for size in header["sizes"]:
            body, start = bodies[start : start + size], start + size
            entries.append(Entry(head := head.after(body), body))
        is_sound = entries[-1] == as_appended(last)
        return Contents(tuple(entries), tuple(header["keys"])) if is_sound else None
    except (lzma.LZMAError, ValueError, LookupError, TypeError):
        return None


def as_appended(entry: Entry) -> Entry:
    """The first or the last entry of any stream, as it was before any compression."""
    if entry.head.seq == 1 and entry.body.startswith(_BEFORE_FIRST):
        body = entry.body.removeprefix(_BEFORE_FIRST).removesuffix(_AFTER_FIRST)
        # Damage must not be given a sound hash.
        return Entry(EMPTY.after(body), body) if entry.head == EMPTY.after(entry.body) else entry
    return Entry(Head(entry.head.seq, entry.head.hash.removeprefix(MARK)), entry.body)
