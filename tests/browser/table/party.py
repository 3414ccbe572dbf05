"""People at one table, each of whom may pick up a phone or act straight over a socket."""

from dataclasses import dataclass
from random import Random

from longtable_client import random_action

MYTH = "newborn-world"
NAMES = ("Otter", "Heron", "Moth")


@dataclass
class Party:
    api: object
    new_phone: object
    code: str
    tokens: dict

    async def phone(self, *names, **options):
        """A device that has opened the link of each of these seats."""
        phone = await self.new_phone(names[0], **options)
        for name in names:
            await phone.page.goto(f"/t/{self.code}#seat={self.tokens[name]}")
            await phone.page.wait_for_function(
                "(token) => JSON.stringify(localStorage).includes(token)", arg=self.tokens[name]
            )
        return phone

    async def spectator(self, page="", name="Stoat", **options):
        phone = await self.new_phone(name, **options)
        await phone.page.goto(f"/t/{self.code}{page}")
        return phone

    def connect(self, name):
        return self.api.connect(self.code, self.tokens[name])

    async def use(self, name, control, **values):
        async with self.connect(name) as seat:
            return await seat.act({"type": f"table.{control}", **values})

    async def move(self, name, kind=None, **values):
        """Make any move, or any of one kind."""
        async with self.connect(name) as seat:
            await seat.until(lambda view: view["you"]["offers"])
            offers = [offer for offer in seat.offers if kind in (None, offer["type"])]
            return await seat.act(random_action(offers, Random(1)) | values)

    async def view(self, name=None):
        return (await self.api.view(self.code, self.tokens.get(name)))[1]

    async def table(self):
        return (await self.view())["table"]


def notice(phone):
    return phone.page.get_by_role("region", name="The table", exact=True)


def seat_row(phone, name):
    """In the sheet on top, if there is one."""
    rows = phone.page.locator(".seat-list > li").filter(
        has=phone.page.get_by_text(name, exact=True)
    )
    return rows.last


def hand(phone):
    return phone.page.locator(".nw-hand b")


async def words_of(party, name):
    view = await party.view(name)
    pack = await party.api.pack(view["table"]["packs"][0])
    words = {word["id"]: word["text"] for word in pack["words"]}
    return [words[card] for card in view["you"]["game"]["hand"] if card in words]
