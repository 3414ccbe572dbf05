"""A club whose members use the routes as a program would."""

from dataclasses import dataclass

from tests.people.person import Person
from tests.support import live
from tests.support.edge import Edge


@dataclass
class Club:
    site: Edge
    id: str
    people: list

    @classmethod
    async def of(cls, site, *names):
        people = [await Person.new(site, name) for name in names]
        club = cls(
            site, (await people[0].do("POST", "/api/clubs", {"name": "Burrow"}))["id"], people
        )
        for person in people[1:]:
            await club.admit(person)
        return club

    def route(self, rest=""):
        return f"/api/clubs/{self.id}{rest}"

    async def get(self, rest="", by=None):
        return await (by or self.people[0]).do("GET", self.route(rest))

    async def invitation(self, by=None):
        answer = await (by or self.people[0]).do("POST", self.route("/invitation"))
        return {"invitation": answer["invitation"]}

    async def admit(self, person):
        await person.do("POST", "/api/clubs/join", await self.invitation())

    async def member(self, person):
        return self.route(f"/members/{(await self.get(by=person))['you']}")

    async def lobby(self, *people, **wishes):
        asked = {"game": "decree", **wishes}
        code = (await self.people[0].do("POST", self.route("/tables"), asked))["code"]
        for person in people:
            await person.sit(code)
        return await self.site.app.registry.table(code)

    async def play(self, scores, *people, **wishes):
        table = await self.lobby(*people, **wishes)
        await send(table, 0, "table.start")
        await send(table, 0, "declare", scores=scores)
        return table

    async def standings(self, query=""):
        """(name, games, wins) in order, for the most played game."""
        games = (await self.get(f"/standings{query}"))["games"]
        return [(p["name"], p["games"], p["wins"]) for game in games[:1] for p in game["players"]]


async def send(table, seat, type, **fields):
    """Returns once the club has taken the move in."""
    refusal = await live.act(table, seat, {"type": type, **fields})
    assert refusal is None, refusal.message
    await table.project()
