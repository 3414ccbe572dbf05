"""Recovery phrases: eight words, which are accepted however they are typed."""

import re
import secrets
import unicodedata
from functools import cache

from mnemonic import Mnemonic

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.tokens import hash_token

WORDS = 8
"""Of 2,048, which makes 88 bits: too many to guess, even from a stolen hash."""


@cache
def _vocabulary() -> list[str]:
    """BIP 39's English words, which were chosen to be hard to mistake for one another."""
    return list(Mnemonic("english").wordlist)


def new_phrase() -> str:
    return " ".join(secrets.choice(_vocabulary()) for _ in range(WORDS))


def hash_phrase(typed: str) -> str:
    """Only the letters count: not their case, width or accents, nor spaces, marks or numbers."""
    return hash_token("".join(_words(typed)))


def wrong_phrase(typed: str) -> Refusal:
    """Says what is wrong with a phrase that no profile has, without repeating any of it."""
    words = _words(typed)
    if len(words) != WORDS:
        problem = say(
            "A recovery phrase has {most} words, and this has {count}.",
            most=WORDS,
            count=len(words),
        )
    elif odd := next((n for n, word in enumerate(words, 1) if word not in _vocabulary()), 0):
        problem = say(
            "Word {odd} is not one that a recovery phrase can have. Check its spelling.", odd=odd
        )
    else:
        problem = say("No profile has that phrase. Check the words and their order.")
    return Refusal("bad_phrase", problem)


def _words(typed: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", typed).casefold()
    visible = "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.findall(r"[^\W\d_]+", visible)
