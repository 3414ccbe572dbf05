"""The opening records of a table for the same group, in the same game or another."""

from dataclasses import replace
from typing import Any

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.table.options import clock_of, default_clock, describe_options, without_clock
from longtable.table.outcomes import stamp
from longtable.table.records import Acted, Created, Record, Repacked, Seated
from longtable.table.reducer import new_table
from longtable.table.state import Rules, Table


def carried_options(rules: Rules, finished_rules: Rules, finished: Table) -> dict[str, Any]:
    same_game = rules.game.id == finished.created.game
    kept = set(describe_options(rules.game))
    if not same_game:
        kept -= {*rules.game.settings, *finished_rules.game.settings}
    carried = {name: value for name, value in finished.options.items() if name in kept}
    played = finished_rules.game
    if not same_game and clock_of(played, finished.options) == default_clock(played):
        # The group never chose that clock, so the next game's own default suits it better.
        return without_clock(rules.game, carried)
    return {"move_seconds": None, **carried}


def reseat(
    rules: Rules, created: Created, finished: Table, host: int, pack: Repacked | None = None
) -> list[Record]:
    """Seats the group in its old order, each person under their old token, with `host` as host.

    Nonces start empty: the old ones became public when the last game ended.
    """
    game, people = rules.game, finished.people
    if len(people) > game.max_seats:
        raise Refusal(
            "table_full",
            say(
                "{game} seats {max_seats}, and you are {count}.",
                game=game.title,
                max_seats=game.max_seats,
                count=len(people),
            ),
        )
    bots = [player for player in finished.players if player.bot][: game.max_seats - len(people)]
    records: list[Record] = []
    table = new_table(created)

    def add(record: Record) -> None:
        nonlocal table
        record, table = stamp(rules, table, record)
        records.append(record)

    def as_host(type: str, **fields: int | str) -> None:
        assert table.host is not None
        seq = table.seq + 1
        add(Acted(seq, created.at, table.host, f"rematch-{seq}", {"type": type, **fields}))

    numbers = {}
    for player in [*sorted(people, key=lambda person: person.id != host), *bots]:
        numbers[player.id] = seq = table.seq + 1
        if player.bot:
            as_host("table.add_bot")
            if player.level:
                as_host("table.set_bot_level", player=seq, level=player.level)
        else:
            add(Seated(seq, created.at, seq, player.name, player.colour, "", player.token_hash))
    for seat, number in enumerate(numbers[p.id] for p in finished.players if p.id in numbers):
        if table.seat_of(number) != seat:
            as_host("table.move_seat", player=number, to=seat)
    if pack and table.host:
        add(replace(pack, seq=table.seq + 1, at=created.at, player=table.host))
    return records
