"""Table codes and seat tokens."""

import base64
import hashlib
import hmac
import re
import secrets
import unicodedata

# No vowels, so no words; nothing that looks or sounds like a neighbour, such as 5 and S.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ34679"
CODE_LENGTH = 6

# Slurs, obscenities and hate symbols that need no vowels, in English, Spanish and French.
_OFFENSIVE = re.compile(
    "KKK|XXX|666|69|BJ|F[VU4]?[CKQ][CKQ]|FV[CKQ]|[CK]V?NT|DCK|CCK|CVM|JZZ|TW4?T|WNK|BTCH|PRN|WTF"
    "|GTF|DMN|CR4?P|WHR|R4P|P3D|N[G69]+[34R]|NGG|F4[G69]|F[G69]T|N4Z|CHNK|J3W|J4P|P4K|K3K|RTRD|T4RD"
    "|TRNN|PVT|PT4|HDP|MRD|M3RD|CVL|PNDJ|FDP|NTM|PTN"
)
# What a Cyrillic or Greek keyboard gives for the letter that its owner sees on the screen.
_LOOKALIKES = str.maketrans(
    "\u0412\u0421\u041d\u041a\u041c\u0420\u0422\u0425\u0417"
    "\u0392\u0396\u0397\u039a\u039c\u039d\u03a1\u03a4\u03a7",
    "BCHKMPTX3BZHKMNPTX",
)

PROFILE_KEY = "profile:"
"""With a profile's id, this stands in a log for a seat's token hash. No token hashes to it."""
GRANT, LINK = "grant:", "link:"
"""How the names of two kinds of a table's notes begin: see `live.links`."""
INVITED = "invited"
"""The name of a note on a rematch, whose players were seated without asking."""
UNTOLD = "untold:"
"""Begins the name of a note on a table whose ending has yet to be queued for a receiver."""
WATCH_SALT = f"{LINK}watch"
"""The name of a note that a table's watch link must match, once the first has been replaced."""


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if not _OFFENSIVE.search(code):
            return code


def letters_of(typed: str) -> str:
    """In capitals, without the spaces, punctuation and invisible marks that typing adds."""
    if typed.isascii() and typed.isalnum():
        return typed.upper()
    # Signs go first, as normalising would turn some into letters: a trade mark into TM.
    kept = "".join(filter(str.isalnum, typed))
    return unicodedata.normalize("NFKC", kept).upper().translate(_LOOKALIKES)


def tidy_code(typed: str) -> str | None:
    code = letters_of(typed)
    return code if len(code) == CODE_LENGTH and code.isascii() and code.isalnum() else None


def new_token(code: str, key: str | None) -> str:
    """The same `key` gives the same token, so a lost reply is recovered without storing either."""
    secret = key.encode() if key else secrets.token_bytes(32)
    return base64.urlsafe_b64encode(hmac.digest(secret, code.encode(), "sha256")).decode()[:-1]


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
