"""Every route about games and tables."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.routing import Route

from longtable.live.registry import TableRegistry
from longtable.web.routes.history import HistoryApi
from longtable.web.routes.packs import PacksApi
from longtable.web.routes.screens import ScreensApi
from longtable.web.routes.seats import SeatsApi
from longtable.web.routes.tables import Api


def api_routes(registry: TableRegistry, invite_base: Callable[[Request], str]) -> list[Route]:
    return [
        *Api(registry, invite_base).routes(),
        *SeatsApi(registry).routes(),
        *PacksApi(registry).routes(),
        *HistoryApi(registry).routes(),
        *ScreensApi(registry.catalogue).routes(),
    ]
