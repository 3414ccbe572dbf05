"""The protocol for machines to read: OpenAPI for the routes, and JSON Schema for the frames."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from longtable.live.fanout.frames import ServerFrame
from longtable.web.addresses import root_path
from longtable.web.guards import password
from longtable.web.models import ErrorReply
from longtable.web.replies import reply
from longtable.web.routes.routing import ApiRoute, Routes
from longtable.web.sockets.frames import ClientFrame

Json = dict[str, Any]

_FRAMES_PATH = "/api/frames.schema.json"
_PATH_PARAMETERS = {
    "club": "A club's id.",
    "code": "A table's code, in any letter case. Routes that only show it take its watch id too.",
    "device": "A device's id, from `/api/me`.",
    "game": "A game's id.",
    "hash": "A content pack's hash, from a view's `table.packs`.",
    "member": "A member's id, from their club.",
}
_SEAT_TOKEN: Json = {"seatToken": []}
_SECURITY: dict[str | None, list[Json]] = {
    "required": [_SEAT_TOKEN],
    "optional": [{}, _SEAT_TOKEN],
    "profile": [{"profileToken": []}],
    None: [],
}


routes = Routes()


@routes.add("GET", "/api/openapi.json", Json)
async def openapi(request: Request) -> Response:
    """This description of the routes."""
    servers = [{"url": root_path(request.scope) or "/"}]
    return reply(_openapi_document(request.app) | {"servers": servers})


@routes.add("GET", _FRAMES_PATH, Json)
async def frames(request: Request) -> Response:
    """The JSON Schema of the socket's frames."""
    return reply(_frames_schema())


@lru_cache(maxsize=1)
def _openapi_document(app: Starlette) -> Json:
    described = [route for route in app.routes if isinstance(route, ApiRoute)]
    shapes = (shape for r in described for shape in (r.takes, r.gives))
    models = [shape for shape in (ErrorReply, *shapes) if shape and not isinstance(shape, str)]
    schemas, definitions = _schemas(models, "#/components/schemas/{model}")
    paths: dict[str, Json] = {}
    for route in described:
        paths.setdefault(route.path_format, {})[route.method.lower()] = _operation(route, schemas)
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
            "securitySchemes": {
                "seatToken": {"type": "http", "scheme": "bearer"},
                "profileToken": {"type": "http", "scheme": "bearer"},
                "password": {"type": "apiKey", "in": "header", "name": password.HEADER},
            },
        },
    }


@cache
def _frames_schema() -> Json:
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


def _security(route: ApiRoute) -> list[Json]:
    ways = _SECURITY[route.token]
    if route.password:  # Only a private server asks for it.
        ways = ways or [{}]
        return [*ways, *(way | {"password": []} for way in ways)]
    return ways


def _operation(route: ApiRoute, schemas: dict[Any, Json]) -> Json:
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
        {"name": name, "in": "query", "description": meaning, "schema": {"type": kind}}
        for kind, meanings in (("integer", route.query), ("string", route.text_query))
        for name, meaning in meanings.items()
    ]
    operation: Json = {
        "operationId": route.name,
        "summary": route.handler.__doc__ or "",
        "parameters": in_path + in_query,
        "security": _security(route),
        "responses": {
            "200": {"description": "Done.", "content": content(route.gives)},
            "default": {"description": "Refused.", "content": content(ErrorReply)},
        },
    }
    if route.may_be_unfinished:
        unfinished = {"description": "Unfinished: ask again.", "content": content(route.gives)}
        operation["responses"]["202"] = unfinished
    if route.takes:
        needed = isinstance(route.takes, str) or "required" in route.takes.model_json_schema()
        operation["requestBody"] = {"required": needed, "content": content(route.takes)}
    return operation
