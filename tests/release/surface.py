"""Reads the names that programs may rely on, as nested dicts that `breaks` can compare."""

import importlib
import inspect
import re
from enum import Enum
from pathlib import Path

import httpx
import typer.main

from longtable import cli
from longtable_client import Refused, Server
from tests.browser.chromium import HOST
from tests.release.compatible import ONLY_SHRINKS

KIT_PROBE = Path(__file__).with_name("kit_probe")

_MODULES = ("longtable.engine", "longtable.testing", "longtable_client")
_PROTOCOLS = ("__len__", "__iter__", "__contains__", "__getitem__", "__aenter__", "__aexit__")
_PAGES = ("", "/watch", "/tv", "/replay", "/summary", "/storybook")
_FILES = ("/", "/longtable.js", "/sw.js", "/manifest.webmanifest", "/healthz")

_READ_SCRIPTS = """async (code) => {
    const client = await import("/longtable.js");
    const members = (object) =>
        [...Object.keys(object), ...Object.getOwnPropertyNames(Object.getPrototypeOf(object))];
    const server = new client.Server(location.origin);
    const table = server.connect(code);
    table.close();
    const exported = Object.fromEntries(Object.keys(client).map((name) => [name, []]));
    const outbox = ["commands", "refused", "dismiss"].filter((name) => name in table.outbox);
    return {
        "longtable.js": { ...exported, Server: members(server), Connection: members(table) },
        "a connection": { outbox },
        "a game's screen": { ...given, face: givenToFace },
    };
}"""


def present(names):
    return {str(name): {} for name in names}


def python():
    modules = map(importlib.import_module, _MODULES)
    return {
        module.__name__: {name: _exported(getattr(module, name)) for name in module.__all__}
        for module in modules
    }


def _exported(thing):
    if not inspect.isclass(thing) or not thing.__module__.startswith("longtable"):
        return _function(thing)
    if issubclass(thing, Enum):
        return present(thing.__members__)
    ours = [base for base in thing.__mro__ if base.__module__.startswith("longtable")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names.update(*(re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(base)) for base in ours))
    members = {
        name: _function(getattr(thing, name, None))
        for name in names
        if not name.startswith("_") or name in (*_PROTOCOLS, "__init__")
    }
    abstract = sorted(getattr(thing, "__abstractmethods__", ()))
    return members | {ONLY_SHRINKS: abstract}


def _function(function):
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return {}
    described = {"(async)": inspect.iscoroutinefunction(function), ONLY_SHRINKS: []}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        facts = described[parameter.name] = {}
        if parameter.kind <= parameter.VAR_POSITIONAL:
            facts["position"] = position
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            facts["by name"] = True
        if parameter.default is not parameter.empty:
            facts |= _default(parameter.default)
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            described[ONLY_SHRINKS].append(parameter.name)
    return described


def _default(value):
    """Other defaults, such as a folder, depend on the machine or stand for "not given"."""
    return {"default": value} if isinstance(value, str | int | float) else {}


def commands():
    described = {}
    for name, command in typer.main.get_command(cli.app).commands.items():
        flags = described[name] = {ONLY_SHRINKS: []}
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            variables = [each.envvar] if isinstance(each.envvar, str) else each.envvar or []
            choices = type(each.default) if isinstance(each.default, Enum) else ()
            facts = {
                **_default(each.default),
                **present(variables),
                **({"repeats": True} if each.multiple else {}),
                "takes a value": not getattr(each, "is_flag", False),
                "choices": present(choice.value for choice in choices),
            }
            names = [f"argument {arguments.index(each)}"] if each in arguments else each.opts
            flags |= dict.fromkeys([*names, *each.secondary_opts], facts)
            flags[ONLY_SHRINKS] += names[:1] * each.required
    return described


async def protocol(node):
    async with httpx.AsyncClient(base_url=node.url, verify=False) as http, Server(node.url) as api:
        code = await api.create_table("kit-probe")
        seat = await api.sit(code, "Otter")
        openapi = (await http.get("/api/openapi.json")).json()
        frames = (await http.get("/api/frames.schema.json")).json()["$defs"]
        pages = {
            path: (await http.get(path.format(code=code))).status_code
            for path in (*_FILES, *(f"/t/{{code}}{page}" for page in _PAGES))
        }
        refusals = await _refusals(http, code) | await _socket_refusals(api, seat)
        metrics = (await http.get("/metrics")).text
    return {
        "routes": {
            f"{method.upper()} {path}": _route(operation, openapi["components"]["schemas"])
            for path, operations in openapi["paths"].items()
            for method, operation in operations.items()
        },
        "pages": pages,
        "client frames": _shape(frames["ClientFrame"], frames, sent=True),
        "server frames": _shape(frames["ServerFrame"], frames, sent=False),
        "refusals": refusals,
        "metrics": dict(re.findall(r"^# TYPE (\w+) (\w+)$", metrics, re.M)),
        "metric labels": present(re.findall(r"^(\w+{\w+)=", metrics, re.M)),
    }


