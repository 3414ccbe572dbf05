"""The HTTP routes."""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable
from typing import TypeVar

import segno
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.engine.diff import encode
from longtable.live.hall import Hall
from longtable.live.table import LiveTable
from longtable.live.tokens import new_token
from longtable.table.options import describe_options
from longtable.table.state import Table
from longtable.table.views import view
from longtable.web import models
from longtable.web.limits import LARGEST_MESSAGE, STORE_SECONDS
from longtable.web.replies import reply

T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]


class Api:
    def __init__(self, hall: Hall, invite_base: Callable[[Request], str]) -> None:
        self._hall = hall
        self._invite_base = invite_base

    def routes(self) -> list[Route]:
        return [
            _route("GET", "/healthz", self.health),
            _route("GET", "/api/games", self.games),
            _route("GET", "/api/packs/{hash}", self.pack),
            _route("POST", "/api/tables", self.create_table),
            _route("POST", "/api/tables/{code}/seats", self.take_seat),
            _route("GET", "/api/tables/{code}/view", self.view),
            _route("GET", "/api/tables/{code}/faces", self.faces),
            _route("GET", "/api/tables/{code}/invite", self.invite),
            _route("GET", "/api/tables/{code}/invite.svg", self.invite_qr),
        ]

    async def health(self, request: Request) -> Response:
        await self._hall.store.ping()
        return reply({"ok": True})

    async def games(self, request: Request) -> Response:
        games = [rules.game for rules in self._hall.catalogue.offered.values()]
        listed = [
            models.GameInfo(
                id=game.id,
                title=game.title,
                summary=game.summary,
                seats={"min": game.min_seats, "max": game.max_seats},
                seat_roles=list(game.seat_roles),
                options=describe_options(game),
            )
            for game in games
        ]
        return reply(models.GamesReply(games=listed))

    async def pack(self, request: Request) -> Response:
        pack = await self._hall.catalogue.pack(request.path_params["hash"], self._hall.store)
        if pack is None:
            raise Refusal("unknown_pack", "No content pack has that hash.")
        forever = {"cache-control": "public, max-age=31536000, immutable"}
        return Response(pack.body, headers=forever, media_type="application/json")

    async def create_table(self, request: Request) -> Response:
        asked = await _read(request, models.NEW_TABLE)
        created = await self._hall.create(asked.game, asked.options or {}, asked.seed)
        return reply(models.TableReply(code=created.code, seed_hash=hash_seed(created.seed)))

    async def take_seat(self, request: Request) -> Response:
        asked = await _read(request, models.NEW_SEAT)
        table = await self._table(request)
        token = new_token(table.moment.code, asked.key)
        seat, player = await table.sit(asked.name, asked.colour, asked.nonce or "", token)
        return reply(models.SeatReply(seat=seat, token=token, colour=player.colour))

    async def view(self, request: Request) -> Response:
        at, seat = _whole_number(request, "at"), _whole_number(request, "seat")
        live, token = await self._table(request), _bearer_token(request)
        now = await live.refresh()
        player = None if token is None else (await live.player_for(token)).id
        if seat is not None:
            player = _player_in(now.table, seat, asker=player)
        if at is not None and not 1 <= at <= now.head.seq:
            raise Refusal("bad_request", f"“at” must be from 1 to {now.head.seq}.")
        then = now if at is None or at == now.head.seq else await self._hall.moment(now.code, at)
        seen = view(then.rules, then.table, then.table.seat_of(player))
        return reply(models.ViewReply(seq=then.head.seq, view=seen))

    async def faces(self, request: Request) -> Response:
        rules = (await self._table(request)).moment.rules
        body = encode(rules.game.faces(rules.content))
        # They come from code as well as the pack, so a browser asks whether its copy still holds.
        headers = {"cache-control": "no-cache", "etag": f'"{hashlib.sha256(body).hexdigest()}"'}
        if headers["etag"] in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(body, headers=headers, media_type="application/json")

    async def invite(self, request: Request) -> Response:
        return reply(models.InviteReply(url=await self._invite_url(request)))

    async def invite_qr(self, request: Request) -> Response:
        image = io.BytesIO()
        code = segno.make_qr(await self._invite_url(request), error="m")
        code.save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), 200, {"cache-control": "no-store"}, "image/svg+xml")

    async def _invite_url(self, request: Request) -> str:
        table = await self._table(request)
        return f"{self._invite_base(request)}/t/{table.moment.code}"

    async def _table(self, request: Request) -> LiveTable:
        return await self._hall.table(request.path_params["code"])


def _route(method: str, path: str, endpoint: Endpoint) -> Route:
    async def in_time(request: Request) -> Response:
        async with asyncio.timeout(STORE_SECONDS):
            return await endpoint(request)

    return Route(path, in_time, methods=[method], name=endpoint.__name__)


async def _read(request: Request, shape: TypeAdapter[T]) -> T:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_MESSAGE:
                raise models.too_large()
    except ClientDisconnect:
        raise Refusal("bad_request", "The request was cut short.") from None
    return models.parse(shape, body, "bad_request")


def _bearer_token(request: Request) -> str | None:
    header = request.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # A proxy in front may use Basic for its own login; that is no claim to a seat.
    if not header or scheme.lower() == "basic":
        return None
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "Send a seat's token as “Authorization: Bearer TOKEN”.")
    return token.strip()


def _whole_number(request: Request, name: str) -> int | None:
    typed = request.query_params.get(name)
    if typed is None:
        return None
    if not (typed.isascii() and typed.isdigit() and len(typed) < 16):
        raise Refusal("bad_request", f"“{name}” must be a whole number.")
    return int(typed)


def _player_in(table: Table, seat: int, asker: int | None) -> int:
    if seat >= len(table.players):
        raise Refusal("bad_request", f"This table has no seat {seat}.")
    player = table.players[seat].id
    if player != asker and table.status != "finished":
        raise Refusal("not_your_seat", "Another seat's view is secret until the game is over.")
    return player
