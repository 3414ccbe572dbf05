"""The checks that both requests and sockets pass, counted together for each address."""

import logging
import time
from collections import Counter
from collections.abc import Callable

from starlette.datastructures import Headers

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.registry import TableRegistry
from longtable.tokens import tidy_code
from longtable.web.guards.allowances import Allowance, OpenCounts, OverLimit, overloaded
from longtable.web.guards.codes import CodeGuesses
from longtable.web.guards.origins import check_origin
from longtable.web.limits import MOST_REVIEWS, NO_ADDRESS_LIMITS
from longtable.web.settings import Settings

logger = logging.getLogger(__name__)

_SHARE_FOR_SPECTATORS = 0.9
"""The share of a server's sockets that spectators may fill. The rest are for seated players."""
_SPECTATORS_DESPITE_OVERLOAD = 2
"""A table's first spectators are usually its TV, or a friend who is about to sit."""
_SECONDS_BETWEEN_LOG_LINES = 60


class Admission:
    def __init__(self, registry: TableRegistry, settings: Settings) -> None:
        self._registry = registry
        self._settings = settings
        self._log_again_at: dict[str, float] = {}
        self.rejections: Counter[str] = Counter()
        self.sockets = OpenCounts()
        self.origins = frozenset(filter(None, [*settings.origins, settings.public_origin]))
        limits, limited = settings.limits, settings.limits != NO_ADDRESS_LIMITS
        self.guesses = CodeGuesses(registry, limits) if limited else None
        self.requests = Allowance(limits, "requests")
        self.wrong_passwords = Allowance(limits, "wrong_passwords")
        self.profiles = Allowance(limits, "profiles")
        self.wrong_secrets = Allowance(limits, "wrong_secrets")
        self.hints = Allowance(limits, "hints")
        self.club_changes = Allowance(limits, "club_changes")
        self.seat_hints = Allowance(limits, "seat_hints")
        self.review_seconds = Allowance(limits, "review_seconds")

    def check_socket(self, address: str, headers: Headers) -> None:
        """The new socket must already be counted in `sockets`."""
        check_origin(headers, self.origins)
        if self.sockets.by(address) > self._settings.limits.sockets:
            raise OverLimit("sockets", say("Too many devices on your network are connected."))
        if self.sockets.total > self._settings.most_sockets:
            raise overloaded("all_sockets")
        self.requests.take(address)

    def check_spectator(self, typed_code: str) -> None:
        if self.sockets.total > _SHARE_FOR_SPECTATORS * self._settings.most_sockets:
            raise overloaded("all_sockets")
        if self._registry.overload.overloaded:
            table = self._registry.loaded.get(tidy_code(typed_code) or "")
            if table and table.subscribers.spectators >= _SPECTATORS_DESPITE_OVERLOAD:
                raise overloaded("processor")

    def check_new_work(self) -> None:
        """For work that no game in progress depends on: new tables, copies and replays."""
        if self._registry.overload.overloaded:
            raise overloaded("processor")

    def check_new_table(self) -> None:
        self.check_new_work()
        if self.sockets.total >= _SHARE_FOR_SPECTATORS * self._settings.most_sockets:
            raise overloaded("all_sockets")
        if not self._registry.has_room():
            raise overloaded("all_tables")

    def check_new_review(self, address: str) -> None:
        askers = self._registry.reviews.askers
        self.review_seconds.require(address)
        if askers.count(address) >= self._settings.limits.reviews:
            raise OverLimit("reviews", say("Your network has other games waiting to be reviewed."))
        if len(askers) >= MOST_REVIEWS:
            raise overloaded("all_reviews")

    async def check_code(self, address: str, typed: str, token: Callable[[], str | None]) -> None:
        if self.guesses:
            try:
                await self.guesses.check(address, typed)
            except OverLimit:
                if not await self.guesses.excuse(address, typed, token()):
                    raise

    def count_if_rejection(self, error: BaseException, address: str) -> None:
        if isinstance(error, OverLimit):
            self.count_rejection(error.limit, address)
        elif isinstance(error, Refusal) and error.code == "bad_origin":
            self.count_rejection("origin", address)

    def count_rejection(self, limit: str, address: str) -> None:
        """Every one is counted but few are logged, so that a flood cannot fill the disk."""
        self.rejections[limit] += 1
        now = time.monotonic()
        if now >= self._log_again_at.get(limit, now):
            self._log_again_at[limit] = now + _SECONDS_BETWEEN_LOG_LINES
            fields = {"limit": limit, "address": address}
            logger.warning("Refused %s at the limit “%s”.", address, limit, extra=fields)
