"""Profiles and their devices. A profile is one document, and holds secrets only as hashes."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.people import phrases
from longtable.store import Document, Store, Write
from longtable.store.documents import update
from longtable.table.identity import fitted_name, tidy_name
from longtable.tokens import hash_token

MOST_DEVICES = 20
"""A further device signs out the one that was used longest ago."""
LINK_MS = 10 * 60_000

_KEY = "profile"
_SECRET = re.compile(r"([0-9a-f]{20})\.[\w-]{22,43}", re.ASCII)
_DELETED = Document(_KEY, b"")
"""It stays, so that restoring an older backup does not bring the profile back."""


@dataclass(slots=True)
class Device:
    id: str
    token_hash: str
    label: str
    added: int
    seen: int
    """When it was last used, to within a day."""


@dataclass(slots=True)
class Profile:
    id: str
    name: str
    phrase_hash: str
    devices: list[Device] = field(default_factory=list)
    link_hash: str | None = None
    """The hash of the link that can add one device, until `link_ends`."""
    link_ends: int = 0
    user: str | None = None
    """Its owner's id in the site that mounts this server. Such a profile has no phrase or link."""

    def device_with(self, token: str) -> Device | None:
        token_hash = hash_token(token)
        return next((each for each in self.devices if each.token_hash == token_hash), None)


@dataclass(frozen=True, slots=True)
class Person:
    """Who is making a request: a profile, on one of its devices."""

    profile: Profile
    device: str
    token: str = field(repr=False)
    """The device's secret, from which its seats' tokens are derived."""

    @property
    def device_name(self) -> str:
        """Names the device among those of every profile."""
        return device_name(self.profile.id, self.device)


_PROFILE = TypeAdapter(Profile)


def device_name(profile: str, device: str) -> str:
    return f"{profile}/{device}"


def _profile_of_user(user: str) -> str:
    """It needs no index, and servers that meet a new user together make the same profile."""
    return hash_token(f"user/{user}")[:20]


def not_signed_in() -> Refusal:
    return Refusal(
        "bad_token", say("That token does not belong to a profile, or has been signed out.")
    )


