"""The routes for content packs: their data, and a lobby's choice among them."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.runaways import GameCode
from longtable.engine import BadPack, Phrasebook, Refusal
from longtable.engine.language.pack_words import map_words
from longtable.live import pack_choice
from longtable.table.controls.pack_choice import (
    PackInfo,
    content_of,
    pack_info,
    pack_of,
    unplayable_pack,
)
from longtable.web import models
from longtable.web.language import reply_language
from longtable.web.replies import reply, revalidated
from longtable.web.requests import read_json, required_token
from longtable.web.routes.routing import Routes, registry_of, table_of


class NewPack(models.Input):
    name: str | None = None
    paste: str = ""
    alone: bool = False
    """Whether what is pasted replaces the pack's own list."""


routes = Routes()


@routes.add("GET", "/api/packs/{hash}", dict[str, Any])
async def pack(request: Request) -> Response:
    """A content pack's data."""
    registry = registry_of(request)
    pack = await registry.catalogue.pack(request.path_params["hash"], registry.store)
    if pack is None:
        raise Refusal("unknown_pack", "No content pack has that hash.")
    forever = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(pack.body, headers=forever, media_type="application/json")


@routes.add("GET", "/api/tables/{code}/pack", dict[str, Any])
async def table_pack(request: Request) -> Response:
    """The pack in play, which the lobby may have changed."""
    now = await (await table_of(request)).refresh()
    try:
        pack, game = pack_of(now.rules, now.table), now.rules.game
    except BadPack as error:
        raise unplayable_pack(error) from None
    if reply_language.get() is None:
        return revalidated(request, pack.body)
    return revalidated(request, map_words(pack.data(), game.pack_words, Phrasebook(game.id).named))


@routes.add("PUT", "/api/tables/{code}/pack", PackInfo, takes=NewPack, token="required")
async def choose_pack(request: Request) -> Response:
    """Choose the pack, as the host."""
    asked = await read_json(request, NewPack)
    table = await table_of(request)
    player = await table.player_for(required_token(request))
    await pack_choice.choose(
        registry_of(request).catalogue, table, player.id, asked.name, asked.paste, asked.alone
    )
    return reply(pack_info(table.current.table))


@routes.add("GET", "/api/tables/{code}/pasted", pack_choice.Pasted)
async def pasted(request: Request) -> Response:
    """What has been pasted into the pack, as lines to correct and paste again."""
    now = await (await table_of(request)).refresh()
    return reply(pack_choice.pasted_into(registry_of(request).catalogue, now))


@routes.add("GET", "/api/tables/{code}/faces", dict[str, Any])
async def faces(request: Request) -> Response:
    """What the game's screens need beside its pack."""
    table = await table_of(request)
    # Another server may have changed the pack and dealt since.
    now = table.current if table.current.table.position else await table.refresh()
    with GameCode(now.rules.game, now.table, "cards"):
        return revalidated(request, now.rules.game.faces(content_of(now.rules, now.table)))
