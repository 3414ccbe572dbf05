"""A club, and the rules for changing it. It is one document, and holds invitations as hashes."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import Literal

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.table.identity import tidy_name
from longtable.tokens import hash_token, new_token

LONGEST_NAME = 40
MOST_MEMBERS = 100
ID = "[0-9a-f]{16}"

_MOST_INVITATIONS = 20
"""For each member. Each of their devices has one."""
_INVITATION = re.compile(rf"({ID})\.[\w-]{{43}}", re.ASCII)

WebhookState = Literal["untried", "working", "failing", "gone"]


@dataclass(slots=True)
class Member:
    profile: str
    organiser: bool = False
    invitations: list[str] = field(default_factory=list)
    """The hashes of those that they have given out."""


@dataclass(slots=True)
class Webhook:
    url: str = field(repr=False)
    site: str
    """This server's address, for the link in a post."""
    since: int
    turns: bool
    language: str
    """That of the organiser who set it."""
    state: WebhookState = "untried"


@dataclass(slots=True)
class Club:
    id: str
    name: str
    members: list[Member]
    """The longest-standing first."""
    salt: str = ""
    """Invitations are derived from it, so a new one gives every member a new link."""
    webhook: Webhook | None = None

    def member(self, profile: str) -> Member | None:
        return next((each for each in self.members if each.profile == profile), None)

    def require_member(self, profile: str) -> Member:
        if member := self.member(profile):
            return member
        raise unknown_club()

    def require_organiser(self, profile: str) -> None:
        if not self.require_member(profile).organiser:
            raise Refusal("not_organiser", say("Only an organiser of the club can do that."))

    def member_called(self, id: str) -> Member:
        for member in self.members:
            if player_id(self.id, member.profile) == id:
                return member
        raise Refusal("unknown_member", say("That person is not in the club."))

    def invite(self, profile: str, device_token: str) -> str:
        """A device always gets the same invitation, so it can be shown again but is not stored."""
        invitation = f"{self.id}.{new_token(f'club/{self.id}/{self.salt}', device_token)}"
        given = self.require_member(profile).invitations
        if hash_token(invitation) not in given:
            given[:] = [*given, hash_token(invitation)][-_MOST_INVITATIONS:]
        return invitation

    def require_invitation(self, invitation: str) -> None:
        hashed = hash_token(invitation)
        if not any(hashed in member.invitations for member in self.members):
            raise bad_invitation()

    def replace_invitations(self) -> None:
        self.salt = secrets.token_hex(8)
        for member in self.members:
            member.invitations.clear()

    def admit(self, profile: str, invitation: str) -> None:
        self.require_invitation(invitation)
        if self.member(profile):
            return
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal(
                "club_full", say("A club can have up to {most} members.", most=MOST_MEMBERS)
            )
        self.members.append(Member(profile))

    def part_with(self, member: Member) -> None:
        self.members.remove(member)
        if self.members and not any(each.organiser for each in self.members):
            self.members[0].organiser = True

    def set_organiser(self, member: Member, organiser: bool) -> None:
        member.organiser = organiser
        if not any(each.organiser for each in self.members):
            raise Refusal("last_organiser", say("Make somebody else an organiser first."))


def player_id(club: str, profile: str) -> str:
    """How a club knows a person, whether a member or a guest. It does not give their profile."""
    return hashlib.sha256(f"{club}/{profile}".encode()).hexdigest()[:12]


def club_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal("bad_name", say("Type a name for the club."))
    return tidy_name(typed, LONGEST_NAME)


def club_in(invitation: str) -> str:
    if match := _INVITATION.fullmatch(invitation):
        return match[1]
    raise bad_invitation()


def unknown_club() -> Refusal:
    """The same for a stranger as for a club that does not exist."""
    return Refusal("unknown_club", say("You are not in that club. Ask a member for an invitation."))


def bad_invitation() -> Refusal:
    return Refusal(
        "bad_invitation",
        say("That invitation is incomplete, or has been replaced. Ask for a new one."),
    )
