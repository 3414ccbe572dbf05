"""The routes that read a table's log: views, replays, exports, imports and forks."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from longtable.catalogue.runaways import GameCode
from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.engine.language.phrases import say
from longtable.history.copies.exporting import export_game
from longtable.history.copies.forking import SoloPlayer, fork_game
from longtable.history.copies.import_cost import GaveWay, check_cost
from longtable.history.copies.importing import import_game
from longtable.history.loading import RulesChanged, VersionedTable
from longtable.history.replays import LONGEST_STRETCH, MoveList, Stretch
from longtable.store import StoreUnavailable
from longtable.table.export.exports import LARGEST_EXPORT, closing_of
from longtable.table.export.timeline import Timeline
from longtable.table.standings import standings
from longtable.table.state import Table
from longtable.table.views.builder import handover_list
from longtable.tokens import hash_token, new_token
from longtable.web import models
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address, overloaded
from longtable.web.guards.costs import cost_of, meter_of
from longtable.web.guards.password import require_password
from longtable.web.limits import COPY_SECONDS
from longtable.web.replies import reply
from longtable.web.requests import bearer_token, read_body, read_json, required_token, whole_number
from longtable.web.routes.routing import Routes, registry_of, table_of

_WHEN = {
    "at": "A record's number. The latest, if left out.",
    "seat": "Another seat than the token's, once the game is over.",
}
_STRETCH = _WHEN | {
    "steps": f"How many patches, up to {LONGEST_STRETCH}.",
    "brief": "1 moves the game's details from `you.game` to `you.details`.",
}
_MOVES = {"at": f"The list covers the {LONGEST_STRETCH} records after this one: 1, if left out."}


routes = Routes()


@routes.add("GET", "/api/tables/{code}/view", models.ViewReply, token="optional", query=_WHEN)
async def view(request: Request) -> Response:
    """What one viewer saw at one moment."""
    seen = await _stretch(request, steps=0)
    return reply(models.ViewReply(seq=seen["seq"], view=seen["view"]))


@routes.add("GET", "/api/tables/{code}/replay", Stretch, token="optional", query=_STRETCH)
async def replay(request: Request) -> Response:
    """A view, and the patches that follow it."""
    steps = whole_number(request, "steps") or 0
    if steps > LONGEST_STRETCH:
        raise Refusal("bad_request", f"“steps” must be from 0 to {LONGEST_STRETCH}.")
    return reply(await _stretch(request, steps, is_brief=bool(whole_number(request, "brief"))))


@routes.add("GET", "/api/tables/{code}/moves", MoveList, token="optional", query=_MOVES)
async def moves(request: Request) -> Response:
    """A stretch of a game's moves, in words."""
    live, token = await table_of(request), bearer_token(request)
    now, after = await live.refresh(), whole_number(request, "at")
    player = None if token is None else (await live.player_for(token)).id
    now.require_record(after := 1 if after is None else after)
    return reply(await registry_of(request).replays.moves(now, player, after))


@routes.add("GET", "/api/tables/{code}/timeline", Timeline, COPY_SECONDS)
async def timeline(request: Request) -> Response:
    """The chapters of a game, for finding a place in its replay."""
    return reply(await registry_of(request).replays.timeline((await _now_or_kept(request)).code))


@routes.add("GET", "/api/tables/{code}/summary", models.SummaryReply, COPY_SECONDS)
async def summary(request: Request) -> Response:
    """How a game ended, even if its rules have changed since."""
    now = await _now_or_kept(request)
    now.require_finished(say("Its summary would give away secrets."))
    table, closing = now.table, closing_of(now.table)
    with GameCode(now.rules.game, table, "summary"):
        ranked = standings(now.rules.game, table)
    return reply(
        models.SummaryReply(
            code=now.code,
            game=table.created.game,
            seats=[{"name": p.name, "colour": p.colour, "bot": p.bot} for p in table.players],
            result=table.result.as_json() if table.result else closing.result,
            standings=ranked,
            records=closing.records,
            fingerprint=closing.fingerprint,
            seed_hash=hash_seed(table.seed),
            seeded=table.seeded,
            handovers=handover_list(table),
        )
    )


