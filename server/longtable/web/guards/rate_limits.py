"""The middleware that holds each address to its limits."""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress

import orjson
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history.copies.exporting import PIECE_BYTES
from longtable.store import StoreUnavailable
from longtable.web.addresses import route_path
from longtable.web.context import context_of
from longtable.web.guards.allowances import Allowance, client_address
from longtable.web.guards.costs import cost_of
from longtable.web.guards.heavy_queue import SHARE_FOR_DOWNLOADS, HeavyQueue
from longtable.web.guards.origins import check_origin
from longtable.web.limits import LARGEST_HEAD, UNREAD_REPLY_SECONDS, AddressLimits
from longtable.web.replies import error_reply
from longtable.web.requests import bearer_token

logger = logging.getLogger(__name__)

_TABLE_PATH = re.compile(r"/api/tables/([^/]+)(?:/(.*))?", re.DOTALL)
_CLUB_TABLES = re.compile(r"clubs/[^/]+/tables")
_READS_A_LOG = frozenset(
    {"replay", "moves", "timeline", "summary", "review", "log", "forks", "imports"}
)
_MIB = 1024 * 1024
_BYTES_A_CHARGE = {"rematch": 64 * 1024}
"""A request counts once more for each MiB, but a rematch shares the allowance of empty tables."""
_STORE_FULL = 507


class RateLimitMiddleware:
    def __init__(self, app: ASGIApp, limits: AddressLimits) -> None:
        self._app = app
        self._readings = HeavyQueue(limits.heavy_requests)
        # Imports queue separately, because each keeps its turn for as long as its upload takes.
        self._imports = HeavyQueue(limits.heavy_requests)
        self._work = Allowance(limits, "work_seconds")
        tables, copies = Allowance(limits, "tables"), Allowance(limits, "copies")
        self._posts = {
            "tables": tables,
            "rematch": tables,
            "forks": copies,
            "imports": copies,
            "claims": Allowance(limits, "claims"),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _head_size(scope) > LARGEST_HEAD:
            too_long = Refusal("bad_request", say("The request's headers are too long."))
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
        kind = "tables" if _CLUB_TABLES.fullmatch(kind) else kind
        if request.method == "POST" and kind in self._posts:
            await self._serve_post(request, kind, receive, send)
        elif _is_heavy(kind, request):
            await self._serve_heavy(request, kind, receive, send)
        else:
            await self._app(request.scope, receive, send)

    async def _serve_post(self, request: Request, kind: str, receive: Receive, send: Send) -> None:
        """Serve a request that stores something, and charge it by its size."""
        admission, address = context_of(request).admission, client_address(request)
        allowance, cost, refused = self._posts[kind], cost_of(request), False

        async def receive_and_measure() -> Message:
            message = await receive()
            cost.uploaded += len(message.get("body", b""))
            return message

        async def charge_and_send(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start":
                refused = 400 <= message["status"] < 500 or message["status"] == _STORE_FULL
                # Finding that an import is bad takes as much work as taking a good one.
                is_free = refused and (kind != "imports" or message["status"] == _STORE_FULL)
                extra = max(cost.uploaded, cost.stored) // _BYTES_A_CHARGE.get(kind, _MIB)
                allowance.charge(address, extra - is_free)
            elif admission.guesses and not refused:
                with suppress(ValueError, KeyError):
                    admission.guesses.remember(address, orjson.loads(message["body"])["code"])
            await send(message)

        if kind == "tables":
            admission.check_new_table()
        if kind in _READS_A_LOG:
            allowance.require(address)
            await self._serve_heavy(request, kind, receive_and_measure, charge_and_send, allowance)
        else:
            allowance.take(address)
            await self._app(request.scope, receive_and_measure, charge_and_send)

    async def _serve_heavy(
        self,
        request: Request,
        kind: str,
        receive: Receive,
        send: Send,
        allowance: Allowance | None = None,
    ) -> None:
        """Work is done in turns and sent between them, so that a slow reader holds up nobody."""
        address, cost = client_address(request), cost_of(request)
        queue = self._imports if kind == "imports" else self._readings
        turn, is_replying = AsyncExitStack(), False

        def charge_work(began: float) -> None:
            # Processor time, so that nobody is charged for waiting on a store that is down.
            self._work.charge(address, time.thread_time() - began + cost.trial_seconds)

        async def take_turn() -> None:
            await turn.enter_async_context(queue.turn(address))
            turn.callback(charge_work, time.thread_time())

        async def send_between_turns(message: Message) -> None:
            nonlocal is_replying
            is_replying = True
            await turn.aclose()
            with queue.sending(address, len(message.get("body", b""))):
                for piece in _in_pieces(message):
                    # `serve` has cut a stalled reader off by then, but another server may never.
                    async with asyncio.timeout(2 * UNREAD_REPLY_SECONDS):
                        await send(piece)
            if message.get("more_body"):
                await take_turn()

        context_of(request).admission.check_new_work()
        self._work.require(address)
        with queue.place(address, SHARE_FOR_DOWNLOADS if kind == "log" else 1):
            try:
                await take_turn()
                # Asked only now, when the requests that were ahead have been charged.
                self._work.require(address)
                queue.require_room_for_a_reply(address)
                if allowance:
                    allowance.take(address)
                await self._app(request.scope, receive, send_between_turns)
            except Exception as error:
                if not is_replying:
                    raise
                # The server closes a connection whose reply is unfinished, which a client notices.
                path, cause = route_path(request.scope), error.__cause__ or error
                logger.warning("The reply to %r was cut short: %r", path, cause)
            finally:
                await turn.aclose()


def _in_pieces(message: Message) -> Iterator[Message]:
    """An ASGI server buffers one message whole, and waits for the reader only before the next."""
    body, start = message.get("body", b""), 0
    while len(body) - start > PIECE_BYTES:
        yield {**message, "body": body[start : start + PIECE_BYTES], "more_body": True}
        start += PIECE_BYTES
    yield {**message, "body": body[start:]} if start else message


def _head_size(scope: Scope) -> int:
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    return len(scope["path"]) + len(scope["query_string"]) + headers


def _is_heavy(kind: str, request: Request) -> bool:
    """What a page needs to show a game in progress, such as its pack, is never queued."""
    if kind == "pack":
        return request.method == "PUT"
    return kind in _READS_A_LOG or (kind == "view" and "at" in request.query_params)
