"""The routes for finding a game, making a table and getting to it."""

from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.catalogue import Edition
from longtable.engine.chance import hash_seed
from longtable.history.loading import VersionedTable
from longtable.table.options import describe_options
from longtable.table.views.builder import seat_list
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.context import context_of
from longtable.web.guards.password import check_password, knows_password, remember_password
from longtable.web.identity import person_of
from longtable.web.language import reply_language
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token
from longtable.web.routes.routing import Routes, registry_of, table_of

routes = Routes()


@routes.add("GET", "/api/games", models.GamesReply)
async def games(request: Request) -> Response:
    """The games on offer, with their options."""
    catalogue = registry_of(request).catalogue
    games = [rules.game for rules in catalogue.offered.values()]
    listed = [
        models.GameInfo(
            id=game.id,
            title=game.title,
            summary=game.summary,
            seats={"min": game.min_seats, "max": game.max_seats},
            seat_roles=list(game.seat_roles),
            draws_turn_order=game.draws_turn_order,
            solo_summary=game.solo_summary,
            options=describe_options(game),
            packs=[_on_offer(edition) for edition in catalogue.editions[game.id]],
            paste={"into": box.into, "hint": box.hint} if (box := game.paste_box) else None,
        )
        for game in games
    ]
    return reply(models.GamesReply(games=listed))


def _on_offer(edition: Edition) -> models.PackOnOffer:
    pack = models.PackOnOffer(name=edition.name, summary=edition.summary)
    if edition.language:
        pack["language"] = edition.language
    if edition.paste_hint:
        pack["paste_hint"] = edition.paste_hint
    return pack


@routes.add("POST", "/api/password", models.OkReply, takes=models.Password)
async def give_password(request: Request) -> Response:
    """Exchange a private server's password for a cookie."""
    check_password(request, [(await read_json(request, models.Password)).password])
    response = reply(models.OkReply(ok=True))
    await remember_password(request, response)
    return response


@routes.add("POST", "/api/tables", models.TableReply, takes=models.NewTable, password=True)
async def create_table(request: Request) -> Response:
    """Make a table."""
    return reply(await new_table(request, await read_json(request, models.NewTable)))


async def new_table(request: Request, asked: models.NewTable) -> models.TableReply:
    """Unless a pack is asked for, the table gets the one in its maker's language."""
    registry, pack = registry_of(request), asked.pack
    if pack is None and (language := reply_language.get()):
        pack = registry.catalogue.edition_for(asked.game, language.tag).name
    created = await registry.create(asked.game, asked.options or {}, asked.seed, pack)
    return models.TableReply(code=created.code, seed_hash=hash_seed(created.seed))


@routes.add("POST", "/api/tables/{code}/seats", models.SeatReply, takes=models.NewSeat)
async def take_seat(request: Request) -> Response:
    """Sit down. The first to sit is the host."""
    asked = await read_json(request, models.NewSeat)
    table, person = await table_of(request), await person_of(request, asked.profile)
    wish = asked.name, asked.colour, asked.nonce or ""
    if person:
        player, token = await context_of(request).people.sit(person, table, *wish)
        seat = table.current.table.require_seat(player.id)
    else:
        token = new_token(table.current.code, asked.key)
        seat, player = await table.sit(*wish, token)
    return reply(models.SeatReply(seat=seat, token=token, colour=player.colour))


@routes.add("GET", "/api/tables", models.ListedReply)
async def listed(request: Request) -> Response:
    """The tables that their hosts have listed. A private server shows strangers none."""
    if not await knows_password(request):
        return reply(models.ListedReply(tables=[]))
    tables = [
        models.ListedTable(
            code=versioned.code,
            game=versioned.rules.game.id,
            status=versioned.table.status,
            seats=seat_list(versioned.table),
            free=_free_seats(versioned),
        )
        for versioned in await registry_of(request).listed()
    ]
    return reply(models.ListedReply(tables=tables))


@routes.add("DELETE", "/api/tables/{code}", models.OkReply, token="required")
async def delete_table(request: Request) -> Response:
    """Delete a table, as its owner."""
    await registry_of(request).delete(request.path_params["code"], required_token(request))
    return reply({"ok": True})


def _free_seats(versioned: VersionedTable) -> int:
    table = versioned.table
    most = table.seat_range(versioned.rules.game)[1]
    return most - len(table.players) if table.status == "lobby" else 0
