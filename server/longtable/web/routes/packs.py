"""The routes for content packs: their data, and a lobby's choice among them."""

import hashlib
from typing import Any

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.engine import BadPack, Refusal
from longtable.engine.encoding import encode
from longtable.live import pack_choice
from longtable.live.registry import TableRegistry
from longtable.table.controls.pack_choice import (
    PackInfo,
    content_of,
    pack_info,
    pack_of,
    unplayable_pack,
)
from longtable.web import models
from longtable.web.descriptions import described
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token, route


class NewPack(models.Input):
    name: str | None = None
    paste: str = ""
    alone: bool = False
    """Whether what is pasted replaces the pack's own list."""


NEW_PACK = TypeAdapter(NewPack)


class PacksApi:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/packs/{hash}", self.pack),
            route("GET", "/api/tables/{code}/pack", self.table_pack),
            route("PUT", "/api/tables/{code}/pack", self.choose_pack),
            route("GET", "/api/tables/{code}/faces", self.faces),
        ]

    @described("A content pack's data.", dict[str, Any])
    async def pack(self, request: Request) -> Response:
        pack = await self._registry.catalogue.pack(
            request.path_params["hash"], self._registry.store
        )
        if pack is None:
            raise Refusal("unknown_pack", "No content pack has that hash.")
        forever = {"cache-control": "public, max-age=31536000, immutable"}
        return Response(pack.body, headers=forever, media_type="application/json")

    @described("The pack in play, which the lobby may have changed.", dict[str, Any])
    async def table_pack(self, request: Request) -> Response:
        now = await (await self._registry.table(request.path_params["code"])).refresh()
        try:
            return _revalidated(request, pack_of(now.rules, now.table).body)
        except BadPack as error:
            raise unplayable_pack(error) from None

    @described("Choose the pack, as the host.", PackInfo, takes=NewPack, token="required")
    async def choose_pack(self, request: Request) -> Response:
        asked = await read_json(request, NEW_PACK)
        table = await self._registry.table(request.path_params["code"])
        player = await table.player_for(required_token(request))
        await pack_choice.choose(
            self._registry.catalogue, table, player.id, asked.name, asked.paste, asked.alone
        )
        return reply(pack_info(table.current.table))

    @described("What the game's screens need beside its pack.", dict[str, Any])
    async def faces(self, request: Request) -> Response:
        table = await self._registry.table(request.path_params["code"])
        # Another server may have changed the pack and dealt since.
        now = table.current if table.current.table.position else await table.refresh()
        return _revalidated(request, encode(now.rules.game.faces(content_of(now.rules, now.table))))


def _revalidated(request: Request, body: bytes) -> Response:
    """For what may change under the same address: a browser asks whether its copy still holds."""
    headers = {"cache-control": "no-cache", "etag": f'"{hashlib.sha256(body).hexdigest()}"'}
    if headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type="application/json")
