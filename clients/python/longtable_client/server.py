"""A Longtable server's HTTP routes."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import quote

import httpx

from longtable_client.connection import Connection
from longtable_client.errors import Refused
from longtable_client.protocol import View

_RETRY_SECONDS = (0.1, 0.3, 1, 2, 4)
_COPY_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Seat:
    code: str
    number: int
    """As first given. It can change in the lobby, so trust the view's `you.seat`."""
    token: str = field(repr=False)


class Server:
    """Use as `async with Server("http://127.0.0.1:8000") as server`."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self._http = httpx.AsyncClient(base_url=self.url, timeout=15)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def games(self) -> list[dict[str, Any]]:
        return list((await self._request("GET", "/api/games"))["games"])

    async def pack(self, hash: str) -> dict[str, Any]:
        return await self._request("GET", f"/api/packs/{quote(hash, safe='')}")

    async def create_table(
        self, game: str, options: Mapping[str, Any] | None = None, *, seed: str | None = None
    ) -> str:
        """Returns the table's code."""
        body = {"game": game, "options": options, "seed": seed}
        return str((await self._request("POST", "/api/tables", json=_given(body)))["code"])

    async def sit(
        self, code: str, name: str, *, colour: str | None = None, key: str | None = None
    ) -> Seat:
        """Take a seat. Sitting again with the same secret `key` gives the same one."""
        body = {
            "name": name,
            "colour": colour,
            "nonce": secrets.token_hex(16),
            "key": key or secrets.token_hex(16),
        }
        taken = await self._request("POST", f"{_table_path(code)}/seats", json=_given(body))
        return Seat(code, taken["seat"], taken["token"])

    async def view(
        self, code: str, token: str | None = None, *, at: int | None = None, seat: int | None = None
    ) -> tuple[int, View]:
        """A `seq`, and the view at it."""
        query = _given({"at": at, "seat": seat})
        found = await self._request("GET", f"{_table_path(code)}/view", token, params=query)
        return found["seq"], found["view"]

    async def export(self, code: str) -> bytes:
        """A finished game's log."""
        return (await self._send("GET", f"{_table_path(code)}/log")).content

    async def import_game(self, export: bytes) -> tuple[str, str]:
        """The new table's code, and a token that can delete it."""
        made = await self._request("POST", "/api/imports", content=export, timeout=_COPY_SECONDS)
        return made["code"], made["token"]

    async def fork(self, code: str, at: int) -> str:
        """The code of a new table, with open seats, at record `at` of a finished game."""
        path = f"{_table_path(code)}/forks"
        return str(
            (await self._request("POST", path, json={"at": at}, timeout=_COPY_SECONDS))["code"]
        )

    async def delete(self, code: str, token: str) -> None:
        await self._request("DELETE", _table_path(code), token)

    def connect(
        self, code: str, token: str | None = None, *, on_frame: Callable[[str], None] | None = None
    ) -> Connection:
        """A connection to enter with `async with`: as a seat, or with no token as a spectator."""
        url = f"ws{self.url.removeprefix('http')}/ws/{quote(code, safe='')}"
        return Connection(url, token, on_frame=on_frame)

    async def _request(
        self, method: str, path: str, token: str | None = None, **details: Any
    ) -> dict[str, Any]:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return dict((await self._send(method, path, headers=headers, **details)).json())

    async def _send(self, method: str, path: str, **details: Any) -> httpx.Response:
        """Retries while the server is away. At worst that leaves an unused table behind."""
        for pause in (*_RETRY_SECONDS, None):
            try:
                response = await self._http.request(method, path, **details)
                if pause is None or not response.is_server_error:
                    break
            except httpx.TransportError:
                if pause is None:
                    raise
            await asyncio.sleep(pause or 0)
        if response.is_error and response.headers.get("content-type") == "application/json":
            error = response.json()["error"]
            raise Refused(error["code"], error["message"])
        return response.raise_for_status()


def _table_path(code: str) -> str:
    return f"/api/tables/{quote(code, safe='')}"


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
