"""The routes for finding a game, making a table and getting to it."""

import io
from collections.abc import Callable

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.history.loading import VersionedTable
from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.table.options import describe_options
from longtable.table.views.builder import seat_list
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.descriptions import described
from longtable.web.limits import LONGEST_INVITATION
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token, route


class Api:
    def __init__(self, registry: TableRegistry, invite_base: Callable[[Request], str]) -> None:
        self._registry = registry
        self._invite_base = invite_base

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/games", self.games),
            route("POST", "/api/tables", self.create_table),
            route("POST", "/api/tables/{code}/seats", self.take_seat),
            route("GET", "/api/tables", self.listed),
            route("DELETE", "/api/tables/{code}", self.delete_table),
            route("GET", "/api/tables/{code}/invite", self.invite),
            route("GET", "/api/tables/{code}/invite.svg", self.invite_qr),
        ]

    @described("The games on offer, with their options.", models.GamesReply)
    async def games(self, request: Request) -> Response:
        catalogue = self._registry.catalogue
        games = [rules.game for rules in catalogue.offered.values()]
        listed = [
            models.GameInfo(
                id=game.id,
                title=game.title,
                summary=game.summary,
                seats={"min": game.min_seats, "max": game.max_seats},
                seat_roles=list(game.seat_roles),
                options=describe_options(game),
                packs=[{"name": e.name, "summary": e.summary} for e in catalogue.editions[game.id]],
                paste={"into": box.into, "hint": box.hint} if (box := game.paste_box) else None,
            )
            for game in games
        ]
        return reply(models.GamesReply(games=listed))

    @described("Make a table.", models.TableReply, takes=models.NewTable)
    async def create_table(self, request: Request) -> Response:
        asked = await read_json(request, models.NEW_TABLE)
        created = await self._registry.create(
            asked.game, asked.options or {}, asked.seed, asked.pack
        )
        return reply(models.TableReply(code=created.code, seed_hash=hash_seed(created.seed)))

    @described("Sit down. The first to sit is the host.", models.SeatReply, takes=models.NewSeat)
    async def take_seat(self, request: Request) -> Response:
        asked = await read_json(request, models.NEW_SEAT)
        table = await self._table(request)
        token = new_token(table.current.code, asked.key)
        seat, player = await table.sit(asked.name, asked.colour, asked.nonce or "", token)
        return reply(models.SeatReply(seat=seat, token=token, colour=player.colour))

    @described("The tables that their hosts have listed.", models.ListedReply)
    async def listed(self, request: Request) -> Response:
        tables = [
            models.ListedTable(
                code=versioned.code,
                game=versioned.rules.game.id,
                status=versioned.table.status,
                seats=seat_list(versioned.table),
                free=_free_seats(versioned),
            )
            for versioned in await self._registry.listed()
        ]
        return reply(models.ListedReply(tables=tables))

    @described("Delete a table, as its owner.", models.OkReply, token="required")
    async def delete_table(self, request: Request) -> Response:
        await self._registry.delete(request.path_params["code"], required_token(request))
        return reply({"ok": True})

    @described("The link that invites others to a table.", models.InviteReply)
    async def invite(self, request: Request) -> Response:
        return reply(models.InviteReply(url=await self._invite_url(request)))

    @described("That link as a QR code.", "image/svg+xml")
    async def invite_qr(self, request: Request) -> Response:
        image = io.BytesIO()
        code = segno.make_qr(await self._invite_url(request), error="m")
        code.save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), 200, {"cache-control": "no-store"}, "image/svg+xml")

    async def _invite_url(self, request: Request) -> str:
        table = await self._table(request)
        url = f"{self._invite_base(request)}/t/{table.current.code}"
        if len(url) > LONGEST_INVITATION:
            raise Refusal("bad_request", "This server's address is too long for an invitation.")
        return url

    async def _table(self, request: Request) -> LiveTable:
        return await self._registry.table(request.path_params["code"])


def _free_seats(versioned: VersionedTable) -> int:
    table = versioned.table
    most = table.seat_range(versioned.rules.game)[1]
    return most - len(table.players) if table.status == "lobby" else 0
