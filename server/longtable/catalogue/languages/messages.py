"""The outline of an ICU message: which parts are words, and which are gaps."""

import re
from collections.abc import Iterator

from longtable.engine.language.rendering import OF

_PSEUDO_LETTERS = str.maketrans("aeiouyAEIOUYcnCN", "åéîöüýÅÉÎÖÜÝçñÇÑ")
_TAG = re.compile(r"(</?\w+>)")


def pieces(message: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is words. Braces lead from words to a gap to its branches."""
    depth = 0
    for piece in re.split(r"([{}])", message):
        depth += (piece == "{") - (piece == "}")
        yield piece, depth % 2 == 0 and piece not in ("{", "}")


def gaps_in(message: str) -> tuple[set[str], set[str]]:
    """The gaps that the message uses, and those of them that it prints. A tag counts as a gap."""
    used: set[str] = set()
    printed: set[str] = set()
    previous = ""
    for piece, is_words in pieces(message):
        if is_words:
            printed.update(tag.strip("</>") for tag in _TAG.findall(piece))
        elif previous == "{":
            name, kind, *_ = (part.strip() for part in f"{piece},".split(","))
            used.add(gap := name.partition(OF)[0])
            if kind not in ("select", "plural", "selectordinal"):
                printed.add(gap)
        previous = piece
    return used | printed, printed


def in_pseudo(message: str) -> str:
    """Accented, and with each word 40% longer."""

    def stretch(word: re.Match[str]) -> str:
        return word[0].translate(_PSEUDO_LETTERS) + "ø" * max(1, round(0.4 * (len(word[0]) + 1)))

    def rewrite(words: str) -> str:
        parts = _TAG.split(words)
        return "".join(p if _TAG.match(p) else re.sub("[A-Za-z]+", stretch, p) for p in parts)

    return "".join(rewrite(piece) if is_words else piece for piece, is_words in pieces(message))
