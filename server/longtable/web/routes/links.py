"""The routes for a table's invitation and watch link, and the address that any link starts with."""

import io

import segno
from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.table import LiveTable
from longtable.tokens import WATCH_SALT
from longtable.web import models
from longtable.web.addresses import is_this_machine, root_path
from longtable.web.context import context_of
from longtable.web.limits import LONGEST_INVITATION
from longtable.web.replies import reply
from longtable.web.requests import required_token
from longtable.web.routes.routing import Routes, table_of
from longtable.web.watching.links import WatchLinks, new_salt
from longtable.web.watching.routes import watch_id_of

routes = Routes()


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
    return await _watch_link(request, await table_of(request))


@routes.add("POST", "/api/tables/{code}/watch-link", models.WatchLinkReply, token="required")
async def replace_watch_link(request: Request) -> Response:
    """Make a new watch link, as the host. The old one stops working, and its sockets close."""
    live = await table_of(request)
    player = await live.player_for(required_token(request))
    if (await live.refresh()).table.host != player.id:
        raise Refusal("not_host", say("Only the host can do that."))
    await live.notes.set(WATCH_SALT, new_salt())
    live.notes_changed()
    return await _watch_link(request, live)


async def _watch_link(request: Request, live: LiveTable) -> Response:
    links = await WatchLinks.at(context_of(request).key, await live.notes.read())
    id = watch_id_of(request) or links.id_of(live.current.code)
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


def qr_of(url: str) -> str:
    """A QR code, as a data URL."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
