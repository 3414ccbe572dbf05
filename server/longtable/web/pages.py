"""The built web client."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"

_TABLE_PAGES = ("watch", "tv", "replay", "summary", "storybook")
_PAGES = ("/", "/t/{code}", *(f"/t/{{code}}/{page}" for page in _TABLE_PAGES))
_PAGE_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none';"
        " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


class _Assets(StaticFiles):
    """Their names hold a hash of their contents, so they never change."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        return response


def page_routes() -> list[BaseRoute]:
    assets = _Assets(directory=STATIC / "assets", check_dir=False)
    return [*(Route(path, _page) for path in _PAGES), Mount("/assets", assets)]


def _page(request: Request) -> Response:
    if not (STATIC / "index.html").is_file():
        return PlainTextResponse("The web client is not built. Run scripts/start.", 503)
    return FileResponse(STATIC / "index.html", headers=_PAGE_HEADERS)
