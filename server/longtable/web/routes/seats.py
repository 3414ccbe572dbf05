"""The routes that carry a seat on to another person or another game."""

from typing import Annotated

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from typing_extensions import TypedDict

from longtable.live import seating
from longtable.live.registry import TableRegistry
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.descriptions import described
from longtable.web.limits import LARGEST_MESSAGE
from longtable.web.replies import reply
from longtable.web.requests import read_body, read_json, required_token, route


class NewClaim(models.Input):
    seat: int
    name: str | None = None
    key: Annotated[models.Secret, Field(min_length=1)] | None = None


class NewRematch(models.Input):
    game: str | None = None


class ClaimReply(TypedDict):
    token: str
    request: int


NEW_CLAIM = TypeAdapter(NewClaim)
NEW_REMATCH = TypeAdapter(NewRematch)


class SeatsApi:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry

    def routes(self) -> list[Route]:
        return [
            route("POST", "/api/tables/{code}/claims", self.claim),
            route("POST", "/api/tables/{code}/rematch", self.rematch),
        ]

    @described("Ask the table for a seat, after the deal.", ClaimReply, takes=NewClaim)
    async def claim(self, request: Request) -> Response:
        asked = await read_json(request, NEW_CLAIM)
        table = await self._registry.table(request.path_params["code"])
        # Apart from the token that the same key got in the lobby, which may have been revoked.
        token = new_token(f"{table.current.code}/claim/{asked.seat}", asked.key)
        id = await seating.claim(table, asked.seat, asked.name, token)
        return reply(ClaimReply(token=token, request=id))

    @described("Make the group's next table.", models.CodeReply, takes=NewRematch, token="required")
    async def rematch(self, request: Request) -> Response:
        body = await read_body(request, LARGEST_MESSAGE)
        asked = models.parse(NEW_REMATCH, body or b"{}", "bad_request")
        table = await self._registry.table(request.path_params["code"])
        player = await table.player_for(required_token(request))
        code = await seating.rematch(self._registry, table, player.id, asked.game)
        return reply(models.CodeReply(code=code))
