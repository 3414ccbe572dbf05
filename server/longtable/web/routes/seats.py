"""The routes that carry a seat on to another person or another game."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.live import seating
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.guards.costs import meter_of
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token
from longtable.web.routes.routing import Routes, registry_of, table_of


class NewClaim(models.Input):
    seat: int
    name: str | None = None
    key: Annotated[models.Secret, Field(min_length=1)] | None = None


class NewRematch(models.Input):
    game: str | None = None


class ClaimReply(TypedDict):
    token: str
    request: int


routes = Routes()


@routes.add("POST", "/api/tables/{code}/claims", ClaimReply, takes=NewClaim)
async def claim(request: Request) -> Response:
    """Ask the table for a seat, after the deal."""
    asked = await read_json(request, NewClaim)
    table = await table_of(request)
    # It must differ from the token that this key got in the lobby, which may be revoked.
    token = new_token(f"{table.current.code}/claim/{asked.seat}", asked.key)
    id = await seating.claim(table, asked.seat, asked.name, token)
    return reply(ClaimReply(token=token, request=id))


@routes.add(
    "POST", "/api/tables/{code}/rematch", models.CodeReply, takes=NewRematch, token="required"
)
async def rematch(request: Request) -> Response:
    """Make the group's next table."""
    asked = await read_json(request, NewRematch, if_empty=b"{}")
    table = await table_of(request)
    player = await table.player_for(required_token(request))
    code = await seating.rematch(
        registry_of(request), table, player.id, asked.game, meter_of(request)
    )
    return reply(models.CodeReply(code=code))
