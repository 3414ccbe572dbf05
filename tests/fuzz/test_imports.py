"""A damaged export is refused at a line. A forged one that passes is safe to store and view."""

import re
from collections import Counter
from functools import cache

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import own_pack
from longtable.engine import Chance, Refusal
from longtable.table.export.audit import Audit
from longtable.table.export.fingerprints import fingerprint
from longtable.table.export.timeline import TimelineBuilder
from longtable.table.export.transcripts import transcript
from tests.fuzz.mutations import cases, garbled, mutated
from tests.fuzz.soundness import check_kept, check_refusal, check_shown
from tests.games.bundled import BUNDLED
from tests.support.exports import joined, lines_of
from tests.support.random_records import append_random_record
from tests.support.table_driver import Pottering, TableDriver

CATALOGUE = Catalogue([Pottering(), *(rules.game for rules in BUNDLED.values())])

each_game = pytest.mark.parametrize("game", CATALOGUE.offered)

STRAYS = (
    {"kind": "seated", "player": 0, "name": "Moth", "colour": "pink", "nonce": ""},
    {"kind": "claimed", "player": 2, "name": "Moth"},
    {"kind": "expired", "player": 2},
    {"kind": "excused", "ms": 5},
    {"kind": "counted", "away": [2, 3]},
    {"kind": "promoted", "player": 3},
    {"kind": "forked", "parent": "ABCDEF", "seed": "next"},
    {"kind": "repacked", "player": 2, "name": "Mine", "pasted": 1, "hash": "", "changes": {}},
    *({"kind": kind} for kind in ("rested", "woken", "warned", "closed", "omitted")),
)


@cache
def abandoned(game):
    """The export of a short, abandoned game, and its fingerprint."""
    rules, chance = CATALOGUE.rules_of(game), Chance(game)
    driver = TableDriver(rules, people=2, bots=1, move_seconds=30)
    while driver.table.seq < 30 or driver.table.requests:
        append_random_record(driver, chance)
    driver.use(0, "abandon")
    for seat in (1, 2):
        if not driver.table.ended and not driver.table.players[seat].bot:
            driver.agree(seat)
    return driver.export(filter(None, [own_pack(rules.game)])), fingerprint(driver.table)


def check_names_a_line(refusal):
    check_refusal(refusal.code, refusal.message)
    assert re.match(r"Line \d+: ", refusal.message)


@each_game
def test_a_damaged_export_is_refused_unless_the_game_is_unchanged(game):
    (export, original), refused = abandoned(game), 0
    for random in cases(f"damaged {game}", 60):
        lines = export.splitlines()
        at = random.choice((0, 1, -1, *random.sample(range(len(lines)), 4)))
        if random.random() < 0.5:
            lines[at] = garbled(lines[at], random)
        else:
            lines[at] = joined([mutated(lines_of(lines[at])[0], random)])
        try:
            audit = Audit(b"\n".join(lines), CATALOGUE.bind)
            list(audit)
        except Refusal as refusal:
            check_names_a_line(refusal)
            refused += 1
        else:
            assert fingerprint(audit.table) == original
    assert refused


def forged(lines, random):
    """The records up to one that is changed, moved or made up."""
    at = random.randrange(1, len(lines) - 1)
    record = random.choice((lines[at], random.choice(lines[2:-1]), random.choice(STRAYS)))
    record = record | {"seq": at, "at": lines[at]["at"]}
    if record["kind"] == "seated":
        record["player"] = at
    if record == lines[at] or random.random() < 0.5:
        record = mutated(record, random)
    return at, joined([*lines[:at], record, *lines[at + 1 :]])


@each_game
def test_forged_records_that_the_rules_accept_can_be_stored_and_viewed(game):
    """The closing line is no defence, as a forger can write one to match."""
    lines, outcomes = lines_of(abandoned(game)[0]), Counter()
    for random in cases(f"forged {game}", 60):
        at, export = forged(lines, random)
        audit, played = Audit(export, CATALOGUE.bind), []
        try:
            played.extend(audit)
        except Refusal as refusal:
            check_names_a_line(refusal)
        outcomes[len(played) >= at] += 1
        if len(played) >= at:
            builder = TimelineBuilder(audit.rules)
            for record, table in (*played[at - 1 : at + 2], played[-1]):
                check_shown(audit.rules, table)
                builder.note(table)
                if record.seq == at:
                    check_kept(audit.rules, table, record)
            "\n".join(transcript(audit.rules, played)).encode()
    assert outcomes[True] and outcomes[False]
