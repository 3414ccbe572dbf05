"""A game's own screens, served from beside its code: `screen.js`, `screen.css` and `screen/`."""

import inspect
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from typing_extensions import TypedDict

from longtable.catalogue.plugins import source_of
from longtable.web.addresses import root_path
from longtable.web.replies import reply
from longtable.web.routes.routing import Routes, registry_of

_SCRIPT, _STYLE, _FOLDER = "screen.js", "screen.css", "screen"
# Named here, because a browser runs no module of another type and some systems guess wrong.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}
_HEADERS = {
    # So that a reload shows an author's latest edit.
    "cache-control": "no-cache",
    # An image or page from the folder, opened in its own tab, must not read seat tokens.
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "x-content-type-options": "nosniff",
}


class ScreenReply(TypedDict):
    script: str | None
    style: str | None
    guide: str
    """The docstring of the game's class, which tells players how to play."""


routes = Routes()


@routes.add("GET", "/api/games/{game}/screen", ScreenReply)
async def screen(request: Request) -> Response:
    """Where a game's own screens are, and its guide."""
    game = registry_of(request).catalogue.rules_of(request.path_params["game"]).game

    def address(name: str) -> str | None:
        exists = (_folder(request) / name).is_file()
        return f"{root_path(request.scope)}/api/games/{game.id}/files/{name}" if exists else None

    guide = inspect.cleandoc(type(game).__doc__ or "")
    return reply(ScreenReply(script=address(_SCRIPT), style=address(_STYLE), guide=guide))


@routes.add("GET", "/api/games/{game}/files/{path:path}", "*/*")
async def screen_file(request: Request) -> Response:
    """A file of a game's own screens."""
    folder, path = _folder(request), request.path_params["path"]
    if path.startswith(f"{_FOLDER}/"):
        folder, path = folder / _FOLDER, path.removeprefix(f"{_FOLDER}/")
    elif path not in (_SCRIPT, _STYLE):
        raise HTTPException(404)
    if any(part.startswith(".") for part in Path(path).parts):
        raise HTTPException(404)
    files = StaticFiles(directory=folder, check_dir=False)
    response = await files.get_response(path, request.scope)
    response.headers.update(_HEADERS)
    if kind := _TYPES.get(Path(path).suffix):
        response.headers["content-type"] = f"{kind}; charset=utf-8"
    return response


def _folder(request: Request) -> Path:
    rules = registry_of(request).catalogue.rules_of(request.path_params["game"])
    return source_of(type(rules.game)).parent
