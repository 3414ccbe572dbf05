"""Where clubs are stored, and which of them each profile is in."""

import asyncio
import re
import secrets
from collections.abc import Callable

from pydantic import TypeAdapter

from longtable.clock import now_ms
from longtable.clubs.club import ID, Club, Member, club_name, unknown_club
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.store import Document, Store, Write
from longtable.store.documents import scan, update

MOST_CLUBS = 20
"""For one profile."""

_KEY = "club"
_DELETED = Document(_KEY, b"")
"""It stays, so that restoring an older backup does not bring the club back."""
_CLUB = TypeAdapter(Club)


class Directory:
    def __init__(self, store: Store) -> None:
        self._documents = store.documents

    async def get(self, id: str) -> Club | None:
        if not re.fullmatch(ID, id):
            return None
        return _decoded(await self._documents.get(_collection(id), _KEY))

    async def create(self, profile: str, name: str) -> Club:
        club = Club(secrets.token_hex(8), club_name(name), [Member(profile, organiser=True)])
        await self.index(profile, club.id)
        await self._documents.write(_collection(club.id), [Write(_KEY, None, _encoded(club))])
        return club

    async def change(self, id: str, change: Callable[[Club], object]) -> Club:
        """`change` may be called again, or raise. A club that it leaves empty is deleted."""
        changed: list[Club] = []

        def apply(held: Document | None) -> Document:
            if (club := _decoded(held)) is None:
                raise unknown_club()
            change(club)
            changed.append(club)
            return _encoded(club) if club.members else _DELETED

        await update(self._documents, _collection(id), _KEY, apply)
        return changed[-1]

    async def clubs_of(self, profile: str) -> list[Club]:
        """The latest that was joined first."""
        ids = [each.key async for page in scan(self._documents, _index(profile)) for each in page]
        clubs = await asyncio.gather(*map(self.get, ids))
        return [club for club in clubs if club and club.member(profile)]

    async def index(self, profile: str, id: str) -> None:
        """Call before the profile joins. The club's list decides, so a spare entry is harmless."""
        if sum(club.id != id for club in await self.clubs_of(profile)) >= MOST_CLUBS:
            raise Refusal(
                "too_many_clubs", say("You can be in up to {most} clubs.", most=MOST_CLUBS)
            )
        entry = Document(id, b"", now_ms())
        await update(self._documents, _index(profile), id, lambda held: held or entry)

    async def unindex(self, profile: str, id: str) -> None:
        await update(self._documents, _index(profile), id, lambda _: None)


def _collection(id: str) -> str:
    return f"club/{id}"


def _index(profile: str) -> str:
    return f"profile/{profile}/clubs"


def _encoded(club: Club) -> Document:
    return Document(_KEY, _CLUB.dump_json(club))


def _decoded(held: Document | None) -> Club | None:
    return _CLUB.validate_json(held.body) if held and held.body else None
