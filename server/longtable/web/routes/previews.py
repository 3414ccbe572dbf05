"""The Open Graph tags from which a chat app draws a link. They name the game, and nothing else."""

import asyncio
import re
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from starlette.requests import Request

from longtable.engine import Game, Refusal
from longtable.engine.language.phrases import say
from longtable.engine.language.rendering import Language
from longtable.store import StoreUnavailable
from longtable.table.records import Created, UnreadableRecord, decode_record
from longtable.tokens import tidy_code
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.routes.links import public_base
from longtable.web.watching.links import open_link, tidy_watch_id

_TAGLINE = say("Board games for a room full of phones.")
_SECONDS = 2
"""A page must open without its preview, rather than wait for a store that is down."""


async def preview_tags(request: Request, static: Path, language: Language | None) -> str:
    title, description, picture = "Longtable", _TAGLINE, "longtable"
    given = request.path_params.get("code", "")
    first_word = re.split(r"(?<=\w)\W", given, maxsplit=1)[0]
    typed = given if tidy_code(given) or tidy_watch_id(given) else first_word
    if typed and (game := await _game_at(request, typed)):
        is_watching = tidy_watch_id(typed) or request.path_params.get("page")
        title = (
            say("Watch {game}", game=game.title)
            if is_watching
            else say("Come and play {game}", game=game.title)
        )
        description = game.summary or _TAGLINE
        picture = game.id if (static / _picture(game.id)).is_file() else picture
    if language:
        title, description = language.render(title), language.render(description)
    tags = {
        "type": "website",
        "site_name": "Longtable",
        "title": title,
        "description": description,
        "image": f"{public_base(request)}/{_picture(picture)}",
        "image:width": "1200",
        "image:height": "630",
    }
    lines = [f'<meta property="og:{name}" content="{escape(tags[name])}" />' for name in tags]
    return "".join([*lines, '<meta name="twitter:card" content="summary_large_image" />'])


def _picture(name: str) -> str:
    return f"icons/previews/{name}.jpg"


async def _game_at(request: Request, typed: str) -> Game[Any, Any] | None:
    """A preview shows that a code exists, so it counts against guessing like any other request."""
    context, address = context_of(request), client_address(request)
    registry = context.registry
    with suppress(Refusal, StoreUnavailable, TimeoutError, UnreadableRecord):
        async with asyncio.timeout(_SECONDS):
            context.admission.requests.take(address)
            await context.admission.check_code(address, typed, lambda: None)
            id = tidy_watch_id(typed)
            code = (await open_link(context, id))[0] if id else tidy_code(typed)
            # Only the first record is read: a crawler's visit should not load the table.
            for entry in await registry.store.log.read(code, 1, 1) if code else ():
                if isinstance(created := decode_record(entry.body), Created):
                    rules = registry.catalogue.offered.get(created.game)
                    return rules.game if rules else None
    return None
