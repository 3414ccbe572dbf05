"""The built web client."""

import re
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from longtable.web.addresses import root_path
from longtable.web.routes.languages import page_language, remember_choice, with_words
from longtable.web.routes.previews import preview_tags

STATIC = Path(__file__).parents[1] / "static"

_TABLE_PAGES = ("watch", "tv", "replay", "summary", "storybook")
_PAGES = ("/", "/profile", "/c/{club}", "/t/{code}", "/t/{code}/{page:path}")
_REVALIDATE = {"cache-control": "no-cache"}
# Any site may load the protocol client. Whether it may connect is checked when it tries.
_FOR_ANY_SITE = _REVALIDATE | {"access-control-allow-origin": "*"}
_NOT_BUILT = partial(PlainTextResponse, "The web client is not built. Run scripts/start.", 503)


class _Files(StaticFiles):
    def __init__(self, folder: str, caching: str) -> None:
        super().__init__(directory=STATIC / folder, check_dir=False)
        self._caching = caching

    async def check_config(self) -> None:
        """If the client is not built, answer 404 rather than raise."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = self._caching
        return response


async def _page(request: Request) -> Response:
    """The page's links are built relative to the app's root, which only a request reveals."""
    if (html := await run_in_threadpool(_index)) is None:
        return _NOT_BUILT()
    html = html.replace('="./', f'="{root_path(request.scope)}/')
    language = page_language(request)
    html = with_words(html, request, language)
    html = html.replace("</head>", f"{await preview_tags(request, STATIC, language)}</head>", 1)
    # The page itself reads a link that a chat app has damaged, and says if it leads nowhere.
    name = re.search("[a-z]+", request.path_params.get("page", "").lower())
    page = HTMLResponse(html, 404 if name and name[0] not in _TABLE_PAGES else 200, _REVALIDATE)
    remember_choice(request, page)
    return page


def _index() -> str | None:
    page = STATIC / "index.html"
    return page.read_text("utf-8") if page.is_file() else None


def _file(name: str, media_type: str, headers: dict[str, str] = _REVALIDATE) -> Route:
    def serve(request: Request) -> Response:
        path = STATIC / name
        return FileResponse(path, 200, headers, media_type) if path.is_file() else _NOT_BUILT()

    return Route(f"/{name}", serve)


routes = [
    *(Route(path, _page) for path in _PAGES),
    _file("boot.js", "text/javascript"),
    _file("sw.js", "text/javascript"),
    _file("manifest.webmanifest", "application/manifest+json"),
    _file("longtable.js", "text/javascript", _FOR_ANY_SITE),
    Mount("/icons", _Files("icons", "public, max-age=86400")),
    # Their names hold a hash of their contents, so they never change.
    Mount("/assets", _Files("assets", "public, max-age=31536000, immutable")),
]
