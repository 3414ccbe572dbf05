"""The route that reviews a finished game."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.table.review.shapes import Review
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.limits import COPY_SECONDS
from longtable.web.replies import reply
from longtable.web.routes.routing import Routes, registry_of, table_of

routes = Routes()


@routes.add("GET", "/api/tables/{code}/review", Review, COPY_SECONDS, may_be_unfinished=True)
async def review(request: Request) -> Response:
    """Each seat's chance of winning over a finished game, and the moves that changed it most."""
    reviews, game = registry_of(request).reviews, await (await table_of(request)).refresh()
    found = await reviews.find(game)
    if found is None:
        admission, address = context_of(request).admission, client_address(request)
        try:
            admission.check_new_review(address)
        except Refusal as refusal:
            admission.count_if_rejection(refusal, address)
            raise
        found = reviews.start(game, address, partial(admission.review_seconds.charge, address))
    return reply(found, 200 if found["progress"] == 1 else 202)
