"""The checks that requests and sockets both pass, counted together for each address."""

from collections.abc import Callable

from starlette.datastructures import Headers

from longtable.engine import Refusal
from longtable.live.registry import TableRegistry
from longtable.tokens import tidy_code
from longtable.web.guards.allowances import Allowance, OpenCounts, OverLimit, overloaded
from longtable.web.guards.codes import CodeGuesses
from longtable.web.guards.origins import Origins
from longtable.web.guards.rejections import Rejections
from longtable.web.limits import NO_ADDRESS_LIMITS
from longtable.web.settings import Settings

_SHARE_FOR_SPECTATORS = 0.9
"""Of a server's sockets. The rest are kept for seated players."""
_PART_OF_THE_TABLE = 2
"""A table's first spectators are its TV, or a friend about to sit."""


class Admission:
    def __init__(self, registry: TableRegistry, settings: Settings, record: Rejections) -> None:
        self._registry = registry
        self._settings = settings
        self._record = record
        limits = settings.limits
        self.sockets = OpenCounts()
        self.origins = Origins(filter(None, [*settings.origins, settings.public_url]))
        self.guesses = (
            None if limits == NO_ADDRESS_LIMITS else CodeGuesses(registry, limits.wrong_codes)
        )
        self.requests = Allowance(
            "requests", limits.requests, "Too many requests have come from your network."
        )

    def check_socket(self, address: str, headers: Headers) -> None:
        """For a socket that is already counted."""
        self.origins.check(headers)
        if self.sockets.by(address) > self._settings.limits.sockets:
            raise OverLimit("sockets", "Too many devices on your network are connected.")
        if self.sockets.total > self._settings.most_sockets:
            raise overloaded("all_sockets")
        self.requests.take(address)

    def check_spectator(self, typed_code: str) -> None:
        if self.sockets.total > _SHARE_FOR_SPECTATORS * self._settings.most_sockets:
            raise overloaded("all_sockets")
        if self._registry.overload.overloaded:
            table = self._registry.loaded.get(tidy_code(typed_code) or "")
            if table and table.subscribers.spectators >= _PART_OF_THE_TABLE:
                raise overloaded("processor")

    def check_new_work(self) -> None:
        """For what no game in progress depends on: new tables, copies and replays."""
        if self._registry.overload.overloaded:
            raise overloaded("processor")

    def check_new_table(self) -> None:
        self.check_new_work()
        if self.sockets.total >= _SHARE_FOR_SPECTATORS * self._settings.most_sockets:
            raise overloaded("all_sockets")
        if not self._registry.has_room():
            raise overloaded("all_tables")

    async def check_code(self, address: str, typed: str, token: Callable[[], str | None]) -> None:
        if self.guesses:
            try:
                await self.guesses.check(address, typed)
            except OverLimit:
                if not await self.guesses.excuse(address, typed, token()):
                    raise

    def note(self, error: BaseException, address: str) -> None:
        if isinstance(error, OverLimit):
            self._record.note(error.limit, address)
        elif isinstance(error, Refusal) and error.code == "bad_origin":
            self._record.note("origin", address)
