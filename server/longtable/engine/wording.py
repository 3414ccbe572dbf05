"""Small pieces of English for news and refusals."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Joins items as in “red, green and blue”."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """A number with its noun, as in “1 coin” or “3 coins”."""
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def quoted(value: object) -> str:
    """A user's text in quotes, shortened and with unprintable characters replaced."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def nearest(name: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """The known name that `name` is likely a typo of. A prefix such as “card.” is ignored."""
    prefix = name[: name.find(".") + 1].casefold()
    by_rest = {each.casefold().removeprefix(prefix): each for each in known}
    by_rest |= {rest.partition(".")[2] or rest: each for rest, each in by_rest.items()}
    found = get_close_matches(name.casefold().removeprefix(prefix), by_rest, 1, likeness)
    return by_rest[found[0]] if found else None


def did_you_mean(name: str, known: Iterable[str], likeness: float = 0.7) -> str:
    """“ Did you mean “order”?”, to follow a sentence, or nothing if no known name is near."""
    meant = nearest(name, known, likeness)
    return f" Did you mean “{meant}”?" if meant else ""


def slug(name: str) -> str:
    """“Wayfarer’s Compass” as “wayfarers-compass”, for an id. Other scripts stay as they are."""
    lowered = unicodedata.normalize("NFC", name).casefold()
    parts = re.findall(r"[a-z0-9\u00a1-\u1fff\u2070-\U0010ffff]+", re.sub("['’]", "", lowered))
    return "-".join(parts) or lowered.encode().hex()
