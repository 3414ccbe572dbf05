"""A game that stops: paused by its people, resting without them, or abandoned."""

from dataclasses import replace

from longtable.engine import Move
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table import clocks
from longtable.table.controls.control import IN_PLAY, Actor, Control, about, not_now, unless
from longtable.table.state import Change, Table
from longtable.table.timing import banks

_MOST_UNUSED_WINDOWS = 5
"""Nobody runs out of time in a window, so a game of nothing else would otherwise never rest."""


def pause(table: Table) -> Change:
    paused = replace(table, halted="paused", clock=None, time_left=clocks.time_left(table))
    return paused, [News("table.paused", say("The game is paused."), {})]


def abandon(table: Table) -> Change:
    return replace(table, abandoned=True), [
        News("table.abandoned", say("The game is abandoned."), {})
    ]


def looks_deserted(table: Table) -> bool:
    """Whether every person has run out of time or has a stand-in, so the game plays itself."""
    if table.unused_windows >= _MOST_UNUSED_WINDOWS:
        return True
    return all(person.missed or person.stand_in for person in table.people)


def rest(table: Table) -> Change:
    if table.status != "playing" or table.halted:
        raise not_now(say("The game is not going on."))
    text = say("Everyone has gone, so the table rests until somebody is back.")
    return replace(table, halted="resting", clock=None), [News("table.rested", text, {})]


def wake(table: Table) -> Change:
    if table.halted != "resting":
        raise not_now(say("The table is not resting."))
    news = News("table.resumed", say("Somebody is back, so the game goes on."), {})
    # The table came to rest as somebody's time ran out, and they need time to move.
    bank = banks.topped_up(table.bank, table.people_waiting)
    return clocks.restart(replace(table, halted=None, bank=bank)), [news]


def _resume(actor: Actor, move: Move) -> Change:
    table = replace(actor.table, halted=None, time_left=None)
    news = about(actor.me, "table.resumed", say("{name} resumes the game.", name=actor.me.called))
    return clocks.restart(table, actor.table.time_left), [news]


CONTROLS = (
    Control(
        "table.resume",
        say("Resume the game"),
        IN_PLAY,
        _resume,
        lambda actor: unless(actor.table.halted != "paused", say("The game is not paused.")),
    ),
)
