"""The routes for a profile and its devices."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, NotRequired

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.people.profiles import LINK_MS, MOST_DEVICES, Person, Profile
from longtable.web import identity
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.identity import required_person
from longtable.web.models import Input, OkReply, Secret
from longtable.web.replies import reply
from longtable.web.requests import read_json
from longtable.web.routes.links import public_link, qr_of
from longtable.web.routes.routing import Routes, registry_of
from longtable.web.site.users import site_user


class NewDevice(Input):
    device: str = ""
    """What to call this device in the profile's list of them."""


class NewProfile(NewDevice):
    name: str


class Recovery(NewDevice):
    recovery: Annotated[str, Field(max_length=1000)]


class DeviceLink(NewDevice):
    link: Secret


class Renaming(Input):
    name: str


class SignedInReply(TypedDict):
    id: str
    name: str
    token: str


class NewProfileReply(SignedInReply):
    recovery: str


class ProfileName(TypedDict):
    id: str
    name: str
    site: NotRequired[bool]
    """True for the user who is signed in to the site that mounts this server."""


class ProfilesReply(TypedDict):
    profiles: list[ProfileName]


class DeviceInfo(TypedDict):
    id: str
    label: str
    added: int
    seen: int
    current: bool


class ProfileReply(ProfileName):
    devices: list[DeviceInfo]


class DeviceLinkReply(TypedDict):
    link: str
    url: str
    qr: str
    """The URL as a QR code, in a data URL."""
    seconds: int


class RecoveryReply(TypedDict):
    recovery: str


routes = Routes()


@routes.add("POST", "/api/profiles", NewProfileReply, takes=NewProfile)
async def create_profile(request: Request) -> Response:
    """Make a profile, with its first device."""
    asked, context = await read_json(request, NewProfile), context_of(request)
    _require_room_for_a_cookie(request)
    context.admission.profiles.take(client_address(request))
    await registry_of(request).quota.require()
    person, phrase = await context.people.profiles.create(asked.name, asked.device)
    return _signed_in(request, person, recovery=phrase)


@routes.add("POST", "/api/profiles/recover", SignedInReply, takes=Recovery)
async def recover_profile(request: Request) -> Response:
    """Add a device with the recovery phrase."""
    asked, profiles = await read_json(request, Recovery), context_of(request).people.profiles
    return await _admit(request, lambda: profiles.recover(asked.recovery, asked.device))


@routes.add("POST", "/api/profiles/join", SignedInReply, takes=DeviceLink)
async def join_profile(request: Request) -> Response:
    """Add a device with a link from another."""
    asked, profiles = await read_json(request, DeviceLink), context_of(request).people.profiles
    return await _admit(request, lambda: profiles.join(asked.link, asked.device))


@routes.add("GET", "/api/profiles", ProfilesReply)
async def own_profiles(request: Request) -> Response:
    """The profiles that this browser's cookies hold. It renews those cookies."""
    profiles, held = context_of(request).people.profiles, list[Person]()
    renewed: dict[str, str | None] = {}
    for id, token in list(identity.cookies_of(request).items())[: 2 * identity.MOST_COOKIES]:
        # Servers on other ports of one host share cookies, so an unknown one is left alone.
        if token.startswith(f"{id}.") and await profiles.is_known(token):
            renewed[id] = None
            with suppress(Refusal):
                held.append(await profiles.sign_in(token))
    found = list[ProfileName]()
    for person in await _following_the_site(request, held):
        await profiles.note_use(person)
        renewed[person.profile.id] = person.token
        found.append({"id": person.profile.id, "name": person.profile.name})
        if person.profile.user is not None:
            found[-1]["site"] = True
    response = reply(ProfilesReply(profiles=found))
    for id, kept in renewed.items():
        identity.set_cookie(request, response, id, kept)
    return response


@routes.add("GET", "/api/me", ProfileReply, token="profile")
async def profile(request: Request) -> Response:
    """A profile and its devices."""
    person = await required_person(request)
    return _described(person.profile, person)


