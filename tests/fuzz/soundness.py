"""Checks on fuzzed input: a refusal must be readable, and what is accepted must be usable."""

import orjson

from longtable.engine.data.encoding import encode
from longtable.table.records import decode_record, encode_record
from longtable.table.snapshots import dump_table, load_table
from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from longtable.testing.simulation import Match

_LONGEST_MESSAGE = 400


def check_refusal(code, message):
    """A sentence that can be sent, and that neither blames the server nor repeats the input."""
    assert code not in ("rules_error", "server_fault", "store_unavailable"), message
    assert message.endswith((".", "?", "”")) and len(message) <= _LONGEST_MESSAGE, message
    orjson.dumps(message)


def check_shown(rules, table):
    for seat in (None, *range(len(table.players))):
        encode([view(rules, table, seat), news_since(table, seat, table.seq - 1)])


def check_kept(rules, table, record):
    assert decode_record(encode_record(record)) == record
    assert load_table(rules, dump_table(table)) == table


def check_playable(rules, random):
    game = rules.game
    encode(game.faces(rules.content))
    seats = random.randint(game.min_seats, game.max_seats)
    match = Match(rules, seats, str(random.random()))
    while match.table.status == "playing" and match.moves < 40:
        match.play(*match.choose(["random"] * seats))
    check_shown(rules, match.table)