class Profiles:
    def __init__(self, store: Store) -> None:
        self._documents = store.documents

    async def get(self, id: str) -> Profile | None:
        return _decoded(await self._documents.get(_collection(id), _KEY))

    async def is_known(self, token: str) -> bool:
        """Whether this server ever had the token's profile, even if it has been deleted."""
        id = _profile_in(token)
        return id is not None and await self._documents.get(_collection(id), _KEY) is not None

    async def create(self, name: str, label: str) -> tuple[Person, str]:
        """The new profile on its first device, and its recovery phrase."""
        phrase = phrases.new_phrase()
        profile = Profile(secrets.token_hex(10), tidy_name(name), phrases.hash_phrase(phrase))
        token = _add_device(profile, label)
        await self._index_phrase(profile.phrase_hash, profile.id)
        first = Write(_KEY, None, _encoded(profile))
        await self._documents.write(_collection(profile.id), [first])
        return Person(profile, profile.devices[-1].id, token), phrase

    async def sign_in_user(self, user: str, name: str, token: str | None) -> Person:
        """A site's user, on the device that `token` names or else a new one.

        The profile is made on first use, and takes the name that the site now gives.
        """
        id, own = _profile_of_user(user), ""

        def signed_in(held: Document | None) -> Document:
            nonlocal own
            profile = _decoded(held) or Profile(id, "", "", user=user)
            profile.name = fitted_name(name)
            own = token if token and profile.device_with(token) else _add_device(profile, "")
            return _encoded(profile)

        await update(self._documents, _collection(id), _KEY, signed_in)
        return await self.sign_in(own)

    async def sign_in(self, token: str) -> Person:
        id = _profile_in(token)
        profile = await self.get(id) if id else None
        if not (profile and (device := profile.device_with(token))):
            raise not_signed_in()
        return Person(profile, device.id, token)

    async def is_signed_in(self, name: str) -> bool:
        id, _, device = name.partition("/")
        profile = await self.get(id)
        return profile is not None and any(each.id == device for each in profile.devices)

    async def note_use(self, person: Person) -> None:
        def touch(profile: Profile) -> None:
            for device in profile.devices:
                if device.id == person.device and now_ms() - device.seen > DAY_MS:
                    device.seen = now_ms()

        await self._change_as(person, touch)

    async def recover(self, typed: str, label: str) -> Person:
        phrase_hash, refusal = phrases.hash_phrase(typed), phrases.wrong_phrase(typed)
        found = await self._documents.get(_phrase_index(phrase_hash), phrase_hash)
        id = found.body.decode() if found else None
        return await self._admit(id, label, lambda p: p.phrase_hash == phrase_hash, refusal)

    async def join(self, link: str, label: str) -> Person:
        """Add a device with a link, which then stops working."""

        def use_link(profile: Profile) -> bool:
            is_right = profile.link_hash == hash_token(link) and now_ms() < profile.link_ends
            profile.link_hash = None
            return is_right

        refusal = Refusal(
            "bad_link",
            say("That link has been used, or is too old. Make another on your other device."),
        )
        return await self._admit(_profile_in(link), label, use_link, refusal)

    async def new_link(self, person: Person) -> str:
        """It replaces any earlier link."""
        link = f"{person.profile.id}.{secrets.token_urlsafe(16)}"

        def keep(profile: Profile) -> None:
            profile.link_hash, profile.link_ends = hash_token(link), now_ms() + LINK_MS

        await self._change_as(person, keep)
        return link

    async def new_phrase(self, person: Person) -> str:
        """It replaces the earlier phrase."""
        phrase = phrases.new_phrase()
        phrase_hash = phrases.hash_phrase(phrase)

        def keep(profile: Profile) -> None:
            profile.phrase_hash = phrase_hash

        await self._index_phrase(phrase_hash, person.profile.id)
        await self._change_as(person, keep)
        await self._index_phrase(person.profile.phrase_hash, None)
        return phrase

    async def rename(self, person: Person, name: str) -> Profile:
        def keep(profile: Profile) -> None:
            profile.name = tidy_name(name)

        return await self._change_as(person, keep)

    async def sign_out(self, person: Person, device: str) -> Profile:
        """The link stops too, as that device may have made it."""

        def remove(profile: Profile) -> None:
            profile.devices = [each for each in profile.devices if each.id != device]
            profile.link_hash = None

        return await self._change_as(person, remove)

    async def delete(self, person: Person) -> None:
        await update(self._documents, _collection(person.profile.id), _KEY, lambda _: _DELETED)
        await self._index_phrase(person.profile.phrase_hash, None)

    async def _admit(
        self, id: str | None, label: str, may_join: Callable[[Profile], bool], refusal: Refusal
    ) -> Person:
        token = ""

        def add(profile: Profile) -> None:
            nonlocal token
            if not may_join(profile):
                raise refusal
            token = _add_device(profile, label)

        if id is None:
            raise refusal
        profile = await self._change(id, add, refusal)
        return Person(profile, profile.devices[-1].id, token)

    async def _change_as(self, person: Person, change: Callable[[Profile], None]) -> Profile:
        """The device is checked in the same write, so two cannot sign each other out."""

        def checked(profile: Profile) -> None:
            if all(device.id != person.device for device in profile.devices):
                raise not_signed_in()
            change(profile)

        return await self._change(person.profile.id, checked, not_signed_in())

    async def _change(
        self, id: str, change: Callable[[Profile], None], if_missing: Refusal
    ) -> Profile:
        def changed(held: Document | None) -> Document:
            if (profile := _decoded(held)) is None:
                raise if_missing
            change(profile)
            return _encoded(profile)

        profile = _decoded(await update(self._documents, _collection(id), _KEY, changed))
        assert profile is not None
        return profile

    async def _index_phrase(self, phrase_hash: str, id: str | None) -> None:
        """The index only finds a profile, whose own hash decides. A spare entry is harmless."""
        entry = Document(phrase_hash, id.encode()) if id else None
        await update(self._documents, _phrase_index(phrase_hash), phrase_hash, lambda _: entry)


def _add_device(profile: Profile, label: str) -> str:
    token, now = f"{profile.id}.{secrets.token_urlsafe(32)}", now_ms()
    if len(profile.devices) >= MOST_DEVICES:
        profile.devices.remove(min(profile.devices, key=lambda device: device.seen))
    label = tidy_name(label) if label else ""
    profile.devices.append(Device(secrets.token_hex(6), hash_token(token), label, now, now))
    return token


def _profile_in(secret: str) -> str | None:
    """A token or a link begins with its profile's id."""
    match = _SECRET.fullmatch(secret)
    return match[1] if match else None


def _collection(id: str) -> str:
    return f"profile/{id}"


def _phrase_index(phrase_hash: str) -> str:
    """There are sixteen, so that no one shard is needed by every new profile."""
    return f"phrases/{phrase_hash[0]}"


def _encoded(profile: Profile) -> Document:
    return Document(_KEY, _PROFILE.dump_json(profile))


def _decoded(held: Document | None) -> Profile | None:
    return _PROFILE.validate_json(held.body) if held and held.body else None
