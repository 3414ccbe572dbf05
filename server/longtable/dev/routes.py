"""The dev page and its requests. Only `longtable dev` has these routes."""

import asyncio
from contextlib import suppress
from secrets import token_hex
from typing import Annotated, Any, Literal

from pydantic import Field
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from longtable.dev.session import Session
from longtable.dev.shapes import Deal
from longtable.engine import Refusal
from longtable.testing.simulation import TIMEOUT
from longtable.web.guards.security_headers import policy
from longtable.web.models import Input
from longtable.web.replies import reply
from longtable.web.requests import read_json, whole_number
from longtable.web.routes.pages import STATIC

_BUILT = STATIC / "dev"
_POLL_SECONDS = 10
# The page shows each seat in a frame, which is the same page again.
_PAGE_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": policy(["'self'"]) + "; frame-src 'self'",
    "x-frame-options": "SAMEORIGIN",
}


class NewDeal(Input):
    seats: int
    seed: Annotated[str, Field(max_length=200)] = ""
    options: dict[str, Any] = Field(default_factory=dict)


class Move(Input):
    seat: int
    action: dict[str, Any] | Literal["time_out"]


class BotMove(Input):
    seat: int | None = None


class Slider(Input):
    at: Annotated[int, Field(ge=0)]


class NewTest(Input):
    title: str = ""


def dev_routes(session: Session) -> list[BaseRoute]:
    def published() -> Response:
        session.publish()
        return reply(session.snapshot)

    def page(request: Request) -> Response:
        if not (file := _BUILT / "dev.html").is_file():
            return PlainTextResponse("The web client is not built. Run scripts/start.", 503)
        return FileResponse(file, headers=_PAGE_HEADERS)

    async def snapshot(request: Request) -> Response:
        """With `seen`, it waits for another version than that."""
        if whole_number(request, "seen") == session.snapshot["version"]:
            with suppress(TimeoutError):
                await asyncio.wait_for(session.changed.wait(), _POLL_SECONDS)
        return reply(session.snapshot)

    async def deal(request: Request) -> Response:
        asked = await read_json(request, NewDeal)
        seed = asked.seed.strip() or token_hex(2)
        session.table.deal(Deal(seats=asked.seats, seed=seed, options=asked.options))
        return published()

    async def move(request: Request) -> Response:
        asked = await read_json(request, Move)
        action = TIMEOUT if asked.action == "time_out" else asked.action
        if not isinstance(action.get("type"), str):
            raise Refusal("bad_request", "An action needs a type.")
        session.table.play(asked.seat, action)
        return published()

    async def bot(request: Request) -> Response:
        asked = await read_json(request, BotMove)
        session.table.play_bot(asked.seat)
        return published()

    async def slider(request: Request) -> Response:
        asked = await read_json(request, Slider)
        session.table.go_to(asked.at)
        return published()

    async def test(request: Request) -> Response:
        asked = await read_json(request, NewTest)
        return reply({"file": str(session.save_test(asked.title))})

    async def faces(request: Request) -> Response:
        return Response(session.faces, 200, {"cache-control": "no-store"}, "application/json")

    commands = (deal, move, bot, slider, test)
    return [
        Route("/dev", page),
        Route("/dev/seat", page),
        Mount("/dev/assets", StaticFiles(directory=_BUILT / "assets", check_dir=False)),
        Route("/dev/api/snapshot", snapshot),
        *(Route(f"/dev/api/{each.__name__}", each, methods=["POST"]) for each in commands),
        # A screen asks for its table's faces, and the dev table is in no store.
        Route("/api/tables/SIMUL8/faces", faces),
    ]
