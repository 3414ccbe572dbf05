"""Random records of every kind that a table allows: moves, controls, claims and timeouts."""

from longtable.engine import random_action
from longtable.table.bots import bot_action
from longtable.table.records import Acted, Counted, Excused

NEVER = ("table.abandon", "table.expel", "table.leave", "table.lock")
WHIMS = ("table.chat", "table.undo", "claim", "table.stand_in", "outage", "table.pause")


def append_random_record(driver, chance):
    """Appends one record, of any kind."""
    table = driver.table
    driver.now += chance.below(500)
    seat = chance.pick([s for s, player in enumerate(table.players) if not player.bot])
    controls = {
        c["type"]: c for c in driver.view(seat)["you"]["controls"] if c["type"] not in NEVER
    }
    roll = chance.below(40)
    # Take the kinds in rotation, so that even a short game has each of them.
    whim = WHIMS[table.seq // 4 % len(WHIMS)] if table.seq % 4 == 0 else None
    if table.requests and roll < 30 and "table.agree" in controls:
        driver.play(seat, **random_action([controls["table.agree"]], chance))
    elif table.requests and roll < 30:
        driver.record(Counted, [table.players[seat].id])
    elif whim in controls:
        driver.play(seat, **random_action([controls[whim]], chance))
    elif whim == "claim" and not table.requests:
        driver.claim(chance.below(len(table.players)), token_hash=f"new{table.seq}")
    elif whim == "outage" and table.clock:
        driver.now += 100
        driver.record(Excused, 100)
    elif roll < 2 or not table.waiting:
        driver.play(seat, **random_action(list(controls.values()), chance))
    elif roll < 6 and table.people_waiting:
        driver.expire(chance.pick(table.people_waiting))
    else:
        player = table.players[seat := chance.pick(table.waiting)]
        stand_in = (player.stand_in and roll < 30) or None
        driver.record(
            Acted, player.id, f"m{table.seq}", bot_action(driver.rules, table, seat), stand_in
        )
