"""The protocol for machines to read: OpenAPI for the routes, and JSON Schema for the frames."""

import re
from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.live.fanout.frames import ServerFrame
from longtable.web.descriptions import Description, described
from longtable.web.models import ErrorReply
from longtable.web.replies import reply
from longtable.web.requests import ApiRoute, route
from longtable.web.sockets.frames import ClientFrame

Json = dict[str, Any]

_FRAMES_PATH = "/api/frames.schema.json"
_PATH_PARAMETERS = {
    "code": "A table's code, in any letter case.",
    "game": "A game's id.",
    "hash": "A content pack's hash, from a view's `table.packs`.",
}
_SEAT_TOKEN: Json = {"seatToken": []}
_SECURITY: dict[str | None, list[Json]] = {
    "required": [_SEAT_TOKEN],
    "optional": [{}, _SEAT_TOKEN],
    None: [],
}


class SchemaApi:
    def __init__(self, others: Sequence[Route]) -> None:
        self._others = others

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/openapi.json", self.openapi),
            route("GET", _FRAMES_PATH, self.frames),
        ]

    @described("This description of the routes.", Json)
    async def openapi(self, request: Request) -> Response:
        return reply(self._openapi)

    @described("The JSON Schema of the socket's frames.", Json)
    async def frames(self, request: Request) -> Response:
        return reply(self._frames)

    @cached_property
    def _openapi(self) -> Json:
        routes = [
            (route, route.description)
            for route in (*self._others, *self.routes())
            if isinstance(route, ApiRoute) and route.description
        ]
        shapes = [ErrorReply, *(shape for _, told in routes for shape in (told.takes, told.gives))]
        models = [shape for shape in shapes if shape and not isinstance(shape, str)]
        schemas, definitions = _schemas(models, "#/components/schemas/{model}")
        paths: dict[str, Json] = {}
        for one, told in routes:
            operation = _operation(one, told, schemas)
            paths.setdefault(one.path_format, {})[one.method.lower()] = operation
        return {
            "openapi": "3.1.0",
            "info": {
                "title": "Longtable",
                "version": version("longtable"),
                "description": f"Moves are made on the socket `/ws/{{code}}`: see {_FRAMES_PATH}.",
            },
            "paths": paths,
            "components": {
                "schemas": definitions,
                "securitySchemes": {"seatToken": {"type": "http", "scheme": "bearer"}},
            },
        }

    @cached_property
    def _frames(self) -> Json:
        schemas, definitions = _schemas([ClientFrame, ServerFrame], "#/$defs/{model}")
        sides = {"ClientFrame": schemas[ClientFrame], "ServerFrame": schemas[ServerFrame]}
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "A frame of Longtable's socket",
            "anyOf": [{"$ref": f"#/$defs/{side}"} for side in sides],
            "$defs": definitions | sides,
        }


def _schemas(shapes: Sequence[Any], reference: str) -> tuple[dict[Any, Json], Json]:
    """A schema for each shape, and the definitions that they refer to."""
    schemas, shared = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in dict.fromkeys(shapes)],
        ref_template=reference,
    )
    return {shape: schema for (shape, _), schema in schemas.items()}, shared["$defs"]


def _operation(route: Route, told: Description, schemas: dict[Any, Json]) -> Json:
    def content(shape: Any) -> Json:
        if isinstance(shape, str):
            return {shape: {}}
        return {"application/json": {"schema": schemas[shape]}}

    in_path = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        | ({"description": _PATH_PARAMETERS[name]} if name in _PATH_PARAMETERS else {})
        for name in re.findall(r"{(\w+)}", route.path_format)
    ]
    in_query = [
        {"name": name, "in": "query", "description": meaning, "schema": {"type": "integer"}}
        for name, meaning in told.query.items()
    ]
    operation: Json = {
        "operationId": route.name,
        "summary": told.summary,
        "parameters": in_path + in_query,
        "security": _SECURITY[told.token],
        "responses": {
            "200": {"description": "Done.", "content": content(told.gives)},
            "default": {"description": "Refused.", "content": content(ErrorReply)},
        },
    }
    if told.takes:
        needed = isinstance(told.takes, str) or "required" in told.takes.model_json_schema()
        operation["requestBody"] = {"required": needed, "content": content(told.takes)}
    return operation
