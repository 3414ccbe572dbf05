"""A short name for exactly one game, shown to its players at the end and printed by `verify`."""

import base64
import hashlib

from longtable.engine.data.encoding import canonical
from longtable.table.records import Created, Record, portable, without_outcome
from longtable.table.state import Table

# 16 letters are 80 bits: too many for a forger to find a matching export by brute force.
_LETTERS = 16


def digest_after(digest: str, record: Record) -> str:
    values = without_outcome(portable(record))
    if isinstance(record, Created):
        del values["code"]  # An imported game gets a new one.
    return hashlib.sha256(digest.encode() + canonical(values)).hexdigest()


def fingerprint(table: Table) -> str:
    letters = base64.b32encode(bytes.fromhex(table.digest)).decode()
    return "-".join(letters[start : start + 4] for start in range(0, _LETTERS, 4))
