"""Declaring a route, with its time limit and what the OpenAPI document says about it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.web.context import context_of
from longtable.web.guards.password import require_password
from longtable.web.limits import STORE_SECONDS
from longtable.web.watching.links import tidy_watch_id
from longtable.web.watching.routes import answer_watcher

Endpoint = Callable[[Request], Awaitable[Response]]


@dataclass(eq=False)
class ApiRoute(Route):
    """The handler's name is the operation id, and its docstring the summary."""

    handler: Endpoint
    method: str
    path: str
    gives: Any
    """A model, for JSON, or else a media type. So is `takes`."""
    seconds: float
    takes: Any = None
    token: Literal["required", "optional", "profile"] | None = None
    password: bool = False
    """On a private server it is refused without the password, before the handler runs."""
    query: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each parameter. All are whole numbers, and may be left out."""
    text_query: Mapping[str, str] = field(default_factory=dict)
    """The same, for parameters that are text."""
    may_be_unfinished: bool = False
    """It answers 202, in the same shape, while the work goes on."""

    def __post_init__(self) -> None:
        async def with_timeout(request: Request) -> Response:
            async with asyncio.timeout(self.seconds):
                if id := tidy_watch_id(request.path_params.get("code", "")):
                    return await answer_watcher(request, id, self.path, self.handler)
                if self.password:
                    await require_password(request)
                return await self.handler(request)

        super().__init__(self.path, with_timeout, methods=[self.method], name=self.handler.__name__)


class Routes(list[ApiRoute]):
    def add(
        self, method: str, path: str, gives: Any, seconds: float = STORE_SECONDS, **details: Any
    ) -> Callable[[Endpoint], Endpoint]:
        def register(endpoint: Endpoint) -> Endpoint:
            self.append(ApiRoute(endpoint, method, path, gives, seconds, **details))
            return endpoint

        return register


def registry_of(request: Request) -> TableRegistry:
    return context_of(request).registry


async def table_of(request: Request) -> LiveTable:
    """The table whose code is in the request's path."""
    return await registry_of(request).table(request.path_params["code"])
