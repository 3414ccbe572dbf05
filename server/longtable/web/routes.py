"""Every route about games and tables."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.routing import Route

from longtable.live.registry import TableRegistry
from longtable.web.api import Api
from longtable.web.history_api import HistoryApi
from longtable.web.packs_api import PacksApi
from longtable.web.screens_api import ScreensApi
from longtable.web.seats_api import SeatsApi


def api_routes(registry: TableRegistry, invite_base: Callable[[Request], str]) -> list[Route]:
    return [
        *Api(registry, invite_base).routes(),
        *SeatsApi(registry).routes(),
        *PacksApi(registry).routes(),
        *HistoryApi(registry).routes(),
        *ScreensApi(registry.catalogue).routes(),
    ]
