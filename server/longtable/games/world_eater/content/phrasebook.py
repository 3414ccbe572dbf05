"""The phrasebook of everything that this game says to players."""

from longtable.engine import Phrasebook

_BOOK = Phrasebook("world-eater")
say, named = _BOOK.say, _BOOK.named