async def _refusals(http, code):
    table = f"/api/tables/{code}"
    requests = {
        "no such route": ("GET", "/api/nothing", {}),
        "no such table": ("GET", "/api/tables/222222/view", {}),
        "no such game": ("POST", "/api/tables", {"json": {"game": "nothing"}}),
        "no such pack": ("GET", f"/api/packs/{'0' * 64}", {}),
        "no such option": (
            "POST",
            "/api/tables",
            {"json": {"game": "genesia", "options": {"x": 1}}},
        ),
        "not JSON": ("POST", "/api/tables", {"content": "{"}),
        "not an export": ("POST", "/api/imports", {"content": "{}"}),
        "a full table": ("POST", f"{table}/seats", {"json": {"name": "Vole"}}),
        "a wrong token": ("GET", f"{table}/view", {"headers": {"authorization": "Bearer x"}}),
        "another seat": ("GET", f"{table}/view?seat=0", {}),
        "an early export": ("GET", f"{table}/log", {}),
    }
    replies = {
        case: await http.request(method, path, **details)
        for case, (method, path, details) in requests.items()
    }
    return {
        case: f"{reply.status_code} {reply.json()['error']['code']}"
        for case, reply in replies.items()
    }


async def _socket_refusals(api, seat):
    async def outcome(viewer, **action):
        try:
            await viewer.act(action)
        except Refused as refused:
            return refused.code
        return "stored"

    async with api.connect(seat.code, seat.token) as player, api.connect(seat.code) as spectator:
        return {
            "a move in the lobby": await outcome(player, type="stop"),
            "the deal": await outcome(player, type="table.start"),
            "a spectator's move": await outcome(spectator, type="stop"),
            "an unknown move": await outcome(player, type="go"),
            "a late move": await outcome(player, type="stop", prompt=0),
            "the last move": await outcome(player, type="stop"),
            "a move after the end": await outcome(player, type="stop"),
        }


def _route(operation, definitions):
    def bodies(holder, sent):
        return {
            kind: _shape(body.get("schema", {}), definitions, sent)
            for kind, body in holder.get("content", {}).items()
        }

    request = operation.get("requestBody", {})
    needs = {
        "a body": request.get("required"),
        "a token": operation["security"] and {} not in operation["security"],
    }
    return {
        "parameters": present(each["name"] for each in operation["parameters"]),
        "takes": bodies(request, sent=True),
        "gives": bodies(operation["responses"]["200"], sent=False),
        ONLY_SHRINKS: [name for name, needed in needs.items() if needed],
    }


def _shape(schema, definitions, sent, within=()):
    """A JSON Schema without the names of its models. `sent` is for what a client sends."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        inner = {} if name in within else definitions[name]
        return _shape(inner, definitions, sent, (*within, name))
    shape = {}
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        found = _shape(option, definitions, sent, within)
        frame_type = [key for key in found.get("t", ()) if key.startswith("=")]
        shape |= {f"t{frame_type[0]}": found} if frame_type else found
    if "type" in schema:
        shape[f"({schema['type']})"] = {}
    values = [schema["const"]] if "const" in schema else schema.get("enum", ())
    shape |= present(f"={value}" for value in values)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            shape["(each)"] = _shape(schema[key], definitions, sent, within)
    required = schema.get("required", [])
    for field, inner in schema.get("properties", {}).items():
        always = {"(always)": {}} if field in required and not sent else {}
        shape[field] = _shape(inner, definitions, sent, within) | always
    return shape | ({ONLY_SHRINKS: required} if sent and "properties" in schema else {})


async def in_browser(browser, node):
    """What `/longtable.js` exports, and what a game's own screen is given."""
    async with Server(node.url) as api:
        code = await api.create_table("kit-probe")
        seat = await api.sit(code, "Otter")
        async with api.connect(code, seat.token) as player:
            await player.act({"type": "table.start"})
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(f"http://{HOST}:{node.port}/t/{code}#seat={seat.token}")
        await page.get_by_text("sun.7").wait_for()
        found = await page.evaluate(_READ_SCRIPTS, code)
    return {
        part: {name: present(members) for name, members in things.items()}
        for part, things in found.items()
    }
