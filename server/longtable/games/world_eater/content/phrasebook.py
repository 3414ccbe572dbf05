"""The phrasebook of everything that this game says to players."""

from functools import lru_cache

from longtable.engine import Phrasebook

_BOOK = Phrasebook("world-eater")
named = _BOOK.named
# Most sentences recur, at one table and across tables, so sharing them saves time and memory.
say = lru_cache(maxsize=4096, typed=True)(_BOOK.say)
