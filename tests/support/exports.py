"""Finished games and their exports, made without a server."""

import json

from longtable.testing.simulation import Match


def finished(rules, seats=None, **options):
    seats = seats or max(2, rules.game.min_seats)
    return Match(rules, seats, "seed", options).finish(["bot"] * seats)


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]


def joined(lines, **style):
    return "".join(json.dumps(line, **style) + "\n" for line in lines).encode()