@routes.add("PUT", "/api/me", ProfileReply, takes=Renaming, token="profile")
async def rename_profile(request: Request) -> Response:
    """Rename a profile. Its seats keep the names that they were taken under."""
    asked, person = await read_json(request, Renaming), await _in_charge(request)
    return _described(await context_of(request).people.profiles.rename(person, asked.name), person)


@routes.add("DELETE", "/api/me", OkReply, token="profile")
async def delete_profile(request: Request) -> Response:
    """Delete a profile and its list of tables, and sign out all its devices."""
    person, response = await _in_charge(request), reply(OkReply(ok=True))
    await context_of(request).people.delete(person)
    identity.set_cookie(request, response, person.profile.id, None)
    return response


@routes.add("POST", "/api/me/link", DeviceLinkReply, token="profile")
async def new_device_link(request: Request) -> Response:
    """A link that adds one device."""
    link = await context_of(request).people.profiles.new_link(await _in_charge(request))
    # A browser never sends the fragment, so the link reaches no server's or proxy's log.
    url = public_link(request, f"/profile#link={link}")
    return reply(DeviceLinkReply(link=link, url=url, qr=qr_of(url), seconds=LINK_MS // 1000))


@routes.add("POST", "/api/me/recovery", RecoveryReply, token="profile")
async def new_recovery_phrase(request: Request) -> Response:
    """A new recovery phrase, in place of the old one."""
    phrase = await context_of(request).people.profiles.new_phrase(await _in_charge(request))
    return reply(RecoveryReply(recovery=phrase))


@routes.add("DELETE", "/api/me/devices/{device}", ProfileReply, token="profile")
async def sign_out(request: Request) -> Response:
    """Sign a device out. Its token, its seats' tokens and its alerts stop at once."""
    person, device = await _in_charge(request), request.path_params["device"]
    response = _described(await context_of(request).people.sign_out(person, device), person)
    if device == person.device:
        identity.set_cookie(request, response, person.profile.id, None)
    return response


async def _following_the_site(request: Request, held: list[Person]) -> list[Person]:
    """A browser's people, once the site's user is signed in here and its last one signed out."""
    people = context_of(request).people
    guests = [person for person in held if person.profile.user is None]
    users = {person.profile.user: person for person in held if person.profile.user is not None}
    try:
        user = await site_user(request) if identity.is_own_page(request) else None
    except Refusal:
        if users:
            raise
        return guests
    same = users.pop(user.id, None) if user else None
    for gone in users.values():
        with suppress(Refusal):  # Another tab may have been first.
            await people.sign_out(gone, gone.device)
    if user is None:
        return guests
    token = same.token if same else None
    return [await people.profiles.sign_in_user(user.id, user.name, token), *guests]


async def _in_charge(request: Request) -> Person:
    """A link or a phrase would be a way into a user's seats that their site could not close."""
    person = await required_person(request)
    if person.profile.user is not None:
        raise Refusal("site_profile", say("This profile follows your account on this site."))
    return person


async def _admit(request: Request, admit: Callable[[], Awaitable[Person]]) -> Response:
    """A guess is paid for first, so that many sent together cannot pass the limit."""
    guesses, address = context_of(request).admission.wrong_secrets, client_address(request)
    _require_room_for_a_cookie(request)
    guesses.take(address)
    person = await admit()
    guesses.charge(address, -1)
    if len(person.profile.devices) == MOST_DEVICES:  # It may have taken another's place.
        await context_of(request).people.close_sockets(person.profile.id)
    return _signed_in(request, person)


def _require_room_for_a_cookie(request: Request) -> None:
    if len(identity.cookies_of(request)) >= identity.MOST_COOKIES:
        raise Refusal(
            "too_many_profiles", say("This device has too many profiles. Sign one out first.")
        )


def _signed_in(request: Request, person: Person, **more: str) -> Response:
    id, name = person.profile.id, person.profile.name
    response = reply({**SignedInReply(id=id, name=name, token=person.token), **more})
    identity.set_cookie(request, response, id, person.token)
    return response


def _described(profile: Profile, asker: Person) -> Response:
    devices = [
        DeviceInfo(id=d.id, label=d.label, added=d.added, seen=d.seen, current=d.id == asker.device)
        for d in profile.devices
    ]
    return reply(ProfileReply(id=profile.id, name=profile.name, devices=devices))
