"""Table chat and quick reactions, and muting by the host."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from longtable.engine import Action, Fields, Move, Refusal, one, text
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table.controls.control import (
    ALWAYS,
    Actor,
    Choices,
    Control,
    about,
    one_player,
    unless,
)
from longtable.table.state import Change, Player, Report, Rules, Table

LONGEST_LINE = 500
LINES_KEPT = 200
SAYING = ("table.chat", "table.react")

HIDDEN_TEXT = "…"

REACTIONS: dict[str, Callable[[str], str]] = {
    "applause": lambda name: say("{name} applauds.", name=name),
    "laugh": lambda name: say("{name} laughs.", name=name),
    "wow": lambda name: say("{name} is amazed.", name=name),
    "think": lambda name: say("{name} is thinking.", name=name),
    "ouch": lambda name: say("{name} winces.", name=name),
    "hurry": lambda name: say("{name} is waiting.", name=name),
}


def _is_silenced(table: Table, player: Player) -> bool:
    # A muted player who becomes the host may speak, as nobody else could unmute them.
    return player.muted and player.id != table.host


def as_heard(rules: Rules, table: Table, player: Player, action: Action) -> Action:
    """A player's move, without its free text if they are muted."""
    if not (_is_silenced(table, player) and table.version.moderates):
        return action
    written = [name for name in rules.game.free_text if action.get(name)]
    return {**action, **dict.fromkeys(written, HIDDEN_TEXT)}


def _unless_muted(actor: Actor, fields: Fields) -> Choices:
    if _is_silenced(actor.table, actor.me):
        return Refusal("muted", say("The host has muted you at this table."))
    return fields


def _say(actor: Actor, type: str, line: str, **details: Any) -> Change:
    table, me = actor.table, actor.me
    news = News(type, line, {"player": me.id, "name": me.shown_name, "at": table.at, **details})
    return replace(table, chat=(*table.chat, Report(table.seq, news))[-LINES_KEPT:]), []


def _chat(actor: Actor, move: Move) -> Change:
    return _say(actor, "table.chat", move.text("text"))


def _react(actor: Actor, move: Move) -> Change:
    reaction = move.text("reaction")
    line = REACTIONS[reaction](actor.me.called)
    return _say(actor, "table.reaction", line, reaction=reaction)


def _set_muted(actor: Actor, move: Move) -> Change:
    player, muted = actor.table.player(move.number("player")), move.type == "table.mute"
    if muted:
        line = say("{name} mutes {other}.", name=actor.me.called, other=player.called)
    else:
        line = say("{name} unmutes {other}.", name=actor.me.called, other=player.called)
    table = actor.table.with_player(replace(player, muted=muted))
    return table, [about(player, "table.muted", line)]


def _set_spectators_muted(actor: Actor, move: Move) -> Change:
    muted = move.type == "table.mute_spectators"
    if muted:
        line = say("{name} mutes the spectators.", name=actor.me.called)
    else:
        line = say("{name} unmutes the spectators.", name=actor.me.called)
    return replace(actor.table, spectators_muted=muted), [News("table.muted", line, {})]


CONTROLS = (
    Control(
        "table.chat",
        say("Say something"),
        ALWAYS,
        _chat,
        lambda actor: _unless_muted(actor, {"text": text(LONGEST_LINE, least=1)}),
    ),
    Control(
        "table.react",
        say("React"),
        ALWAYS,
        _react,
        lambda actor: _unless_muted(actor, {"reaction": one(REACTIONS)}),
    ),
    Control(
        "table.mute",
        say("Mute a player"),
        ALWAYS,
        _set_muted,
        lambda actor: one_player(
            (p for p in actor.other_people if not p.muted), say("There is nobody to mute.")
        ),
        host_only=True,
    ),
    Control(
        "table.unmute",
        say("Unmute a player"),
        ALWAYS,
        _set_muted,
        lambda actor: one_player(
            (p for p in actor.table.people if p.muted), say("Nobody is muted.")
        ),
        host_only=True,
    ),
    Control(
        "table.mute_spectators",
        say("Mute the spectators"),
        ALWAYS,
        _set_spectators_muted,
        lambda actor: unless(
            actor.table.spectators_muted, say("The spectators are already muted.")
        ),
        host_only=True,
    ),
    Control(
        "table.unmute_spectators",
        say("Unmute the spectators"),
        ALWAYS,
        _set_spectators_muted,
        lambda actor: unless(
            not actor.table.spectators_muted, say("The spectators are not muted.")
        ),
        host_only=True,
    ),
)
