"""The route that suggests a move."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.runaways import GameCode
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.position import legal_move
from longtable.live.workers.messages import JobFailed
from longtable.live.workers.pool import Priority
from longtable.table import hints
from longtable.table.asides import terms
from longtable.table.clocks import THINK_SECONDS
from longtable.table_log import table_logger
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address, overloaded
from longtable.web.limits import HINT_SECONDS, MOST_JOBS_BEFORE_A_HINT
from longtable.web.replies import reply
from longtable.web.requests import required_token
from longtable.web.routes.routing import Routes, registry_of, table_of

logger = table_logger(__name__)

routes = Routes()


@routes.add("GET", "/api/tables/{code}/hint", hints.Hint, HINT_SECONDS, token="required")
async def hint(request: Request) -> Response:
    """A good move for the token's seat, and what it achieves."""
    live, workers = await table_of(request), registry_of(request).workers
    now = await live.refresh()
    player = await live.player_for(token := required_token(request))
    seat = now.table.require_seat(player.id)
    with GameCode(now.rules.game, now.table, "hint"):
        hints.require_hint_allowed(now.rules, now.table, seat)
    admission, address = context_of(request).admission, client_address(request)
    try:
        if workers.waiting >= MOST_JOBS_BEFORE_A_HINT:
            raise overloaded("workers")
        admission.seat_hints.take(f"{now.code}/{player.id}")
        admission.hints.take(address)
    except Refusal as refusal:
        admission.count_if_rejection(refusal, address)
        raise
    try:
        found = await workers.run(
            partial(hints.hint, seat=seat),
            now,
            priority=Priority.REQUEST,
            think_seconds=THINK_SECONDS,
        )
    except JobFailed:
        logger.exception("Table %s could not give a hint.", now.code)
        raise Refusal("no_hint", say("No hint could be worked out for this move.")) from None
    # Meanwhile the game may have moved on, or the seat may have changed hands.
    await live.player_for(token)
    table = live.current.table
    with GameCode(now.rules.game, table, "hint"):
        hints.require_hint_allowed(now.rules, table, seat)
        legal_move(table.dealt, seat, terms.checked(table, seat, found["action"]))
    return reply(found)
