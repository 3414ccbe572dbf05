"""How the entries of a pack's lists are told apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from longtable.catalogue.packs.documents import folded
from longtable.engine import slug
from longtable.engine.content.forms import Form

_LABELS = ("name", "title", "text")


def singular(name: str) -> str:
    """A rough singular: enough to match “word.csv” to “words”, and to prefix an id."""
    for plural, one in (("ies", "y"), ("xes", "x"), ("s", "")):
        if name.endswith(plural):
            return name.removesuffix(plural) + one
    return name


def label_field(entry: Form) -> str | None:
    """The field that holds an entry's display name."""
    return next((name for name in _LABELS if name in entry.fields), None)


def key_field(entry: Form) -> str | None:
    """The field that identifies an entry."""
    return "id" if "id" in entry.fields else label_field(entry) or next(iter(entry.fields), None)


def naming_fields(entry: Mapping[str, Any], form: Form) -> list[str]:
    """Those of the key and label fields that the entry has."""
    fields = (key_field(form), label_field(form))
    return [field for field in fields if field is not None and field in entry]


def names_of(entry: Any, form: Form) -> list[str]:
    if not isinstance(entry, Mapping):
        return [str(entry)]
    return [str(entry[field]) for field in naming_fields(entry, form)]


def id_prefix(name: str, entries: Sequence[Any]) -> str:
    """The commonest prefix of the list's ids, such as “word.”."""
    ids = [str(entry["id"]) for entry in entries if isinstance(entry, Mapping) and "id" in entry]
    prefixes = Counter(id[: id.find(".") + 1] for id in ids)
    return prefixes.most_common(1)[0][0] if prefixes else f"{singular(name)}."


def list_named(stem: str, names: Sequence[str]) -> str | None:
    """The list that a file such as “My Words (2)” is named after. The last one mentioned wins."""
    words = [singular(folded(word)) for word in slug(stem).split("-")]
    meant = {singular(folded(name)): name for name in names}
    runs = ("".join(words[a:b]) for b in range(len(words), 0, -1) for a in range(b))
    return next((meant[run] for run in runs if run in meant), None)
