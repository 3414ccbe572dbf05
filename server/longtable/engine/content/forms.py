"""What a pack may hold at each place, read from the JSON Schema of a game's dataclasses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}


@dataclass(frozen=True)
class Form:
    schema: Mapping[str, Any]
    definitions: Mapping[str, Any]

    @classmethod
    def of(cls, schema: Mapping[str, Any]) -> Self:
        return cls({}, schema.get("$defs", {}))._inner(schema)

    @classmethod
    def like(cls, example: Any) -> Self:
        """A form inferred from `example`, for a game that declares no types."""
        return cls(_schema_like([example]), {})

    @property
    def kind(self) -> str | None:
        """The JSON Schema type, or None if any value is allowed."""
        kind = self.schema.get("type")
        return "object" if self.tag else kind if isinstance(kind, str) else None

    @cached_property
    def fields(self) -> dict[str, Self]:
        return {name: self._inner(part) for name, part in self.schema.get("properties", {}).items()}

    @property
    def needed(self) -> Sequence[str]:
        return tuple(self.schema.get("required", ()))

    @property
    def choices(self) -> Sequence[Any]:
        return [self.schema["const"]] if "const" in self.schema else self.schema.get("enum", ())

    @property
    def tag(self) -> str | None:
        """The field that says which of `verbs` a table is."""
        tag: str | None = self.schema.get("discriminator", {}).get("propertyName")
        return tag

    @cached_property
    def verbs(self) -> dict[str, Self]:
        mapping = self.schema.get("discriminator", {}).get("mapping", {})
        return {
            verb: self._inner({"$ref": part} if isinstance(part, str) else part)
            for verb, part in mapping.items()
        }

    def item(self, place: int = 0) -> Self:
        fixed = self.schema.get("prefixItems", ())
        return self._inner(fixed[place] if place < len(fixed) else self.schema.get("items", {}))

    def field(self, name: str) -> Self:
        return self.fields.get(name) or self._inner(self.schema.get("additionalProperties", {}))

    def taken_by(self, table: Any) -> Self:
        """The form of `table`'s verb, if it has one."""
        verb = table.get(self.tag) if self.tag and isinstance(table, Mapping) else None
        return self.verbs.get(verb, self) if isinstance(verb, str) else self

    @property
    def entry(self) -> Self:
        """The form of the items if this is a list, or else this form."""
        return self.item() if self.kind == "array" else self

    def _inner(self, schema: Any) -> Self:
        schema = schema if isinstance(schema, Mapping) else {}
        given = [part for part in schema.get("anyOf", ()) if part.get("type") != "null"]
        if len(given) == 1:
            return self._inner(given[0])
        if "$ref" in schema:
            return self._inner(self.definitions[schema["$ref"].rpartition("/")[2]])
        return type(self)(schema, self.definitions)


def _schema_like(examples: Sequence[Any]) -> dict[str, Any]:
    kinds = {type(example) for example in examples}
    if kinds == {dict}:
        names = dict.fromkeys(name for example in examples for name in example)
        fields = {name: _schema_like([e[name] for e in examples if name in e]) for name in names}
        return {"type": "object", "properties": fields}
    if kinds == {list}:
        return {"type": "array", "items": _schema_like([item for e in examples for item in e])}
    return {"type": _TYPES.get(kinds.pop())} if len(kinds) == 1 else {}
