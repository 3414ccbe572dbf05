"""The middleware that holds each address to its limits."""

import asyncio
import re
import time
from contextlib import suppress

import orjson
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from longtable.engine import Refusal
from longtable.store import StoreUnavailable
from longtable.web.addresses import route_path
from longtable.web.context import context_of
from longtable.web.guards.allowances import Allowance, OverLimit, client_address
from longtable.web.guards.heavy_queue import HeavyQueue
from longtable.web.guards.origins import check_origin
from longtable.web.limits import LARGEST_HEAD, AddressLimits
from longtable.web.replies import error_reply
from longtable.web.requests import bearer_token

_TABLE_PATH = re.compile(r"/api/tables/([^/]+)(?:/(.*))?", re.DOTALL)
_READS_A_LOG = frozenset({"replay", "timeline", "log", "forks", "imports"})
_MIB = 1024 * 1024


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, limits: AddressLimits) -> None:
        self._app = app
        self._readings = HeavyQueue(limits.heavy_requests)
        # Imports queue separately, because each keeps its turn for as long as its upload takes.
        self._imports = HeavyQueue(limits.heavy_requests)
        self._work = Allowance(
            "work_seconds", limits.work_seconds, "Your network has asked for too many replays."
        )
        tables = Allowance("tables", limits.tables, "Your network has made too many tables.")
        copies = Allowance("copies", limits.copies, "Your network has copied too many games.")
        claims = Allowance("claims", limits.claims, "Your network has asked for too many seats.")
        self._posts = {
            "tables": tables,
            "rematch": tables,
            "forks": copies,
            "imports": copies,
            "claims": claims,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _head_size(scope) > LARGEST_HEAD:
            too_long = Refusal("bad_request", "The request's headers are too long.")
            await error_reply(too_long)(scope, receive, send)
        elif scope["type"] == "http" and route_path(scope).startswith("/api/"):
            request = Request(scope)
            try:
                await self._serve_api(request, receive, send)
            except (Refusal, StoreUnavailable, TimeoutError) as error:
                context_of(request).admission.count_if_rejection(error, client_address(request))
                await error_reply(error)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_api(self, request: Request, receive: Receive, send: Send) -> None:
        admission, address = context_of(request).admission, client_address(request)
        if request.method not in ("GET", "HEAD"):
            check_origin(request.headers, admission.origins)
        admission.requests.take(address)
        path = route_path(request.scope)
        if table := _TABLE_PATH.fullmatch(path):
            await admission.check_code(address, table[1], lambda: bearer_token(request))
        # A route's pattern ends in "$", which lets a final newline through.
        kind = ((table[2] or "") if table else path.removeprefix("/api/")).removesuffix("\n")
        if request.method == "POST" and kind in self._posts:
            await self._serve_post(request, kind, receive, send)
        elif _is_heavy(kind, request):
            await self._serve_heavy(request, kind, receive, send)
        else:
            await self._app(request.scope, receive, send)

    async def _serve_post(self, request: Request, kind: str, receive: Receive, send: Send) -> None:
        """Serve a request that stores something. One that is refused costs no allowance."""
        admission, address = context_of(request).admission, client_address(request)
        allowance, size, refused = self._posts[kind], 0, False

        async def receive_and_measure() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            return message

        async def charge_and_send(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start":
                refused = 400 <= message["status"] < 500
                allowance.charge(address, -1 if refused else size // _MIB)
            elif admission.guesses and not refused:
                with suppress(ValueError, KeyError):
                    admission.guesses.remember(address, orjson.loads(message["body"])["code"])
            await send(message)

        if kind == "tables":
            admission.check_new_table()
        allowance.take(address)
        try:
            if kind in _READS_A_LOG:
                await self._serve_heavy(request, kind, receive_and_measure, charge_and_send)
            else:
                await self._app(request.scope, receive_and_measure, charge_and_send)
        except OverLimit:
            allowance.charge(address, -1)
            raise

    async def _serve_heavy(self, request: Request, kind: str, receive: Receive, send: Send) -> None:
        # The reply is sent after the turn is over, so that a slow reader holds up nobody.
        reply: asyncio.Queue[Message] = asyncio.Queue()
        address = client_address(request)
        context_of(request).admission.check_new_work()
        self._work.require(address)
        async with (self._imports if kind == "imports" else self._readings).turn(address):
            self._work.require(address)
            # Processor time, so that nobody is charged for waiting on a store that is down.
            began = time.thread_time()
            try:
                await self._app(request.scope, receive, reply.put)
            finally:
                self._work.charge(address, time.thread_time() - began)
        while not reply.empty():
            await send(reply.get_nowait())


def _head_size(scope: Scope) -> int:
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    return len(scope["path"]) + len(scope["query_string"]) + headers


def _is_heavy(kind: str, request: Request) -> bool:
    """What a page needs to show a game in progress, such as its pack, is never queued."""
    if kind == "pack":
        return request.method == "PUT"
    return kind in _READS_A_LOG or (kind == "view" and "at" in request.query_params)
