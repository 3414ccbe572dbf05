"""The routes for a club's members, invitations and webhook."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.catalogue.languages.folders import ENGLISH
from longtable.clock import now_ms
from longtable.clubs.club import Club, Webhook, WebhookState, club_name, player_id
from longtable.clubs.service import is_unattended
from longtable.engine import Refusal
from longtable.people.profiles import Person
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.identity import required_person
from longtable.web.language import reply_language
from longtable.web.limits import LONGEST_ENDPOINT
from longtable.web.models import Input, OkReply, Secret
from longtable.web.replies import reply
from longtable.web.requests import read_json
from longtable.web.routes.links import public_link, qr_of
from longtable.web.routes.routing import Routes, registry_of


class ClubName(Input):
    name: str


class Invitation(Input):
    invitation: Secret


class Role(Input):
    organiser: bool


class NewWebhook(Input):
    url: Annotated[str, Field(max_length=LONGEST_ENDPOINT)] | None = None
    """Left out, the address stays as it is."""
    turns: bool = True
    """Whether turns are posted, as well as results."""


class MemberInfo(TypedDict):
    id: str
    name: str
    organiser: bool


class WebhookInfo(TypedDict):
    turns: bool
    state: WebhookState
    """After the latest post. Nothing more is sent to one that is “gone”."""


class ClubReply(TypedDict):
    id: str
    name: str
    you: str
    members: list[MemberInfo]
    unattended: bool
    """Whether the organisers have been away so long that any member can become one."""
    webhook: WebhookInfo | None
    webhook_hosts: list[str]


class InvitationReply(TypedDict):
    invitation: str
    url: str
    qr: str
    """The URL as a QR code, in a data URL."""


class InvitedReply(TypedDict):
    id: str
    name: str
    members: int


routes = Routes()


@routes.add("POST", "/api/clubs", ClubReply, takes=ClubName, token="profile", password=True)
async def create_club(request: Request) -> Response:
    """Make a club, with its maker as its organiser."""
    asked, person = await read_json(request, ClubName), await required_person(request)
    charge_change(request)
    await registry_of(request).quota.require()
    club = await context_of(request).clubs.directory.create(person.profile.id, asked.name)
    return await _described(request, person, club)


@routes.add("POST", "/api/clubs/preview", InvitedReply, takes=Invitation)
async def preview_club(request: Request) -> Response:
    """The club that an invitation is to."""
    club = await _invited_to(request, (await read_json(request, Invitation)).invitation)
    return reply(InvitedReply(id=club.id, name=club.name, members=len(club.members)))


@routes.add("POST", "/api/clubs/join", ClubReply, takes=Invitation, token="profile")
async def join_club(request: Request) -> Response:
    """Join a club. Joining again changes nothing."""
    asked, person = await read_json(request, Invitation), await required_person(request)
    invited = await _invited_to(request, asked.invitation)
    charge_change(request)
    club = await context_of(request).clubs.join(person.profile.id, invited, asked.invitation)
    return await _described(request, person, club)


@routes.add("GET", "/api/clubs/{club}", ClubReply, token="profile")
async def club(request: Request) -> Response:
    """A club and its members."""
    person, club = await member_of(request)
    return await _described(request, person, club)


@routes.add("PUT", "/api/clubs/{club}", ClubReply, takes=ClubName, token="profile")
async def rename_club(request: Request) -> Response:
    """Rename a club, as an organiser."""
    asked, (person, club) = await read_json(request, ClubName), await changer_of(request)

    def rename(latest: Club) -> None:
        latest.name = club_name(asked.name)

    club = await context_of(request).clubs.organise(person.profile.id, club, rename)
    return await _described(request, person, club)


@routes.add("DELETE", "/api/clubs/{club}", OkReply, token="profile")
async def delete_club(request: Request) -> Response:
    """Delete a club with its archive and standings, as an organiser. Its tables stay."""
    person, club = await member_of(request)
    await context_of(request).clubs.delete(person.profile.id, club)
    return reply(OkReply(ok=True))


@routes.add("POST", "/api/clubs/{club}/invitation", InvitationReply, token="profile")
async def club_invitation(request: Request) -> Response:
    """This device's invitation to a club. It stays the same until it is replaced."""
    person, club = await changer_of(request)
    id, directory = person.profile.id, context_of(request).clubs.directory
    club = await directory.change(club.id, lambda latest: latest.invite(id, person.token))
    invitation = club.invite(id, person.token)
    # A browser never sends the fragment, so the invitation reaches no server's or proxy's log.
    url = public_link(request, f"/c/{club.id}#join={invitation.partition('.')[2]}")
    return reply(InvitationReply(invitation=invitation, url=url, qr=qr_of(url)))


