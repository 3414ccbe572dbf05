"""The routes that read a table's log: views, replays, exports, imports and forks."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.engine import Refusal
from longtable.history.exports import export_game
from longtable.history.forks import fork_game
from longtable.history.imports import import_game
from longtable.history.loading import VersionedTable
from longtable.history.replays import LONGEST_STRETCH, Stretch
from longtable.live.registry import TableRegistry
from longtable.table.export.exports import LARGEST_EXPORT
from longtable.table.export.timeline import Timeline
from longtable.table.state import Table
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.descriptions import described
from longtable.web.limits import COPY_SECONDS
from longtable.web.replies import reply
from longtable.web.requests import bearer_token, read_body, read_json, route, whole_number
from longtable.web.routes.pack_trial import check_cost

_WHEN = {
    "at": "A record's number. The latest, if left out.",
    "seat": "Another seat than the token's, once the game is over.",
}
_STRETCH = _WHEN | {"steps": f"How many patches, up to {LONGEST_STRETCH}."}


class HistoryApi:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._one_import_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/tables/{code}/view", self.view),
            route("GET", "/api/tables/{code}/replay", self.replay),
            route("GET", "/api/tables/{code}/timeline", self.timeline, COPY_SECONDS),
            route("GET", "/api/tables/{code}/log", self.export, COPY_SECONDS),
            route("POST", "/api/tables/{code}/forks", self.fork, COPY_SECONDS),
            route("POST", "/api/imports", self.take_in, COPY_SECONDS),
        ]

    @described(
        "What one viewer saw at one moment.", models.ViewReply, token="optional", query=_WHEN
    )
    async def view(self, request: Request) -> Response:
        seen = await self._stretch(request, steps=0)
        return reply(models.ViewReply(seq=seen["seq"], view=seen["view"]))

    @described("A view, and the patches that follow it.", Stretch, token="optional", query=_STRETCH)
    async def replay(self, request: Request) -> Response:
        steps = whole_number(request, "steps") or 0
        if steps > LONGEST_STRETCH:
            raise Refusal("bad_request", f"“steps” must be from 0 to {LONGEST_STRETCH}.")
        return reply(await self._stretch(request, steps))

    @described("The chapters of a game, for finding a place in its replay.", Timeline)
    async def timeline(self, request: Request) -> Response:
        return reply(await self._registry.replays.timeline((await self._now(request)).code))

    @described("A finished game's log.", "application/jsonl")
    async def export(self, request: Request) -> Response:
        now = await self._now(request)
        name = f"{now.rules.game.id}-{now.code}.jsonl"
        return Response(
            await export_game(self._registry.store, self._registry.catalogue, now),
            headers={"content-disposition": f'attachment; filename="{name}"'},
            media_type="application/jsonl",
        )

    @described("Play on from a record of a finished game.", models.CodeReply, takes=models.NewFork)
    async def fork(self, request: Request) -> Response:
        at = (await read_json(request, models.NEW_FORK)).at
        registry, now = self._registry, await self._now(request)
        code = await fork_game(registry.store, registry.catalogue, now, at)
        await registry.table(code)
        return reply(models.CodeReply(code=code))

    @described("Check an exported log, and keep it.", models.ImportReply, takes="application/jsonl")
    async def take_in(self, request: Request) -> Response:
        registry, token = self._registry, new_token("", None)
        exported = await read_body(request, LARGEST_EXPORT)
        async with self._one_import_at_a_time:
            await check_cost(exported, registry.catalogue)
            code = await import_game(registry.store, registry.catalogue, exported, token)
            # Loading makes its snapshots, so that the first look at it is as quick as any.
            await registry.table(code)
        return reply(models.ImportReply(code=code, token=token))

    async def _now(self, request: Request) -> VersionedTable:
        return await (await self._registry.table(request.path_params["code"])).refresh()

    async def _stretch(self, request: Request, steps: int) -> Stretch:
        at, seat = whole_number(request, "at"), whole_number(request, "seat")
        live, token = await self._registry.table(request.path_params["code"]), bearer_token(request)
        now = await live.refresh()
        player = None if token is None else (await live.player_for(token)).id
        if seat is not None:
            player = _player_in(now.table, seat, asker=player)
        at = now.head.seq if at is None else at
        now.require_record(at)
        return await self._registry.replays.stretch(now, player, at, steps)


def _player_in(table: Table, seat: int, asker: int | None) -> int:
    if seat >= len(table.players):
        raise Refusal("bad_request", f"This table has no seat {seat}.")
    player = table.players[seat].id
    if player != asker and table.status != "finished":
        raise Refusal("not_your_seat", "Another seat's view is secret until the game is over.")
    return player
