"""What a person does with their seats: taking, adopting, returning to and giving up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import joined, say
from longtable.live import seating
from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.people import owners
from longtable.people.profiles import Person, Profile, Profiles
from longtable.people.table_lists import TableLists
from longtable.table.state import Player
from longtable.tokens import new_token

_MOST_REMATCHES_ADOPTED = 20


class People:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self.profiles = Profiles(registry.store)
        self.lists = TableLists(registry, self.profiles)
        self.before_deleting: list[Callable[[str], Awaitable[None]]] = []
        """Each is given the id of a profile that is about to be deleted."""
        registry.projections.append(self.lists)
        registry.device_checks.append(self.profiles.is_signed_in)

    async def sit(
        self, person: Person, live: LiveTable, name: str, colour: str | None, nonce: str
    ) -> tuple[Player, str]:
        """A profile has one seat at a table, so sitting again gives the same one."""
        id = person.profile.id
        held = owners.player_of(id, live.current.table, await live.notes.read())
        key = (held and held.token_hash) or owners.key_of(id)
        player = await live.sit_as(key, name, colour, nonce)
        return player, await self._grant(person, live, key)

    async def seat(
        self, person: Person, live: LiveTable, take_back: bool
    ) -> tuple[int | None, str]:
        """This person's seat, and a token for it on this device.

        Without `take_back`, a seat that was lost gives None, and a token that can ask why.
        """
        id, table, notes = person.profile.id, (await live.refresh()).table, await live.notes.read()
        if (player := owners.player_of(id, table, notes)) and player.token_hash:
            return table.seat_of(player.id), await self._grant(person, live, player.token_hash)
        loss = owners.loss_of(id, table, notes)
        if not (loss and loss.token_hash):
            raise Refusal("not_your_seat", say("You have no seat at this table."))
        if not take_back:
            return None, await self._grant(person, live, loss.token_hash)
        if not (loss.can_return and table.status == "playing"):
            raise Refusal(
                "not_your_seat", joined([say("This seat is no longer yours."), loss.text])
            )
        await seating.take_back(live, loss.token_hash)
        token = await self._grant(person, live, loss.token_hash)
        return live.current.table.seat_of(loss.player), token

    async def adopt(self, person: Person, live: LiveTable, token: str) -> None:
        """Make a token's seat this person's, here and at the rematches that it has gone on to."""
        await self._adopt(person, live, token)
        with suppress(Refusal):
            for _ in range(_MOST_REMATCHES_ADOPTED):
                if not (rematch := live.current.table.rematch):
                    break
                live = await self._registry.table(rematch)
                await self._adopt(person, live, token)

    async def sign_out(self, person: Person, device: str) -> Profile:
        profile = await self.profiles.sign_out(person, device)
        await self.close_sockets(profile.id)
        return profile

    async def delete(self, person: Person) -> None:
        """The games stay, as they are other people's too, but nothing opens these seats again."""
        for prepare in self.before_deleting:
            await prepare(person.profile.id)
        await self.profiles.delete(person)
        await self.close_sockets(person.profile.id)
        await self.lists.forget(person.profile.id)

    async def close_sockets(self, profile: str) -> None:
        """Close those of devices that are signed out. A new note makes every server check."""
        codes = await self.lists.recent_codes(profile)
        blobs, now = self._registry.store.blobs, str(now_ms()).encode()
        for code in codes:
            if live := self._registry.loaded.get(code):
                live.notes_changed()
        await asyncio.gather(*(blobs.set_note(code, "signed-out", now) for code in codes))

    async def _adopt(self, person: Person, live: LiveTable, token: str) -> None:
        id, player = person.profile.id, await live.player_for(token)
        key, notes = player.token_hash or "", await live.notes.read()
        if owners.owner_of(key, notes) not in (None, id):
            raise Refusal("seat_owned", say("That seat belongs to another profile."))
        if (own := owners.player_of(id, live.current.table, notes)) and own.id != player.id:
            raise Refusal("seat_owned", say("This profile has another seat at that table."))
        if owners.owner_of(key, notes) is None:
            await live.notes.set(owners.adoption_note(key), id.encode())
        await live.grants.add(token, key, person.device_name)
        await live.project()

    async def _grant(self, person: Person, live: LiveTable, key: str) -> str:
        """A device always gets the same token for a seat, so asking again stores nothing."""
        token = new_token(f"{live.current.code}/{key}", person.token)
        await live.grants.add(token, key, person.device_name)
        await live.project()
        return token
