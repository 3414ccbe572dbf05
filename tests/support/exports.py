"""Finished games and their exports, made without a server."""

import json

from longtable.history.copies.exporting import export_game
from longtable.testing.simulation import Match


def finished(rules, seats=None, **options):
    seats = seats or max(2, rules.game.min_seats)
    return Match(rules, seats, "seed", options).finish(["bot"] * seats)


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]


def joined(lines, **style):
    return "".join(json.dumps(line, **style) + "\n" for line in lines).encode()


async def whole_export(store, catalogue, now):
    return b"".join([piece async for piece in await export_game(store, catalogue, now)])
