"""A profile on one device, using the routes as a program would."""

from dataclasses import dataclass

import pytest

from tests.support.edge import Edge

on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])


@dataclass
class Person:
    site: Edge
    id: str
    name: str
    token: str
    recovery: str = ""

    @classmethod
    async def new(cls, site, name):
        return cls(site, **(await site.http.post("/api/profiles", json={"name": name})).json())

    async def ask(self, method, route, body=None):
        headers = {"authorization": f"Bearer {self.token}"}
        return await self.site.http.request(method, route, json=body, headers=headers)

    async def do(self, method, route, body=None):
        response = await self.ask(method, route, body)
        assert response.is_success, response.text
        return response.json()

    async def other_device(self, site=None):
        site = site or self.site
        answer = await site.http.post("/api/profiles/recover", json={"recovery": self.recovery})
        return Person(site, **answer.json())

    async def sign_out(self, other):
        (device,) = (d for d in (await other.do("GET", "/api/me"))["devices"] if d["current"])
        await self.do("DELETE", f"/api/me/devices/{device['id']}")

    async def sit(self, code):
        seat = {"name": self.name, "profile": self.token}
        return (await self.do("POST", f"/api/tables/{code}/seats", seat))["token"]

    async def seat(self, code):
        return (await self.do("POST", f"/api/me/tables/{code}/seat"))["token"]

    async def tables(self, query=""):
        return (await self.do("GET", f"/api/me/tables?{query}"))["tables"]

    async def lines(self, query=""):
        return [(t["code"], t["status"], t["waits"]) for t in await self.tables(query)]


async def act(site, code, token, type, **fields):
    async with site.api.connect(code, token) as player:
        await player.act({"type": type, **fields})


async def against_a_bot(person, *controls):
    code = await person.site.api.create_table("wager", {"bot_seconds": 0})
    token = await person.sit(code)
    for control in ("add_bot", *controls):
        await act(person.site, code, token, f"table.{control}")
    return code, token
