"""Who the host is, and whom the host lets in."""

from dataclasses import replace

from longtable.engine import Move
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table.controls.control import (
    ALWAYS,
    UNTIL_THE_END,
    Actor,
    Control,
    about,
    not_now,
    one_player,
    unless,
)
from longtable.table.controls.votes import has_time
from longtable.table.records import Promoted
from longtable.table.state import Change, Player, Table


def promote(table: Table, record: Promoted) -> Change:
    new_host = table.player(record.player)
    if new_host.bot or table.host is None or table.host == new_host.id:
        raise not_now(say("That player cannot become the host."))
    if has_time(table, table.player(table.host)):
        raise not_now(say("The host's time has not run out."))
    news = about(
        new_host,
        "table.host",
        say("The host has gone, so {name} is now the host.", name=new_host.called),
    )
    return replace(table, host=new_host.id), [news]


def replace_host(table: Table, gone: Player) -> Change:
    """Pass on hosting and ownership, if they belonged to `gone`, who has left their seat."""
    if gone.id != table.host:
        return (replace(table, owner=table.host) if gone.id == table.owner else table), []
    new_host = next(
        (p for p in table.people if p.id == table.owner), next(iter(table.people), None)
    )
    if new_host is None:
        return replace(table, host=None, owner=None, locked=False), []
    return _hand_to(table, new_host)


def _hand_to(table: Table, new_host: Player) -> Change:
    owner = new_host.id if table.owner == table.host else table.owner
    news = about(new_host, "table.host", say("{name} is now the host.", name=new_host.called))
    return replace(table, host=new_host.id, owner=owner), [news]


def _hand_over(actor: Actor, move: Move) -> Change:
    return _hand_to(actor.table, actor.table.player(move.number("player")))


def _set_locked(actor: Actor, move: Move) -> Change:
    locked = move.type == "table.lock"
    text = (
        say("The table is locked: nobody else can take a seat.")
        if locked
        else say("The table is open.")
    )
    return replace(actor.table, locked=locked), [News("table.locked", text, {"locked": locked})]


def _set_listed(actor: Actor, move: Move) -> Change:
    if move.type == "table.list":
        text = say("This table is now listed on the home page, for anyone to find.")
        return replace(actor.table, listed=True), [News("table.listed", text, {})]
    news = News("table.unlisted", say("This table is unlisted."), {})
    return replace(actor.table, listed=False), [news]


CONTROLS = (
    Control(
        "table.hand_over",
        say("Hand over hosting"),
        ALWAYS,
        _hand_over,
        lambda actor: one_player(actor.other_people, say("Nobody else is here to host.")),
        host_only=True,
    ),
    Control(
        "table.lock",
        say("Lock the table"),
        UNTIL_THE_END,
        _set_locked,
        lambda actor: unless(actor.table.locked, say("The table is already locked.")),
        host_only=True,
    ),
    Control(
        "table.unlock",
        say("Unlock the table"),
        UNTIL_THE_END,
        _set_locked,
        lambda actor: unless(not actor.table.locked, say("The table is not locked.")),
        host_only=True,
    ),
    Control(
        "table.list",
        say("List this table on the home page"),
        UNTIL_THE_END,
        _set_listed,
        lambda actor: unless(actor.table.listed, say("The table is already listed.")),
        host_only=True,
    ),
    Control(
        "table.unlist",
        say("Take this table off the home page"),
        UNTIL_THE_END,
        _set_listed,
        lambda actor: unless(not actor.table.listed, say("The table is not listed.")),
        host_only=True,
    ),
)
