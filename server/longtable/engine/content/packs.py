"""Content packs: words, cards and boards as data, identified by a hash of that data."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, Self, TypeVar, cast

import orjson
from pydantic import ConfigDict, PydanticInvalidForJsonSchema, TypeAdapter, ValidationError

from longtable.engine.content.forms import Form
from longtable.engine.content.validation_errors import describe_errors
from longtable.engine.data.encoding import canonical
from longtable.engine.errors import BadPack

T = TypeVar("T")


class Content:
    """Base of what a game reads from its pack. A state may refer to it; snapshots leave it out."""


@dataclass(frozen=True, slots=True)
class Pack:
    hash: str
    body: bytes
    """Compact JSON with sorted keys, so comments and layout in the files do not change the hash."""

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        return cls.from_body(canonical(whole_floats_as_ints(data)))

    @classmethod
    def from_body(cls, body: bytes) -> Self:
        return cls(hashlib.sha256(body).hexdigest(), body)

    def data(self) -> dict[str, Any]:
        return dict(orjson.loads(self.body))


def whole_floats_as_ints(value: Any) -> Any:
    """2.0 as 2, since a program that saves an export again may write either."""
    if isinstance(value, Mapping):
        return {key: whole_floats_as_ints(item) for key, item in value.items()}
    if isinstance(value, list):
        return [whole_floats_as_ints(item) for item in value]
    # Past 2**53 every float is whole, and soon too large to write as an integer.
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
    return int(value) if is_whole else value


class SchemaMismatch(BadPack):
    """Data that is not of the types that a game reads it as."""

    form: Form


def read_as(shape: type[T], data: Mapping[str, Any]) -> T:
    """Check a pack's data against a frozen dataclass, and build it. Unknown keys are mistakes."""
    try:
        built: T = _reader(cast(Any, shape)).validate_python((data,))[0]
    except ValidationError as error:
        form, errors = form_of(shape), error.errors(include_input=False, include_url=False)
        for each in errors:
            each["loc"] = each["loc"][1:]
        mismatch = SchemaMismatch(*describe_errors(errors, data, form))
        mismatch.form = form
        raise mismatch from None
    _check_numbers(built)
    return built


def _check_numbers(built: object) -> None:
    """Refuse integers too large for JavaScript, as they could not be sent in a view."""
    try:
        orjson.dumps(built, repr, orjson.OPT_STRICT_INTEGER | orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError as error:
        if "Integer exceeds" in str(error):
            raise BadPack("one of its numbers is too large") from None


def form_of(shape: Any) -> Form:
    return Form.of(_schema(shape)).item()


@cache
def _schema(shape: Any) -> dict[str, Any]:
    try:
        return _reader(shape).json_schema()
    except PydanticInvalidForJsonSchema:
        return {}


@cache
def _reader(shape: Any) -> TypeAdapter[Any]:
    # Pydantic refuses a config for a bare dataclass, so it is wrapped in a tuple.
    return TypeAdapter(tuple[shape], config=ConfigDict(extra="forbid"))


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


Entry = TypeVar("Entry", bound=_Identified)


def by_id(entries: Iterable[Entry]) -> dict[str, Entry]:
    indexed: dict[str, Entry] = {}
    repeats = []
    for entry in entries:
        if entry.id in indexed:
            repeats.append(f"{entry.id} is listed twice")
        indexed[entry.id] = entry
    if repeats:
        raise BadPack(*repeats)
    return indexed
