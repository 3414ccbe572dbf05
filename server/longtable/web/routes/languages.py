"""The browser's catalogues: the shell's inside the page, and a game's when its screens load."""

import re
from contextlib import suppress
from html import escape

import orjson
from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.languages.folders import ENGLISH, SCREENS
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.language.rendering import Language
from longtable.web.addresses import root_path
from longtable.web.language import PARAMETER, reply_language
from longtable.web.replies import revalidated
from longtable.web.routes.routing import Routes, registry_of

_COOKIE = "longtable_language"
_COOKIE_SECONDS = 400 * 86_400
_NOTICES = {
    "<noscript": say("Longtable needs JavaScript."),
    'id="too-old"': say(
        "This browser is too old for Longtable. It needs iOS or Safari 15, Chrome 104 or"
        " Firefox 91, or anything later. Update this one, or open the link on another device."
    ),
    'id="not-loaded"': say(
        "Part of this page did not arrive. If it does not appear in a moment, reload it."
    ),
}
"""What index.html says when its scripts cannot run, by the element that holds each."""

routes = Routes()


@routes.add("GET", "/api/games/{game}/words", dict[str, str])
async def words(request: Request) -> Response:
    """The translations that a game's screens need, by their English."""
    game, language = request.path_params["game"], reply_language.get()
    if game not in registry_of(request).catalogue.offered:
        raise Refusal("unknown_game", say("This server has no such game."))
    return revalidated(request, language.messages_of(game + SCREENS) if language else {})


def page_language(request: Request) -> Language | None:
    """What the player has chosen, or else what their browser prefers."""
    chosen = request.query_params.get(PARAMETER, ""), request.cookies.get(_COOKIE, "")
    wishes = [*chosen, *_preferred(request.headers.get("accept-language", ""))]
    return registry_of(request).catalogue.languages.choose(wishes)


def _preferred(header: str) -> list[str]:
    weights = {}
    for wish in header.split(",")[:20]:
        tag, _, weight = wish.partition(";")
        with suppress(ValueError):
            weights[tag] = float(weight.partition("=")[2] or 1)
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])


def with_words(html: str, request: Request, language: Language | None) -> str:
    """The words are in the page, so that the first script to run already has them."""
    messages = language.messages_of("shell") if language else {}
    names = registry_of(request).catalogue.languages.names()
    data = orjson.dumps({"names": names, "messages": messages}).decode().replace("<", "\\u003c")
    block = f'<script type="application/json" id="words">{data}</script>'
    if language:
        html = html.replace('lang="en"', f'lang="{language.tag}"', 1)
        for element, notice in _NOTICES.items():
            if found := re.search(f"{element}[^>]*>([^<]*)", html):
                html = html.replace(found[1], escape(language.render(notice)), 1)
    return html.replace("</head>", f"{block}</head>", 1)


def remember_choice(request: Request, response: Response) -> None:
    """The server sets the cookie, because Safari keeps one that a script sets for only a week."""
    response.headers.add_vary_header("Accept-Language, Cookie")
    languages = registry_of(request).catalogue.languages
    if languages.speaks(wish := request.query_params.get(PARAMETER, "")):
        chosen = languages.choose([wish])
        path = f"{root_path(request.scope)}/"
        response.set_cookie(_COOKIE, chosen.tag if chosen else ENGLISH, _COOKIE_SECONDS, path=path)
