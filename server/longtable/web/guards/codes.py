"""Stopping an address from guessing at table codes, but not from playing at its own tables."""

import asyncio
from contextlib import suppress

from longtable.engine import Refusal
from longtable.live.registry import TableRegistry
from longtable.tokens import tidy_code
from longtable.web.guards.allowances import Allowance, Recent
from longtable.web.limits import STORE_SECONDS, AddressLimits

_MOST_CODES_REMEMBERED = 100_000


class CodeGuesses:
    """Past its allowance an address is refused right codes too, so guessing reveals nothing."""

    def __init__(self, registry: TableRegistry, limits: AddressLimits) -> None:
        self._registry = registry
        self._allowance = Allowance(limits, "wrong_codes")
        self._known: Recent[str, bool] = Recent(_MOST_CODES_REMEMBERED)

    def remember(self, address: str, code: str) -> None:
        """Let the address use this code from now on: asking for it again reveals nothing new."""
        self._known.set(f"{code} {address}", True)

    async def check(self, address: str, typed: str) -> None:
        code = tidy_code(typed)
        if code is None:
            return
        live = self._registry.loaded.get(code)
        public = live is not None and live.current.table.listed
        if not public and not self._known.get(f"{code} {address}"):
            self._allowance.require(address)
            async with asyncio.timeout(STORE_SECONDS):
                exists = live is not None or await self._registry.store.log.last(code) is not None
            # Checked again, because guesses sent together all pass the first check.
            self._allowance.require(address)
            self._allowance.charge(address, 0 if exists else 1)
        self.remember(address, code)

    async def excuse(self, address: str, typed: str, token: str | None) -> bool:
        """Whether `token` holds a seat at that table, which is then open to the address."""
        if token is not None:
            with suppress(Refusal):
                async with asyncio.timeout(STORE_SECONDS):
                    live = await self._registry.table(typed)
                    await live.player_for(token)
                self.remember(address, live.current.code)
                return True
        return False
