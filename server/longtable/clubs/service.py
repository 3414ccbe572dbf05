"""What people do with a club, and the projection that keeps its archive in step with its tables."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from longtable.clock import DAY_MS, now_ms
from longtable.clubs.archive import SETTLED_MS, Archive
from longtable.clubs.club import Club, Member, bad_invitation, club_in, unknown_club
from longtable.clubs.directory import Directory
from longtable.clubs.entries import entry_of
from longtable.clubs.posts import CLUB_NOTE, Posts, club_at
from longtable.engine import Refusal
from longtable.history.loading import VersionedTable
from longtable.live.registry import TableRegistry
from longtable.people import owners
from longtable.people.profiles import Profile
from longtable.people.service import People
from longtable.push.services import Service
from longtable.push.webhooks.sender import Webhooks
from longtable.table.identity import free_label
from longtable.table.state import Table
from longtable.tokens import INVITED

ABSENT_MS = 90 * DAY_MS
"""When no organiser has used the server for this long, any member can become one."""

Roster = list[tuple[Member, Profile]]


class Clubs:
    def __init__(
        self, registry: TableRegistry, people: People, webhooks: Webhooks, hosts: Iterable[Service]
    ) -> None:
        self._registry = registry
        self._profiles = people.profiles
        self.directory = Directory(registry.store)
        self.archive = Archive(registry.store)
        self.posts = Posts(registry, self.directory, self.archive, webhooks, hosts)
        registry.projections.append(self)
        people.before_deleting.append(self._leave_all)

    async def close(self) -> None:
        self.archive.stop()
        await self.posts.close()

    async def club_of(self, profile: str, id: str) -> Club:
        if (club := await self.directory.get(id)) is None:
            raise unknown_club()
        club.require_member(profile)
        return club

    async def roster(self, club: Club) -> Roster:
        """Each member's profile. Of two namesakes, the later is numbered."""
        found = await asyncio.gather(*(self._profiles.get(m.profile) for m in club.members))
        roster: Roster = []
        for member, profile in zip(club.members, found, strict=True):
            if profile:
                label = free_label(profile.name, [earlier.name for _, earlier in roster])
                roster.append((member, replace(profile, name=label) if label else profile))
        return roster

    async def invited_to(self, invitation: str) -> Club:
        if (club := await self.directory.get(club_in(invitation))) is None:
            raise bad_invitation()
        club.require_invitation(invitation)
        return club

    async def join(self, profile: str, invited: Club, invitation: str) -> Club:
        invited.admit(profile, invitation)  # On a copy, so that a refusal stores nothing.
        await self.directory.index(profile, invited.id)
        return await self.directory.change(invited.id, lambda club: club.admit(profile, invitation))

    async def organise(self, profile: str, club: Club, change: Callable[[Club], object]) -> Club:
        def if_allowed(latest: Club) -> None:
            latest.require_organiser(profile)
            change(latest)

        return await self.directory.change(club.id, if_allowed)

    async def set_organiser(self, profile: str, club: Club, id: str, organiser: bool) -> Club:
        may_take_over = organiser and is_unattended(await self.roster(club))

        def change(latest: Club) -> None:
            member = latest.member_called(id)
            if not (may_take_over and member.profile == profile):
                latest.require_organiser(profile)
            latest.set_organiser(member, organiser)

        return await self.directory.change(club.id, change)

    async def remove(self, profile: str, club: Club, id: str) -> None:
        """Every invitation is replaced, as the person may have kept any of them."""

        def change(latest: Club) -> None:
            latest.part_with(latest.member_called(id))
            latest.replace_invitations()

        if (gone := club.member_called(id).profile) == profile:
            return await self._leave(profile, club)
        await self.organise(profile, club, change)
        return await self.directory.unindex(gone, club.id)

    async def delete(self, profile: str, club: Club) -> None:
        """Its tables stay, as they are their players' too."""
        await self.organise(profile, club, lambda latest: latest.members.clear())
        await self.archive.delete(club.id)
        await asyncio.gather(*(self.directory.unindex(m.profile, club.id) for m in club.members))

    async def add_table(self, club: Club, code: str) -> None:
        live = await self._registry.table(code)
        await live.notes.set(CLUB_NOTE, club.id.encode())
        await live.project()

    async def _leave(self, profile: str, club: Club) -> None:
        left = await self.directory.change(
            club.id, lambda latest: latest.part_with(latest.require_member(profile))
        )
        await self.directory.unindex(profile, club.id)
        if not left.members:
            await self.archive.delete(club.id)

    async def _leave_all(self, profile: str) -> None:
        for club in await self.directory.clubs_of(profile):
            with suppress(Refusal):
                await self._leave(profile, club)

    # These three make it a `Projection`.

    def covers(self, table: Table, notes: Mapping[str, bytes]) -> bool:
        return CLUB_NOTE in notes

    async def update(self, versioned: VersionedTable, notes: Mapping[str, bytes]) -> None:
        if (club := await self.directory.get(club_at(notes))) is None:
            return
        # Otherwise a person who was removed could fill the archive and the channel with rematches.
        belongs = INVITED not in notes or any(
            map(club.member, owners.profiles_at(versioned.table, notes))
        )
        if not (belongs or await self.archive.shows(club.id, versioned.code)):
            return
        registry = self._registry
        entry = await entry_of(registry.store, registry.catalogue, club.id, versioned, notes)
        if await self.archive.put(club.id, entry):
            await self.posts.result(club, entry["table"])
            if entry["sides"] and now_ms() < entry["table"]["at"] + SETTLED_MS:
                self.archive.count_soon(club.id)

    async def deleted(self, table: Table, notes: Mapping[str, bytes]) -> None:
        """A rated result stays, or a host could delete every game that they lost."""
        await self.archive.forget_unrated(club_at(notes), table.created.code)


def is_unattended(roster: Roster) -> bool:
    seen = (d.seen for member, profile in roster if member.organiser for d in profile.devices)
    return now_ms() - max(seen, default=0) > ABSENT_MS
