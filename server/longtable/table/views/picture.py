"""Every view of a table at one moment."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from longtable.engine.values import value
from longtable.table.controls import dispatch, undo
from longtable.table.state import Rules, Table
from longtable.table.views import builder
from longtable.table.views.builder import OwnView, SharedView, View

_MOVING = "seq at digest position reports chat past asked_at clock time_left".split()  # noqa: SIM905
"""What moves and chat change. A change to any other field has every view built afresh."""
_setting = attrgetter(*(field.name for field in fields(Table) if field.name not in _MOVING))


@value
class Views:
    rules: Rules
    table: Table
    shared: SharedView
    own: dict[int, OwnView]
    """By player."""
    reach: list[undo.Reach]
    """By seat. It is all that a move can change of a seat's controls."""

    @classmethod
    def of(cls, rules: Rules, table: Table) -> "Views":
        own = {
            player.id: builder.own_view(rules, table, seat)
            for seat, player in enumerate(table.players)
            if not player.bot
        }
        return cls(rules, table, builder.shared_view(rules, table), own, undo.reaches(table))

    def after(self, table: Table) -> "Views":
        """The same as `of`, but sharing what has not changed, so that it need not be compared."""
        rules, position = self.rules, table.position
        if (
            not position
            or self.table.status != "playing"
            or _setting(table) != _setting(self.table)
        ):
            return self.of(rules, table)
        waiting = table.waiting
        about = self.shared["table"].copy()
        about["waiting"], about["clock"] = waiting, builder.clock_info(table)
        if position is self.table.position:
            shared: SharedView = {"table": about, "game": self.shared["game"]}
            return Views(rules, table, shared, self.own, self.reach)
        game, scene, reach = rules.game, position.scene(None), undo.reaches(table)
        own: dict[int, OwnView] = {}
        for seat, player in enumerate(table.players):
            if not player.bot:
                own[player.id] = {
                    "seat": seat,
                    "game": game.seat_view(
                        position.scene(seat) if position.answers else scene, seat
                    ),
                    "offers": position.offers[seat] if seat in waiting else builder.NO_OFFERS,
                    "controls": self.own[player.id]["controls"]
                    if reach[seat] == self.reach[seat]
                    else dispatch.offered(rules, table, seat),
                }
        return Views(rules, table, {"table": about, "game": game.public_view(scene)}, own, reach)

    def view(self, player: int | None) -> View:
        return {**self.shared, "you": None if player is None else self.own[player]}

    def news(self, player: int | None, since: int) -> list[Any]:
        return builder.news_since(self.table, self.table.seat_of(player), since)
