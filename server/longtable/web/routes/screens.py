"""A game's own screens, served from beside its code: `screen.js`, `screen.css` and `screen/`."""

import inspect
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from typing_extensions import TypedDict

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import source_of
from longtable.web.descriptions import described
from longtable.web.replies import reply
from longtable.web.requests import route

_SCRIPT, _STYLE, _FOLDER = "screen.js", "screen.css", "screen"
# Named here, because a browser runs no module of another type and some systems guess wrong.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}
_HEADERS = {
    # So that a reload shows an author's latest edit.
    "cache-control": "no-cache",
    # Opened by itself, a picture or a page from the folder must not reach the seats' tokens.
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "x-content-type-options": "nosniff",
}


class ScreenReply(TypedDict):
    script: str | None
    style: str | None
    guide: str
    """The docstring of the game's class, which tells players how to play."""


class ScreensApi:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/games/{game}/screen", self.screen),
            route("GET", "/api/games/{game}/files/{path:path}", self.screen_file),
        ]

    @described("Where a game's own screens are, and its guide.", ScreenReply)
    async def screen(self, request: Request) -> Response:
        game = self._catalogue.rules_of(request.path_params["game"]).game

        def address(name: str) -> str | None:
            exists = (self._folder(request) / name).is_file()
            return f"/api/games/{game.id}/files/{name}" if exists else None

        guide = inspect.cleandoc(type(game).__doc__ or "")
        return reply(ScreenReply(script=address(_SCRIPT), style=address(_STYLE), guide=guide))

    @described("A file of a game's own screens.", "*/*")
    async def screen_file(self, request: Request) -> Response:
        folder, path = self._folder(request), request.path_params["path"]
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

    def _folder(self, request: Request) -> Path:
        return source_of(type(self._catalogue.rules_of(request.path_params["game"]).game)).parent
