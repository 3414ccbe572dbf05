"""Names and colours. Two players may share a name, and the later is then numbered."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from longtable.engine import Refusal
from longtable.engine.language.phrases import say

LONGEST_NAME = 24
COLOURS = ("red", "blue", "green", "gold", "violet", "teal", "orange", "pink")
_MORE_COLOURS = (
    *("#7f8790", "#a06931", "#c13fd2", "#8fae1c"),
    *("#3fb0eb", "#b5655d", "#6467de", "#35b98f"),
)
"""For large tables. A client takes the shape from the last digit, so each of these has another."""

_BOT_NAMES = ("Abacus", "Bellows", "Compass", "Dynamo", "Flywheel", "Gimbal", "Lantern", "Piston")
_HEX_COLOUR = re.compile(r"#[0-9a-f]{6}")
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# Unicode classes these as letters or symbols, but they are invisible.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_name(name: str, longest: int = LONGEST_NAME) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if len(tidy) > longest:
        raise Refusal("bad_name", say("A name can have up to {most} characters.", most=longest))
    if has_controls(tidy):
        raise Refusal("bad_name", say("A name cannot hold control characters."))
    if not any(_is_visible(character) for character in tidy):
        raise Refusal("bad_name", say("Type a name, so that the others know who you are."))
    return tidy


def fitted_name(name: str) -> str:
    """As much of a name from elsewhere as `tidy_name` accepts, which may be none."""
    words = unicodedata.normalize("NFC", name).split()
    kept = "".join(character for character in " ".join(words) if not has_controls(character))
    fitted = " ".join(kept[:LONGEST_NAME].split())
    return fitted if any(map(_is_visible, fitted)) else ""


def has_controls(text: str) -> bool:
    return any(
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
        for character in text
    )


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in _FILLERS


def in_a_sentence(name: str) -> str:
    """A right-to-left name is isolated, or it would reorder the words around it."""
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return name
    return f"\u2068{name}\u2069"


def free_colour(taken: Collection[str], wish: str | None = None, *, more: bool = False) -> str:
    """The colour wished for, or the first free one if that is taken or unknown."""
    wish = (wish or "").lower()
    wishes = [wish] if wish in COLOURS or _HEX_COLOUR.fullmatch(wish) else []
    usable = (*wishes, *COLOURS, *(_MORE_COLOURS if more else ()))
    free = (colour for colour in usable if colour not in taken)
    return next(free, COLOURS[len(taken) % len(COLOURS)])


def free_label(name: str, taken: Collection[str]) -> str | None:
    """`name` with the first number that sets it apart, or None if it needs none."""
    used = {other.casefold() for other in taken}
    if name.casefold() not in used:
        return None
    labels = (f"{name} ({number})" for number in count(2))
    return next(label for label in labels if label.casefold() not in used)


def free_bot_name(taken: Collection[str]) -> str:
    return next((name for name in _BOT_NAMES if name not in taken), f"Bot {len(taken) + 1}")
