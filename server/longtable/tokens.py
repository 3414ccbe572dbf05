"""Table codes and seat tokens."""

import base64
import hashlib
import hmac
import secrets

# No vowels, so no words; nothing that looks or sounds like a neighbour, such as 5 and S.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ34679"
_CODE_LENGTH = 6

PROFILE_KEY = "profile:"
"""With a profile's id, this stands in a log for a seat's token hash. No token hashes to it."""
GRANT, LINK = "grant:", "link:"
"""How the names of two kinds of a table's notes begin: see `live.links`."""
INVITED = "invited"
"""The name of a note on a rematch, whose players were seated without asking."""


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str | None:
    code = typed.strip().upper()
    return code if len(code) == _CODE_LENGTH and code.isascii() and code.isalnum() else None


def new_token(code: str, key: str | None) -> str:
    """The same `key` gives the same token, so a lost reply is recovered without storing either."""
    secret = key.encode() if key else secrets.token_bytes(32)
    return base64.urlsafe_b64encode(hmac.digest(secret, code.encode(), "sha256")).decode()[:-1]


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
