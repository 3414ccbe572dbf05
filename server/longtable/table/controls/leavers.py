"""People who step away, come back, leave for good, or are made to."""

from dataclasses import replace

from longtable.engine import Move, Refusal
from longtable.engine.language.phrases import and_list, joined, say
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
from longtable.table.controls.votes import has_time
from longtable.table.state import Change, Handover, HandoverKind, Player, Request, Table

BARRED_MS = 300_000
"""How long somebody whom the host removed from a lobby cannot sit down there."""
_HANDOVERS_KEPT = 128


def hand_over(
    table: Table, was: Player, kind: HandoverKind, text: str, *, can_return: bool = False
) -> Table:
    """Note that `was` loses their seat. Their requests and votes do not bind its next holder."""

    def without_them(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(player for player in players if player != was.id)

    requests = tuple(
        replace(r, agreed=without_them(r.agreed), declined=without_them(r.declined))
        for r in table.requests
        if was.id not in (r.by, r.target)
    )
    noted = Handover(table.seq, table.at, kind, was.id, was.name, was.token_hash, text, can_return)
    handovers = (*table.handovers, noted)[-_HANDOVERS_KEPT:]
    return replace(table, requests=requests, handovers=handovers)


def vacate(table: Table, gone: Player, by: Player) -> Change:
    """Free a seat in the lobby."""
    if by is gone:
        table = hand_over(table, gone, "leave", say("{name} left the table.", name=gone.called))
    elif not gone.bot:
        table = hand_over(
            table, gone, "remove", say("{name} removed {other}.", name=by.called, other=gone.called)
        )
    players = tuple(player for player in table.players if player.id != gone.id)
    table, news = replace_host(replace(table, players=players), gone)
    return table, [about(gone, "table.left", say("{name} leaves.", name=gone.called)), *news]


def barred_until(handover: Handover) -> int | None:
    return handover.at + BARRED_MS if handover.kind == "remove" else None


def refuse_if_barred(table: Table, name: str, token_hash: str, at: int) -> None:
    for gone in table.handovers:
        is_them = gone.token_hash == token_hash or gone.name.casefold() == name.casefold()
        if is_them and at < (barred_until(gone) or 0):
            raise Refusal(
                "removed",
                say("The host removed you, so you cannot sit down here for a few minutes."),
            )


def who_agreed(table: Table, request: Request) -> str:
    return say("{names} agreed.", names=and_list(table.player(id).called for id in request.agreed))


def expel(table: Table, request: Request, gone: Player) -> Change:
    assert request.by is not None
    host = table.player(request.by).called
    expelled = say("{host} expelled {name}, and a bot took that seat.", host=host, name=gone.called)
    text = joined([expelled, who_agreed(table, request)])
    table, succession = _give_to_a_bot(hand_over(table, gone, "expel", text), gone)
    return table, [about(gone, "table.left", text), *succession]


def take_back(table: Table, player: Player) -> Change:
    news = about(player, "table.returned", say("{name} is back, and plays on.", name=player.called))
    return table.with_player(replace(player.active(), stand_in=False)), [news]


def _give_to_a_bot(table: Table, gone: Player) -> Change:
    bot = Player(gone.id, gone.name, gone.colour, bot=True, nonce=gone.nonce, label=gone.label)
    return replace_host(table.with_player(bot), gone)


def _leave(actor: Actor, move: Move) -> Change:
    table, me = actor.table, actor.me
    if table.status == "lobby":
        return vacate(table, me, me)
    table = hand_over(table, me, "leave", say("{name} left the table.", name=me.called))
    table, succession = _give_to_a_bot(table, me)
    if table.people:
        left = about(
            me, "table.left", say("{name} leaves, and a bot plays on in that seat.", name=me.called)
        )
        return table, [left, *succession]
    table, ending = pausing.abandon(table)
    return table, [about(me, "table.left", say("{name} leaves.", name=me.called)), *ending]


def _replaceable(actor: Actor) -> Choices:
    table, me = actor.table, actor.me
    people = (p for p in table.people if p is me or (actor.is_host and not has_time(table, p)))
    return one_player((p for p in people if not p.stand_in), say("A bot is already standing in."))


def _stand_in(actor: Actor, move: Move) -> Change:
    absent = actor.table.player(move.number("player"))
    if absent is actor.me:
        text = say("{name} steps away, and a bot stands in.", name=absent.called)
    else:
        text = say(
            "{name} has a bot stand in for {other}.", name=actor.me.called, other=absent.called
        )
    table = actor.table.with_player(replace(absent, stand_in=True))
    return table, [about(absent, "table.stand_in", text)]


CONTROLS = (
    Control("table.stand_in", say("Let a bot stand in"), IN_PLAY, _stand_in, _replaceable),
    Control(
        "table.take_back",
        say("Take my seat back"),
        IN_PLAY,
        lambda actor, _: take_back(actor.table, actor.me),
        lambda actor: unless(not actor.me.stand_in, say("No bot is standing in for you.")),
    ),
    Control("table.leave", say("Leave the table"), UNTIL_THE_END, _leave),
)
