"""Answering a table's routes under its watch id."""

from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.history.loading import RulesChanged
from longtable.web.context import context_of
from longtable.web.language import reply_language
from longtable.web.requests import bearer_token
from longtable.web.watching.links import only_watching, open_link
from longtable.web.watching.masking import codes_in, without_codes, without_likely_codes

WATCHABLE = frozenset(
    f"/api/tables/{{code}}/{name}"
    for name in (
        *("view", "replay", "moves", "timeline", "summary", "review"),
        *("pack", "faces", "invite", "invite.svg", "watch-link"),
    )
)
"""The GET routes that a watch link opens. An export is not one: it must hold the code to verify."""
_LINKS = ("/api/tables/{code}/invite", "/api/tables/{code}/watch-link")
"""These give only the watch link, after the request's own Host. Masking would confirm a guess."""


async def answer_watcher(
    request: Request, id: str, path: str, handler: Callable[[Request], Awaitable[Response]]
) -> Response:
    """Run the handler of the route `path` as for a spectator with the code, and mask its reply."""
    context = context_of(request)
    code, links = await open_link(context, id)
    if request.method not in ("GET", "HEAD") or path not in WATCHABLE or bearer_token(request):
        raise only_watching()
    request.scope["path_params"] = request.path_params | {"code": code}
    request.state.watch_id = links.id_of(code)
    try:
        response = await handler(request)
        try:
            codes = codes_in((await context.registry.table(code)).current.table)
        except RulesChanged as refusal:
            codes = codes_in((await context.registry.changed.finished_game(refusal)).table)
    except Refusal as refusal:
        # Given by a copy, since the registry keeps some refusals to raise them again.
        if without_likely_codes(refusal.message) != refusal.message:
            language = reply_language.get()
            message = language.render(refusal.message) if language else refusal.message
            raise Refusal(refusal.code, without_likely_codes(message)) from None
        raise
    if response.media_type == "application/json" and path not in _LINKS:
        response.body = without_codes(bytes(response.body), codes, links)
        response.headers["content-length"] = str(len(response.body))
    return response


def watch_id_of(request: Request) -> str | None:
    """For a route whose reply is not JSON, and so cannot be masked afterwards."""
    return getattr(request.state, "watch_id", None)
