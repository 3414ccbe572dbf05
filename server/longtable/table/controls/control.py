"""What a table control is. One description gives its offer, its refusals and its effect."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from longtable.engine import Fields, Move, Refusal, one
from longtable.engine.steps import News
from longtable.table.state import Change, Player, Rules, Status, Table

IN_LOBBY: tuple[Status, ...] = ("lobby",)
IN_PLAY: tuple[Status, ...] = ("playing",)
UNTIL_THE_END: tuple[Status, ...] = ("lobby", "playing")
ALWAYS: tuple[Status, ...] = ("lobby", "playing", "finished")


@dataclass(frozen=True, slots=True)
class Actor:
    """The seat that is using a control, or is being offered it."""

    rules: Rules
    table: Table
    seat: int

    @property
    def me(self) -> Player:
        return self.table.players[self.seat]

    @property
    def is_host(self) -> bool:
        return self.me.id == self.table.host

    @property
    def other_people(self) -> list[Player]:
        return [player for player in self.table.people if player is not self.me]


Choices = Fields | Refusal
"""The fields to fill in, or why the control cannot be used now."""


@dataclass(frozen=True, slots=True)
class Control:
    type: str
    label: str | Callable[[Actor], str]
    when: tuple[Status, ...]
    use: Callable[[Actor, Move], Change]
    choices: Callable[[Actor], Choices] = lambda _: {}
    host_only: bool = False


def not_now(why: str) -> Refusal:
    return Refusal("not_offered", why)


def unless(obstacle: object, why: str) -> Choices:
    """No fields, or a refusal if there is an `obstacle`."""
    return not_now(why) if obstacle else {}


def one_player(among: Iterable[Player], why_none: str) -> Choices:
    """A choice of player number. A seat number could mean someone else on a double tap."""
    ids = [player.id for player in among]
    return {"player": one(ids)} if ids else not_now(why_none)


def about(player: Player, type: str, text: str) -> News:
    return News(type, text, {"player": player.id})
