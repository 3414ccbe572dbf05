"""Reading what the server would send, in another language."""

import re

import orjson

from longtable.catalogue.languages.folders import PSEUDO, Languages
from longtable.engine.data.encoding import encode

ENGLISH_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")
"""No word of the pseudo-language matches, as each ends in “ø”."""

_BUNDLED = Languages({})


def read(tag, value):
    return orjson.loads(encode(value, _BUNDLED.choose([tag])))


def english_in(value, ignored):
    """The texts that stay English, outside the pattern `ignored`. An id has no capital or space."""
    sent = re.sub(ignored, "", encode(value, _BUNDLED.choose([PSEUDO])).decode())
    texts = re.findall(r'"((?:[^"\\]|\\.)*)"', sent)
    return {text for text in texts if re.search("[A-Zø ]", text) and ENGLISH_WORD.search(text)}
