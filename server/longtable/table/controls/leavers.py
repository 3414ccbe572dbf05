"""People who step away, come back, leave for good, or take another's place."""

from dataclasses import replace

from longtable.engine import Move
from longtable.table.controls import pausing
from longtable.table.controls.control import (
    IN_PLAY,
    UNTIL_THE_END,
    Actor,
    Choices,
    Control,
    about,
    one_player,
    unless,
)
from longtable.table.controls.hosting import replace_host
from longtable.table.identity import in_a_sentence
from longtable.table.records import Claimed
from longtable.table.state import Change, Player, Table


def vacate(table: Table, gone: Player) -> Change:
    """Free a seat in the lobby."""
    players = tuple(player for player in table.players if player.id != gone.id)
    table, news = replace_host(replace(table, players=players), gone)
    return table, [about(gone, "table.left", f"{gone.called} leaves."), *news]


def pass_seat(table: Table, claim: Claimed) -> Change:
    """The claim's token becomes the seat's only one."""
    was = table.player(claim.player)
    now = Player(
        was.id,
        claim.name,
        was.colour,
        False,
        was.nonce,
        claim.token_hash,
        muted=was.muted,
        claimed=claim.seq,
    )
    if was.bot:
        text = f"{now.called} takes over the seat of {was.called}."
    else:
        taker = "a new device" if claim.name == was.name else in_a_sentence(claim.name)
        text = f"The seat of {was.called} passes to {taker}. Its old devices are signed out."
    return _forget(table, was).with_player(now), [about(now, "table.seat_passed", text)]


def take_back(table: Table, player: Player) -> Change:
    news = about(player, "table.returned", f"{player.called} is back, and plays on.")
    return table.with_player(replace(player, stand_in=False, timed_out=False)), [news]


def _forget(table: Table, gone: Player) -> Table:
    """Drop the requests and agreements of `gone`, so they do not bind the seat's next holder."""
    requests = tuple(
        replace(request, agreed=tuple(player for player in request.agreed if player != gone.id))
        for request in table.requests
        if request.by != gone.id
    )
    return replace(table, requests=requests)


def _leave(actor: Actor, move: Move) -> Change:
    table, me = actor.table, actor.me
    if table.status == "lobby":
        return vacate(table, me)
    bot = Player(me.id, me.name, me.colour, bot=True, nonce=me.nonce)
    table, succession = replace_host(_forget(table, me).with_player(bot), me)
    if table.people:
        left = about(me, "table.left", f"{me.called} leaves, and a bot plays on in that seat.")
        return table, [left, *succession]
    table, ending = pausing.abandon(table)
    return table, [about(me, "table.left", f"{me.called} leaves."), *ending]


def _replaceable(actor: Actor) -> Choices:
    people = actor.table.people if actor.is_host else [actor.me]
    return one_player((p for p in people if not p.stand_in), "A bot is already standing in.")


def _stand_in(actor: Actor, move: Move) -> Change:
    absent = actor.table.player(move.number("player"))
    if absent is actor.me:
        text = f"{absent.called} steps away, and a bot stands in."
    else:
        text = f"{actor.me.called} has a bot stand in for {absent.called}."
    table = actor.table.with_player(replace(absent, stand_in=True))
    return table, [about(absent, "table.stand_in", text)]


CONTROLS = (
    Control("table.stand_in", "Let a bot stand in", IN_PLAY, _stand_in, _replaceable),
    Control(
        "table.take_back",
        "Take my seat back",
        IN_PLAY,
        lambda actor, _: take_back(actor.table, actor.me),
        lambda actor: unless(not actor.me.stand_in, "No bot is standing in for you."),
    ),
    Control("table.leave", "Leave the table", UNTIL_THE_END, _leave),
)
