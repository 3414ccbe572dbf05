"""The built web client."""

from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parents[1] / "static"

_TABLE_PAGES = ("watch", "tv", "replay", "summary", "storybook")
_PAGES = ("/", "/t/{code}", *(f"/t/{{code}}/{page}" for page in _TABLE_PAGES))
_FOR_ANY_SITE = {"access-control-allow-origin": "*"}


class _Files(StaticFiles):
    def __init__(self, folder: str, caching: str) -> None:
        super().__init__(directory=STATIC / folder, check_dir=False)
        self._caching = caching

    async def check_config(self) -> None:
        """A folder that has not been built has no files, which is no fault of the server's."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = self._caching
        return response


def page_routes() -> list[BaseRoute]:
    page = _file("index.html", "text/html")
    return [
        *(Route(path, page) for path in _PAGES),
        Route("/sw.js", _file("sw.js", "text/javascript")),
        Route("/manifest.webmanifest", _file("manifest.webmanifest", "application/manifest+json")),
        # The protocol client. Any page may load it; whether it may connect is checked then.
        Route("/longtable.js", _file("longtable.js", "text/javascript", _FOR_ANY_SITE)),
        Mount("/icons", _Files("icons", "public, max-age=86400")),
        # Their names hold a hash of their contents, so they never change.
        Mount("/assets", _Files("assets", "public, max-age=31536000, immutable")),
    ]


def _file(
    name: str, media_type: str, headers: dict[str, str] | None = None
) -> Callable[[Request], Response]:
    def serve(request: Request) -> Response:
        if not (STATIC / name).is_file():
            return PlainTextResponse("The web client is not built. Run scripts/start.", 503)
        return FileResponse(
            STATIC / name, 200, {"cache-control": "no-cache", **(headers or {})}, media_type
        )

    return serve