@routes.add("DELETE", "/api/clubs/{club}/invitation", OkReply, token="profile")
async def replace_invitations(request: Request) -> Response:
    """Stop every member's invitations from working, as an organiser."""
    person, club = await changer_of(request)
    await context_of(request).clubs.organise(person.profile.id, club, Club.replace_invitations)
    return reply(OkReply(ok=True))


@routes.add("PUT", "/api/clubs/{club}/members/{member}", ClubReply, takes=Role, token="profile")
async def set_role(request: Request) -> Response:
    """Choose whether a member is an organiser, as an organiser."""
    asked, (person, club) = await read_json(request, Role), await changer_of(request)
    member, clubs = request.path_params["member"], context_of(request).clubs
    club = await clubs.set_organiser(person.profile.id, club, member, asked.organiser)
    return await _described(request, person, club)


@routes.add("DELETE", "/api/clubs/{club}/members/{member}", OkReply, token="profile")
async def remove_member(request: Request) -> Response:
    """Leave a club, or as an organiser remove somebody, which replaces every invitation."""
    person, club = await member_of(request)
    await context_of(request).clubs.remove(person.profile.id, club, request.path_params["member"])
    return reply(OkReply(ok=True))


@routes.add("PUT", "/api/clubs/{club}/webhook", ClubReply, takes=NewWebhook, token="profile")
async def set_webhook(request: Request) -> Response:
    """Have turns and results posted to a Discord or Slack webhook, as an organiser."""
    asked, (person, club) = await read_json(request, NewWebhook), await changer_of(request)
    clubs, site = context_of(request).clubs, public_link(request, "")
    language = reply_language.get()

    def change(latest: Club) -> None:
        if asked.url is None and latest.webhook:
            latest.webhook.turns = asked.turns
        else:
            url = clubs.posts.checked(asked.url or "")
            latest.webhook = Webhook(
                url, site, now_ms(), asked.turns, language.tag if language else ENGLISH
            )

    club = await clubs.organise(person.profile.id, club, change)
    if asked.url:
        await clubs.posts.greet(club)
    return await _described(request, person, club)


@routes.add("DELETE", "/api/clubs/{club}/webhook", ClubReply, token="profile")
async def remove_webhook(request: Request) -> Response:
    """Stop posting, and forget the webhook's address, as an organiser."""
    person, club = await member_of(request)

    def forget(latest: Club) -> None:
        latest.webhook = None

    club = await context_of(request).clubs.organise(person.profile.id, club, forget)
    return await _described(request, person, club)


async def member_of(request: Request) -> tuple[Person, Club]:
    """Who is asking, and the club in the request's path, of which they must be a member."""
    person, context = await required_person(request), context_of(request)
    club = await context.clubs.club_of(person.profile.id, request.path_params["club"])
    # An organiser who uses only a program must not seem to have gone away.
    await context.people.profiles.note_use(person)
    return person, club


async def changer_of(request: Request) -> tuple[Person, Club]:
    found = await member_of(request)
    charge_change(request)
    return found


def charge_change(request: Request) -> None:
    context_of(request).admission.club_changes.take(client_address(request))


async def _invited_to(request: Request, invitation: str) -> Club:
    """A right one is never refused: it cannot be guessed, and a whole party shares an address."""
    context = context_of(request)
    try:
        return await context.clubs.invited_to(invitation)
    except Refusal:
        context.admission.wrong_secrets.take(client_address(request))
        raise


async def _described(request: Request, person: Person, club: Club) -> Response:
    clubs, hook = context_of(request).clubs, club.webhook
    roster = await clubs.roster(club)
    members = [
        MemberInfo(id=player_id(club.id, profile.id), name=profile.name, organiser=m.organiser)
        for m, profile in roster
    ]
    return reply(
        ClubReply(
            id=club.id,
            name=club.name,
            you=player_id(club.id, person.profile.id),
            members=members,
            unattended=is_unattended(roster),
            webhook={"turns": hook.turns, "state": hook.state} if hook else None,
            webhook_hosts=[host.host for host in clubs.posts.hosts],
        )
    )
