"""The routes for finding a game, making a table and getting to it."""

import io

import segno
from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.catalogue import Edition
from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.engine.language.phrases import say
from longtable.history.loading import VersionedTable
from longtable.table.options import describe_options
from longtable.table.views.builder import seat_list
from longtable.tokens import new_token
from longtable.web import models
from longtable.web.addresses import is_this_machine, root_path
from longtable.web.context import context_of
from longtable.web.guards.password import check_password, knows_password, remember_password
from longtable.web.identity import person_of
from longtable.web.language import reply_language
from longtable.web.limits import LONGEST_INVITATION
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token
from longtable.web.routes.routing import Routes, registry_of, table_of
from longtable.web.watching.links import WatchLinks
from longtable.web.watching.routes import watch_id_of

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
    asked = await read_json(request, models.NewTable)
    registry, pack = registry_of(request), asked.pack
    if pack is None and (language := reply_language.get()):
        pack = registry.catalogue.edition_for(asked.game, language.tag).name
    created = await registry.create(asked.game, asked.options or {}, asked.seed, pack)
    return reply(models.TableReply(code=created.code, seed_hash=hash_seed(created.seed)))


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


@routes.add("GET", "/api/tables/{code}/invite", models.InviteReply)
async def invite(request: Request) -> Response:
    """The link that invites others to a table."""
    return reply(models.InviteReply(url=await _invite_url(request)))


@routes.add("GET", "/api/tables/{code}/invite.svg", "image/svg+xml")
async def invite_qr(request: Request) -> Response:
    """That link as a QR code."""
    image = io.BytesIO()
    code = segno.make_qr(await _invite_url(request), error="m")
    code.save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), 200, {"cache-control": "no-store"}, "image/svg+xml")


@routes.add("GET", "/api/tables/{code}/watch-link", models.WatchLinkReply)
async def watch_link(request: Request) -> Response:
    """A link that shows the table, and from which nobody can learn its code."""
    table = await table_of(request)
    id = (await WatchLinks.of(context_of(request).key)).id_of(table.current.code)
    return reply(models.WatchLinkReply(id=id, url=public_link(request, f"/t/{id}")))


async def _invite_url(request: Request) -> str:
    table = await table_of(request)
    return public_link(request, f"/t/{watch_id_of(request) or table.current.code}")


def public_link(request: Request, path: str) -> str:
    """A page's address as another device can open it."""
    url = public_base(request) + path
    if len(url) > LONGEST_INVITATION:
        raise Refusal("bad_request", say("This server's address is too long for an invitation."))
    return url


def public_base(request: Request) -> str:
    """The public address, or else the one in the host's own browser if friends can use it."""
    context, url = context_of(request), request.url
    if context.settings.public_url:
        return context.settings.public_url
    if context.lan_url and is_this_machine(url.hostname or ""):
        return context.lan_url
    return f"{url.scheme}://{url.netloc}{root_path(request.scope)}"


def _free_seats(versioned: VersionedTable) -> int:
    table = versioned.table
    most = table.seat_range(versioned.rules.game)[1]
    return most - len(table.players) if table.status == "lobby" else 0
