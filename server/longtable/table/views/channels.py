"""The side channels: those of fixed seats, and the secret ones that follow the game."""

from typing import Any

from longtable.engine import Game
from longtable.table.state import Rules, Table
from longtable.table.views.shapes import ChannelInfo


def side_channels(rules: Rules, table: Table) -> list[ChannelInfo]:
    channels = () if table.status == "lobby" else rules.game.channels(len(table.players))
    return [{"id": c.id, "title": c.title, "seats": tuple(c.seats)} for c in channels]


def has_secret_channels(game: Game[Any, Any]) -> bool:
    return type(game).secret_channels is not Game.secret_channels


def secret_channels(rules: Rules, table: Table, seat: int) -> list[ChannelInfo]:
    """The ones that `seat` is in.

    Lines are stored by id, and the id names the members. So whoever joins or leaves, and whatever
    is undone, a line can be read only by the seats that it was written for.
    """
    found: list[ChannelInfo] = []
    for channel in rules.game.secret_channels(table.dealt.state):
        if seat in channel.seats:
            seats = tuple(sorted(set(channel.seats)))
            id = f"{channel.id}@{'.'.join(map(str, seats))}"
            found.append({"id": id, "title": channel.title, "seats": seats})
    return found
