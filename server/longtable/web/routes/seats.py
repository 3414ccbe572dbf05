"""The routes that carry a seat on to another person or another game."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.clock import now_ms
from longtable.live import seating
from longtable.table.controls.leavers import barred_until
from longtable.table.state import HandoverKind
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.guards.costs import meter_of
from longtable.web.replies import reply
from longtable.web.requests import bearer_token, read_json, required_token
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
    text: str


class LostSeatReply(TypedDict):
    kind: HandoverKind
    text: str
    can_take_back: bool
    barred_seconds: int


routes = Routes()


@routes.add("POST", "/api/tables/{code}/claims", ClaimReply, takes=NewClaim, token="optional")
async def claim(request: Request) -> Response:
    """Ask the table for a seat, after the deal. A player who asks sends their own token."""
    asked = await read_json(request, NewClaim)
    table = await table_of(request)
    # It must differ from the token that this key got in the lobby, which may be revoked.
    token = new_token(f"{table.current.code}/claim/{asked.seat}", asked.key)
    id = await seating.claim(table, asked.seat, asked.name, token, bearer_token(request))
    text = next((each.text for each in table.current.table.requests if each.id == id), "")
    return reply(ClaimReply(token=token, request=id, text=text))


@routes.add("DELETE", "/api/tables/{code}/claims", models.OkReply, token="required")
async def withdraw_claim(request: Request) -> Response:
    """Withdraw a request for a seat, with the token that it was given."""
    await seating.withdraw(await table_of(request), required_token(request))
    return reply(models.OkReply(ok=True))


@routes.add("GET", "/api/tables/{code}/lost-seat", LostSeatReply, token="required")
async def lost_seat(request: Request) -> Response:
    """What became of the seat that a token once held."""
    live = await table_of(request)
    key = await live.seat_key(required_token(request))
    table = (await live.refresh()).table
    lost = seating.lost_seat(table, key)
    return reply(
        LostSeatReply(
            kind=lost.kind,
            text=lost.text,
            can_take_back=lost.can_return and table.status == "playing",
            barred_seconds=max(0, -((now_ms() - (barred_until(lost) or 0)) // 1000)),
        )
    )


@routes.add("POST", "/api/tables/{code}/lost-seat", models.OkReply, token="required")
async def take_seat_back(request: Request) -> Response:
    """Take back a seat that passed on without its owner's agreement. The old token works again."""
    live = await table_of(request)
    await seating.take_back(live, await live.seat_key(required_token(request)))
    return reply(models.OkReply(ok=True))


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