@routes.add("GET", "/api/tables/{code}/log", "application/jsonl", COPY_SECONDS)
async def export(request: Request) -> Response:
    """A finished game's log."""
    registry, now = registry_of(request), await _now_or_kept(request)
    name = f"{now.rules.game.id}-{now.code}.jsonl"
    return StreamingResponse(
        await export_game(registry.store, registry.catalogue, now),
        headers={"content-disposition": f'attachment; filename="{name}"'},
        media_type="application/jsonl",
    )


@routes.add(
    "POST",
    "/api/tables/{code}/forks",
    models.ForkReply,
    COPY_SECONDS,
    takes=models.NewFork,
    token="optional",
)
async def fork(request: Request) -> Response:
    """Play on from a record of a finished game. Its players need no password."""
    if not await _played_in(request):
        await require_password(request)
    asked, token = await read_json(request, models.NewFork), new_token("", None)
    solo = None if asked.seat is None else SoloPlayer(asked.seat, asked.name, hash_token(token))
    registry, now = registry_of(request), await _now(request)
    await registry.quota.require()
    code = await fork_game(
        registry.store, registry.catalogue, now, asked.at, meter_of(request), solo
    )
    await _preload(request, code)
    return reply(models.ForkReply(code=code, token=token) if solo else {"code": code})


@routes.add(
    "POST",
    "/api/imports",
    models.ImportReply,
    COPY_SECONDS,
    takes="application/jsonl",
    password=True,
)
async def take_in(request: Request) -> Response:
    """Check an exported log, and keep it."""
    registry, token = registry_of(request), new_token("", None)
    exported = await read_body(request, LARGEST_EXPORT)
    await registry.quota.require(len(exported))

    def charge(seconds: float) -> None:
        cost_of(request).trial_seconds += seconds

    try:
        await check_cost(exported, registry.catalogue, context_of(request).trials, charge)
    except GaveWay:
        context_of(request).admission.count_rejection("import_trial", client_address(request))
        raise overloaded("import_trial") from None
    most_records, meter = registry.limits.most_records, meter_of(request)
    code = await import_game(
        registry.store, registry.catalogue, exported, token, most_records, meter
    )
    await _preload(request, code)
    return reply(models.ImportReply(code=code, token=token))


async def _played_in(request: Request) -> bool:
    with suppress(Refusal):
        token = required_token(request)
        await (await table_of(request)).player_for(token)
        return True
    return False


async def _preload(request: Request, code: str) -> None:
    """Make a copy's snapshots now, so that the first person to open it need not wait for them."""
    # The copy is stored by now, so its sender must get the code even if it cannot be loaded yet.
    with suppress(StoreUnavailable, MemoryError):
        await registry_of(request).table(code)


async def _now(request: Request) -> VersionedTable:
    return await (await table_of(request)).refresh()


async def _now_or_kept(request: Request) -> VersionedTable:
    """For a route that makes no view, and so can serve a finished game whose rules have changed."""
    try:
        return await _now(request)
    except RulesChanged as refusal:
        return await registry_of(request).changed.finished_game(refusal)


async def _stretch(request: Request, steps: int, is_brief: bool = False) -> Stretch:
    at, seat = whole_number(request, "at"), whole_number(request, "seat")
    live, token = await table_of(request), bearer_token(request)
    now = await live.refresh()
    player = None if token is None else (await live.player_for(token)).id
    if seat is not None:
        player = _player_in(now.table, seat, asker=player)
    at = now.table.shown_seq if at is None else at
    now.require_record(at)
    return await registry_of(request).replays.stretch(now, player, at, steps, is_brief)


def _player_in(table: Table, seat: int, asker: int | None) -> int:
    if seat >= len(table.players):
        raise Refusal("bad_request", say("This table has no seat {seat}.", seat=seat))
    player = table.players[seat].id
    if player != asker and table.status != "finished":
        raise Refusal("not_your_seat", say("Another seat's view is secret until the game is over."))
    return player
