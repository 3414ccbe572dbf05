"""The routes by which a device asks to be told of its turns."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.catalogue.languages.folders import ENGLISH
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.push.subscriptions import Subscription
from longtable.table.state import Table
from longtable.web.context import context_of
from longtable.web.guards.origins import origin_of
from longtable.web.language import reply_language
from longtable.web.limits import LONGEST_ENDPOINT
from longtable.web.models import Input, OkReply, Secret
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token
from longtable.web.routes.routing import Routes, table_of


class PushEndpoint(Input):
    endpoint: Annotated[str, Field(max_length=LONGEST_ENDPOINT)]


class PushKeys(Input):
    p256dh: Secret
    auth: Secret


class PushSubscription(PushEndpoint):
    """What a browser's `PushSubscription.toJSON()` gives."""

    keys: PushKeys


class PushKeyReply(TypedDict):
    key: str


routes = Routes()


@routes.add("GET", "/api/push", PushKeyReply)
async def push_key(request: Request) -> Response:
    """The VAPID key with which a browser subscribes."""
    return reply(PushKeyReply(key=await context_of(request).reminders.sender.public_key()))


@routes.add("PUT", "/api/tables/{code}/push", OkReply, takes=PushSubscription, token="required")
async def subscribe(request: Request) -> Response:
    """Tell this device of a seat's turns."""
    asked, reminders = await read_json(request, PushSubscription), context_of(request).reminders
    table, token_hash, signed_in = await _seat(request)
    if not reminders.services.allows(asked.endpoint):
        raise Refusal(
            "push_not_allowed",
            say(
                "This server does not send to your browser's push service. Its operator can "
                "allow that with --push-host."
            ),
        )
    site = origin_of(f"https://{request.headers.get('host', '')[:255]}") or "https://localhost"
    keys, language = asked.keys, reply_language.get()
    tag = language.tag if language else ENGLISH
    device = Subscription(
        token_hash, asked.endpoint, keys.p256dh, keys.auth, site, now_ms(), signed_in, tag
    )
    device.keys()
    await reminders.subscriptions.add(table, device)
    return reply({"ok": True})


@routes.add("DELETE", "/api/tables/{code}/push", OkReply, takes=PushEndpoint, token="required")
async def unsubscribe(request: Request) -> Response:
    """Stop telling this device."""
    asked = await read_json(request, PushEndpoint)
    table, token_hash, _ = await _seat(request)
    subscriptions = context_of(request).reminders.subscriptions
    await subscriptions.remove(table.created.code, token_hash, asked.endpoint)
    return reply({"ok": True})


async def _seat(request: Request) -> tuple[Table, str, str | None]:
    live = await table_of(request)
    token = required_token(request)
    player = await live.player_for(token)
    return live.current.table, player.token_hash or "", await live.grants.device_of(token)
