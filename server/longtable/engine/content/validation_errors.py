"""Pydantic's validation errors, reworded for the person who wrote the pack."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic_core import ErrorDetails

from longtable.engine.content.forms import Form
from longtable.engine.errors import Mistake, Trail
from longtable.engine.wording import counted, did_you_mean, listed, nearest, quoted

_MUST_BE = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text, in double quotes",
    "tuple": "a list, in square brackets",
    "list": "a list, in square brackets",
    "dataclass": "a table, such as { name = value }",
    "dict": "a table, such as { name = value }",
    "model": "a table, such as { name = value }",
}
_BOUNDS = {"gt": "greater than", "ge": "at least", "lt": "less than", "le": "at most"}


def describe_errors(errors: Iterable[ErrorDetails], data: Any, form: Form) -> list[Mistake]:
    found: dict[Trail, str] = {}
    lacking: dict[Trail, list[str]] = {}
    meant: set[Trail] = set()
    errors = list(errors)
    # Report only the innermost errors: pydantic also faults the list or union around each one.
    inside = {error["loc"][:n] for error in errors for n in range(len(error["loc"]))}
    for error in errors:
        *outer, (trail, value, here) = _walk(error["loc"], data, form)
        if error["type"] == "missing" and isinstance(value, Mapping):
            lacking.setdefault(trail, []).append(str(error["loc"][-1]))
        elif error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            known, name = outer[-1][2].fields, str(trail[-1])
            found[trail] = f"nothing here is called {quoted(name)}.{one_of(name, known)}"
            meant.add((*trail[:-1], nearest(name, known) or ""))
        elif error["type"] == "union_tag_invalid" and here.tag:
            verb = value[here.tag]
            found[*trail, here.tag] = f"{quoted(verb)} is no verb here.{one_of(verb, here.verbs)}"
        elif error["loc"] not in inside:
            found.setdefault(trail, _wrong_value(error, trail, value, here))
    mistakes = [Mistake(cause, trail) for trail, cause in found.items()]
    for trail, names in lacking.items():
        # An id is made from an entry's name, so ask for the name instead.
        names = [name for name in names if name != "id"] or names
        if names := [quoted(name) for name in names if (*trail, name) not in meant]:
            verb = "is" if len(names) == 1 else "are"
            mistakes.append(Mistake(f"{listed(names)} {verb} missing", trail))
    return mistakes


def one_of(given: object, known: Iterable[Any]) -> str:
    """A sentence to follow a wrong name: the one that was meant, or else all of them."""
    names = [str(name) for name in known]
    return did_you_mean(str(given), names) or (f" Use {listed(names, 'or')}." if names else "")


def _walk(steps: Iterable[str | int], value: Any, form: Form) -> Iterator[tuple[Trail, Any, Form]]:
    """Follows an error's location, which also names verbs and the members of unions."""
    trail: Trail = ()
    yield trail, value, form
    for step in steps:
        if isinstance(value, Mapping) and step in value:
            value = value[step]
            form = form.field(str(step)).taken_by(value)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
            form = form.item(step).taken_by(value)
        else:
            continue
        trail = (*trail, step)
        yield trail, value, form


def _wrong_value(error: ErrorDetails, trail: Trail, value: Any, form: Form) -> str:
    kind, facts = error["type"], error.get("ctx", {})
    field = quoted(next((step for step in reversed(trail) if isinstance(step, str)), "pack"))
    if kind in ("literal_error", "enum"):
        return f"{field} cannot be {quoted(value)}.{one_of(value, form.choices)}"
    if kind == "union_tag_not_found":
        return f'each of {field} needs a verb, such as {{ {form.tag} = "{min(form.verbs)}" }}'
    if kind == "missing":
        return f"{field} needs {form.schema.get('minItems')} items, and has {len(value)}"
    if bound := next((name for name in _BOUNDS if name in facts), None):
        return f"{field} must be {_BOUNDS[bound]} {facts[bound]}, not {value}"
    if kind.endswith(("too_long", "too_short")):
        if not value:
            return f"{field} is empty"
        word, limit = ("most", "max") if kind.endswith("long") else ("least", "min")
        size = counted(facts[f"{limit}_length"], "character" if isinstance(value, str) else "item")
        return f"{field} can have at {word} {size}, and has {len(value)}"
    if needed := _MUST_BE.get(kind.partition("_")[0]):
        return f"{field} must be {needed}, not {quoted(value)}"
    return f"{field} is wrong: {error['msg'].removeprefix('Value error, ')}"
