"""Tables that follow from a finished one: forks and rematches."""

from dataclasses import replace

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table.records import Forked, Rematched
from longtable.table.state import Change, Fork, Table


def fork(table: Table, record: Forked) -> Change:
    if table.status == "finished":
        raise Refusal("bad_request", say("The game is over by that move. Choose an earlier one."))
    # When forking a fork that has not resumed, use the seat names from its parent.
    waiting = table.fork if table.fork and table.position and not table.fork.resumed else None
    seat_names = waiting.names if waiting else tuple(player.name for player in table.players)
    origin = Fork(record.parent, record.seq - 1, record.seed, seat_names if table.position else ())
    text = say(
        "This table plays on from a move at table {parent}. Every secret dealt before "
        "that move is public: anyone can see it in that game's replay.",
        parent=origin.parent,
    )
    news = News("table.forked", text, {"code": origin.parent, "at": origin.at})
    # Only the game and its news carry over. Seats, chat and requests start empty.
    copy = Table(table.created, table.seq, table.at, table.digest, table.options)
    copy = replace(copy, pack=table.pack, content=table.content, known_fields=table.known_fields)
    copy = replace(copy, table_rules=record.table_rules or 1)
    return replace(copy, position=table.position, reports=table.reports, fork=origin), [news]


def rematch(table: Table, record: Rematched) -> Change:
    name = table.player(record.player).called
    if table.status != "finished" or table.rematch:
        raise Refusal("not_finished", say("A rematch can be made once, when the game is over."))
    news = News(
        "table.rematch",
        say("{name} has made a table for a rematch.", name=name),
        {"code": record.code},
    )
    return replace(table, rematch=record.code), [news]
