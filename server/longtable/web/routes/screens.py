"""A game's own screens, served from beside its code: `screen.js`, `screen.css` and `screen/`."""

from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from typing_extensions import TypedDict

from longtable.catalogue.declarations import SCREEN_FOLDER, as_json
from longtable.catalogue.languages.extracting import guide_of
from longtable.catalogue.plugins import source_of
from longtable.web.addresses import root_path
from longtable.web.replies import reply
from longtable.web.routes.routing import Routes, registry_of

_SCRIPT, _STYLE = "screen.js", "screen.css"
# Named here, because a browser uses none of these under another type and some systems guess wrong.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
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
    pictures: str
    """The address of the game's `screen/` folder."""
    drawn_as: dict[str, dict[str, Any]]
    """Each declared widget's arguments, and the name of its class as `kind`."""


routes = Routes()


@routes.add("GET", "/api/games/{game}/screen", ScreenReply)
async def screen(request: Request) -> Response:
    """Where a game's own screens are, its guide, and what its fields are drawn as."""
    game = registry_of(request).catalogue.rules_of(request.path_params["game"]).game
    files = f"{root_path(request.scope)}/api/games/{game.id}/files"

    def address(name: str) -> str | None:
        return f"{files}/{name}" if (_folder(request) / name).is_file() else None

    return reply(
        ScreenReply(
            script=address(_SCRIPT),
            style=address(_STYLE),
            guide=guide_of(game),
            pictures=f"{files}/{SCREEN_FOLDER}/",
            drawn_as=as_json(game.drawn_as),
        )
    )


@routes.add("GET", "/api/games/{game}/files/{path:path}", "*/*")
async def screen_file(request: Request) -> Response:
    """A file of a game's own screens."""
    folder, path = _folder(request), request.path_params["path"]
    if path.startswith(f"{SCREEN_FOLDER}/"):
        folder, path = folder / SCREEN_FOLDER, path.removeprefix(f"{SCREEN_FOLDER}/")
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
