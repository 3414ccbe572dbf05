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
from longtable.web.guards.admission import Admission
from longtable.web.guards.allowances import Allowance, OverLimit, address_of
from longtable.web.guards.heavy_queue import HeavyQueue
from longtable.web.limits import AddressLimits
from longtable.web.replies import error_reply
from longtable.web.requests import bearer_token

_TABLE_PATH = re.compile(r"/api/tables/([^/]+)(?:/(.*))?", re.DOTALL)
_READS_A_LOG = frozenset({"replay", "timeline", "log", "forks", "imports"})
_MIB = 1024 * 1024


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, admission: Admission, limits: AddressLimits) -> None:
        self._app = app
        self._admission = admission
        # Apart, as an import keeps its turn for as long as its upload takes.
        self._readings, self._imports = (
            HeavyQueue(limits.heavy_requests),
            HeavyQueue(limits.heavy_requests),
        )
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
        address = address_of(scope["client"][0] if scope["client"] else "")
        if not scope["path"].startswith("/api/"):
            await self._app(scope, receive, send)
        else:
            try:
                await self._request(address, scope, receive, send)
            except (Refusal, StoreUnavailable, TimeoutError) as error:
                self._admission.note(error, address)
                await error_reply(error)(scope, receive, send)

    async def _request(self, address: str, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if request.method not in ("GET", "HEAD"):
            self._admission.origins.check(request.headers)
        self._admission.requests.take(address)
        table = _TABLE_PATH.fullmatch(scope["path"])
        if table:
            await self._admission.check_code(address, table[1], lambda: bearer_token(request))
        kind = (table[2] or "") if table else scope["path"].removeprefix("/api/")
        # A route's pattern ends in "$", which lets a final newline through.
        kind = kind.removesuffix("\n")
        if request.method == "POST" and kind in self._posts:
            await self._make(address, kind, scope, receive, send)
        elif _is_heavy(kind, request):
            await self._in_turn(address, kind, scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _make(
        self, address: str, kind: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Serve a request that stores something. One that is refused costs nothing."""
        allowance, size, refused = self._posts[kind], 0, False

        async def measure() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            return message

        async def overhear(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start":
                refused = 400 <= message["status"] < 500
                allowance.charge(address, -1 if refused else size // _MIB)
            elif (guesses := self._admission.guesses) and not refused:
                with suppress(ValueError, KeyError):
                    guesses.remember(address, orjson.loads(message["body"])["code"])
            await send(message)

        if kind == "tables":
            self._admission.check_new_table()
        allowance.take(address)
        try:
            if kind in _READS_A_LOG:
                await self._in_turn(address, kind, scope, measure, overhear)
            else:
                await self._app(scope, measure, overhear)
        except OverLimit:
            allowance.charge(address, -1)
            raise

    async def _in_turn(
        self, address: str, kind: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        # Sent after the turn is over, so that a slow reader holds up nobody.
        reply: asyncio.Queue[Message] = asyncio.Queue()
        self._admission.check_new_work()
        self._work.require(address)
        async with (self._imports if kind == "imports" else self._readings).turn(address):
            self._work.require(address)
            # Not the wall clock: waiting for a store that is down is nobody's fault.
            began = time.thread_time()
            try:
                await self._app(scope, receive, reply.put)
            finally:
                self._work.charge(address, time.thread_time() - began)
        while not reply.empty():
            await send(reply.get_nowait())


def _is_heavy(kind: str, request: Request) -> bool:
    """Never what a page needs in order to show a game in progress, such as its pack."""
    if kind == "pack":
        return request.method == "PUT"
    return kind in _READS_A_LOG or (kind == "view" and "at" in request.query_params)
