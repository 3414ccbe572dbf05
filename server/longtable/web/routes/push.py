"""The routes by which a device asks to be told of its turns."""

from typing import Annotated

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from typing_extensions import TypedDict

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.live.registry import TableRegistry
from longtable.push.reminders import Reminders
from longtable.push.subscriptions import Subscription
from longtable.table.state import Table
from longtable.tokens import hash_token
from longtable.web.descriptions import described
from longtable.web.guards.origins import origin_of
from longtable.web.limits import LONGEST_ENDPOINT
from longtable.web.models import Input, OkReply, Secret
from longtable.web.replies import reply
from longtable.web.requests import read_json, required_token, route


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


_ENDPOINT = TypeAdapter(PushEndpoint)
_SUBSCRIPTION = TypeAdapter(PushSubscription)


class PushApi:
    def __init__(self, registry: TableRegistry, reminders: Reminders) -> None:
        self._registry = registry
        self._reminders = reminders

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/push", self.push_key),
            route("PUT", "/api/tables/{code}/push", self.subscribe),
            route("DELETE", "/api/tables/{code}/push", self.unsubscribe),
        ]

    @described("The VAPID key with which a browser subscribes.", PushKeyReply)
    async def push_key(self, request: Request) -> Response:
        return reply(PushKeyReply(key=await self._reminders.sender.public_key()))

    @described(
        "Tell this device of a seat's turns.", OkReply, takes=PushSubscription, token="required"
    )
    async def subscribe(self, request: Request) -> Response:
        asked = await read_json(request, _SUBSCRIPTION)
        table, token_hash = await self._seat(request)
        if not self._reminders.services.allows(asked.endpoint):
            raise Refusal(
                "push_not_allowed",
                "This server does not send to your browser's push service. Its operator can"
                " allow that with --push-host.",
            )
        site = origin_of(f"https://{request.headers.get('host', '')[:255]}") or "https://localhost"
        keys = asked.keys
        device = Subscription(token_hash, asked.endpoint, keys.p256dh, keys.auth, site, now_ms())
        device.keys()
        await self._reminders.subscriptions.add(table, device)
        return reply({"ok": True})

    @described("Stop telling this device.", OkReply, takes=PushEndpoint, token="required")
    async def unsubscribe(self, request: Request) -> Response:
        asked = await read_json(request, _ENDPOINT)
        table, token_hash = await self._seat(request)
        await self._reminders.subscriptions.remove(table.created.code, token_hash, asked.endpoint)
        return reply({"ok": True})

    async def _seat(self, request: Request) -> tuple[Table, str]:
        live, token = (
            await self._registry.table(request.path_params["code"]),
            required_token(request),
        )
        await live.player_for(token)
        return live.current.table, hash_token(token)
