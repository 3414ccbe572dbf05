"""A Longtable server's HTTP routes."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import quote

import httpx

from longtable_client.connection import PATIENCE_SECONDS, Connection
from longtable_client.errors import BUSY, Refused
from longtable_client.links import Link
from longtable_client.protocol import View

_RETRY_SECONDS = (0.1, 0.3, 1, 2, 4)
_COPY_SECONDS = 300
_HINT_SECONDS = 35


@dataclass(frozen=True, slots=True)
class Seat:
    code: str
    number: int
    """As first given. It can change in the lobby, so trust the view's `you.seat`."""
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Claim:
    """A request for a seat in a game under way. Its token works once the table has agreed."""

    code: str
    request: int
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Profile:
    """A person, on one device."""

    id: str
    token: str = field(repr=False)
    recovery: str = field(repr=False)
    """The phrase that adds a further device."""


@dataclass(frozen=True, slots=True)
class Hint:
    action: dict[str, Any]
    """Ready for `Connection.act`."""
    text: str


class Server:
    """Use as `async with Server("http://127.0.0.1:8000") as server`.

    What is refused as `rate_limited` or `overloaded` is tried again for `patience` seconds.
    A private server needs its `password` for making tables.
    """

    def __init__(
        self, url: str, *, patience: float = PATIENCE_SECONDS, password: str | None = None
    ) -> None:
        self.url = url.rstrip("/")
        self._patience = patience
        headers = {"x-longtable-password": quote(password)} if password else {}
        self._http = httpx.AsyncClient(base_url=self.url, headers=headers, timeout=15)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def games(self) -> list[dict[str, Any]]:
        return list((await self._request("GET", "/api/games"))["games"])

    async def pack(self, hash: str) -> dict[str, Any]:
        return await self._request("GET", f"/api/packs/{quote(hash, safe='')}")

    async def table_pack(self, code: str) -> dict[str, Any]:
        """The pack in play, which the lobby may have changed."""
        return await self._request("GET", f"{_table_path(code)}/pack")

    async def choose_pack(
        self, code: str, token: str, name: str | None = None, paste: str = "", alone: bool = False
    ) -> dict[str, Any]:
        body = _given({"name": name, "paste": paste, "alone": alone})
        return await self._request("PUT", f"{_table_path(code)}/pack", json=body, token=token)

    async def create_table(
        self, game: str, options: Mapping[str, Any] | None = None, *, seed: str | None = None
    ) -> str:
        """Returns the table's code."""
        body = {"game": game, "options": options, "seed": seed}
        return str((await self._request("POST", "/api/tables", json=_given(body)))["code"])

    async def sit(
        self,
        code: str,
        name: str,
        *,
        colour: str | None = None,
        key: str | None = None,
        profile: str | None = None,
    ) -> Seat:
        """Take a seat. The same secret `key`, or the same `profile` token, gives the same one."""
        body = {
            "name": name,
            "colour": colour,
            "nonce": secrets.token_hex(16),
            "key": key or secrets.token_hex(16),
            "profile": profile,
        }
        taken = await self._request("POST", f"{_table_path(code)}/seats", json=_given(body))
        return Seat(code, taken["seat"], taken["token"])

    async def create_profile(self, name: str) -> Profile:
        made = await self._request("POST", "/api/profiles", json={"name": name})
        return Profile(made["id"], made["token"], made["recovery"])

    async def recover_profile(self, recovery: str) -> Profile:
        found = await self._request("POST", "/api/profiles/recover", json={"recovery": recovery})
        return Profile(found["id"], found["token"], recovery)

    async def my_tables(self, profile: str, search: str = "") -> AsyncIterator[dict[str, Any]]:
        """Every table of the profile with this token, first those that wait for it."""
        route = f"/api/me/tables?q={quote(search, safe='')}"
        while route:
            page = await self._request("GET", route, profile)
            for table in page["tables"]:
                yield table
            route = page["next"]

    async def my_seat(self, code: str, profile: str) -> Seat:
        """The seat of the profile with this token, with nobody's consent."""
        found = await self._request("POST", f"/api/me/tables/{quote(code, safe='')}/seat", profile)
        return Seat(code, found["seat"], found["token"])

    async def claim(
        self,
        code: str,
        seat: int,
        name: str | None = None,
        *,
        key: str | None = None,
        by: str | None = None,
    ) -> Claim:
        """Ask the table for a seat after the deal. `granted` waits for the answer.

        A player who asks gives their own token as `by`.
        """
        body = {"seat": seat, "name": name, "key": key or secrets.token_hex(16)}
        asked = await self._request("POST", f"{_table_path(code)}/claims", by, json=_given(body))
        return Claim(code, asked["request"], asked["token"])

    async def withdraw(self, claim: Claim) -> None:
        await self._request("DELETE", f"{_table_path(claim.code)}/claims", claim.token)

    async def take_back(self, code: str, token: str) -> None:
        """Take back a seat that passed on without this token's agreement."""
        await self._request("POST", f"{_table_path(code)}/lost-seat", token)

    async def granted(self, claim: Claim) -> Seat:
        """The seat, once the table agrees. Raises `Refused` with the code `declined` if not."""

        def settled(view: View) -> bool:
            return all(request["id"] != claim.request for request in view["table"]["requests"])

        # A server that is a little behind has not heard of the request, and would seem to say no.
        seq, _ = await self.view(claim.code)
        async with self.connect(claim.code) as watcher:
            await watcher.until(lambda view: watcher.seq >= seq and settled(view))
        try:
            _, view = await self.view(claim.code, claim.token)
        except Refused as refused:
            if refused.code not in ("bad_token", "seat_passed"):
                raise
            raise Refused("declined", "The table did not agree to that claim.") from None
        assert view["you"] is not None
        return Seat(claim.code, view["you"]["seat"], claim.token)

    async def rematch(self, code: str, token: str, game: str | None = None) -> str:
        """The code of the next table, where everyone is seated and the same tokens work."""
        path, body = f"{_table_path(code)}/rematch", _given({"game": game})
        return str((await self._request("POST", path, token, json=body))["code"])

    async def view(
        self, code: str, token: str | None = None, *, at: int | None = None, seat: int | None = None
    ) -> tuple[int, View]:
        """A `seq`, and the view at it."""
        query = _given({"at": at, "seat": seat})
        found = await self._request("GET", f"{_table_path(code)}/view", token, params=query)
        return found["seq"], found["view"]

    async def hint(self, code: str, token: str) -> Hint:
        """A good move for the token's seat. It is not played."""
        path = f"{_table_path(code)}/hint"
        found = await self._request("GET", path, token, timeout=_HINT_SECONDS)
        return Hint(found["action"], found["text"])

    async def watch_id(self, code: str) -> str:
        """Stands in for `code` in `connect` and `view`, which then never give the code away."""
        return str((await self._request("GET", f"{_table_path(code)}/watch-link"))["id"])

    async def export(self, code: str) -> bytes:
        """A finished game's log."""
        return (await self._send("GET", f"{_table_path(code)}/log")).content

    async def import_game(self, export: bytes) -> tuple[str, str]:
        """The new table's code, and a token that can delete it."""
        made = await self._request("POST", "/api/imports", content=export, timeout=_COPY_SECONDS)
        return made["code"], made["token"]

    async def fork(self, code: str, at: int, token: str | None = None) -> str:
        """The code of a new table, with open seats, at record `at` of a finished game.

        The `token` of a seat in that game stands in for a private server's password.
        """
        path = f"{_table_path(code)}/forks"
        return str(
            (await self._request("POST", path, token, json={"at": at}, timeout=_COPY_SECONDS))[
                "code"
            ]
        )

    async def delete(self, code: str, token: str) -> None:
        await self._request("DELETE", _table_path(code), token)

    def connect(
        self,
        code: str,
        token: str | None = None,
        *,
        on_frame: Callable[[str], None] | None = None,
        presence: bool = False,
        talk: bool = False,
    ) -> Connection:
        """A connection to enter with `async with`: as a seat, or with no token as a spectator."""
        url = f"ws{self.url.removeprefix('http')}/ws/{quote(code, safe='')}"
        return Connection(
            url, token, on_frame=on_frame, presence=presence, talk=talk, patience=self._patience
        )

    async def _request(
        self, method: str, path: str, token: str | None = None, **details: Any
    ) -> dict[str, Any]:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return dict((await self._send(method, path, headers=headers, **details)).json())

    async def _send(self, method: str, path: str, **details: Any) -> httpx.Response:
        """Retries while the server is away or busy. At worst that leaves an unused table behind."""
        pauses = iter(_RETRY_SECONDS)
        give_up = time.monotonic() + self._patience
        while True:
            try:
                response = await self._http.request(method, path, **details)
            except httpx.TransportError:
                if (pause := next(pauses, None)) is None:
                    raise
            else:
                refused = _refusal_in(response)
                if refused and refused.code in BUSY:
                    asked = response.headers.get("retry-after", "")
                    pause = max(int(asked) if asked.isdecimal() else 0, 1)
                    if time.monotonic() + pause > give_up:
                        raise refused
                elif refused and refused.code == "store_full":
                    raise refused
                elif not response.is_server_error or (pause := next(pauses, None)) is None:
                    if refused:
                        raise refused
                    return response.raise_for_status()
            await asyncio.sleep(pause)


@asynccontextmanager
async def join(
    link: str, name: str | None = None, *, presence: bool = False, talk: bool = False
) -> AsyncIterator[Connection]:
    """Sit down at the table that `link` leads to, or with no `name` watch it.

    A link that carries a seat, as “Open on another device” makes, takes that seat.
    """
    found = Link.parse(link)
    async with Server(found.server) as server:
        token = found.token
        if token is None and name is not None:
            token = (await server.sit(found.code, name)).token
        async with server.connect(found.code, token, presence=presence, talk=talk) as table:
            yield table


def _refusal_in(response: httpx.Response) -> Refused | None:
    if response.is_error and response.headers.get("content-type") == "application/json":
        error = response.json()["error"]
        return Refused(error["code"], error["message"])
    return None


def _table_path(code: str) -> str:
    return f"/api/tables/{quote(code, safe='')}"


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
