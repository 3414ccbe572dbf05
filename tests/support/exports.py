"""Finished games and their exports, made without a server."""

import json

from longtable.live.plugins import own_pack
from longtable.table import exports
from longtable.testing.simulation import Match


def finished(rules, seed="seed", seats=None, kind="bot", **options):
    seats = seats or max(2, rules.game.min_seats)
    match = Match(rules, seats, seed, options)
    while match.table.status == "playing":
        match.play(*match.choose([kind] * seats))
    return match


def export_of(match):
    header = exports.header_line(match.table, filter(None, [own_pack(match.rules.game)]))
    records = map(exports.record_line, match.log)
    return b"".join([header, *records, exports.closing_line(match.table)])


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]


def joined(lines, **style):
    return "".join(json.dumps(line, **style) + "\n" for line in lines).encode()
