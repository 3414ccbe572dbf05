"""An export holds only if nothing in it was changed, however it was saved."""

import copy
import json
import re

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Chance, Refusal, random_action
from longtable.table.export import exports
from longtable.table.export.audit import Audit
from longtable.table.export.fingerprints import fingerprint
from longtable.table.outcomes import stamp
from longtable.table.records import as_json, decode_record
from longtable.table.views.builder import view
from tests.support.exports import finished, joined, lines_of

CATALOGUE = Catalogue.discover()
MATCH = finished(CATALOGUE.rules_of("newborn-world"), eras=1, bot_seconds=2.0)
EXPORT = MATCH.export()
LINES = lines_of(EXPORT)
LAST = len(LINES)


def audited(export):
    audit = Audit(export, CATALOGUE.bind)
    for _ in audit:
        pass
    return fingerprint(audit.table)


def refusal(export):
    with pytest.raises(Refusal) as caught:
        audited(export)
    return caught.value.message


def edited(change):
    lines = copy.deepcopy(LINES)
    change(lines)
    return joined(lines)


def test_the_fingerprint_is_the_one_that_players_were_shown():
    shown = view(MATCH.rules, MATCH.table, None)["table"]["fingerprint"]
    assert audited(EXPORT) == shown
    assert re.fullmatch(r"[A-Z2-7]{4}(-[A-Z2-7]{4}){3}", shown)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + EXPORT,
        EXPORT.replace(b"\n", b"\r\n"),
        EXPORT.replace(b"\n", b"\r"),
        b"\n" + EXPORT.replace(b"\n", b" \n\n\t\n"),
        EXPORT.rstrip(),
        EXPORT.decode().encode("utf-16"),
        joined(LINES, sort_keys=True),
        joined(
            json.loads(line, object_pairs_hook=lambda p: dict(p[::-1]))
            for line in EXPORT.splitlines()
        ),
    ],
    ids=["bom", "crlf", "cr", "blank lines", "no last newline", "utf-16", "sorted", "reversed"],
)
def test_saving_it_again_changes_nothing(saved):
    assert audited(saved) == fingerprint(MATCH.table)


def test_changing_any_one_move_fails_and_covering_up_changes_the_fingerprint():
    before = [table for _, table in Audit(EXPORT, CATALOGUE.bind)]
    chance, covered_up = Chance("edits"), 0
    for seq in range(MATCH.table.seq - MATCH.moves + 1, MATCH.table.seq + 1):
        lines, table = copy.deepcopy(LINES), before[seq - 2]
        offers = table.position.offers[table.seat_of(lines[seq]["player"])]
        while lines[seq] == LINES[seq]:
            lines[seq]["action"] = random_action(offers, chance)
        with pytest.raises(exports.BadExport) as caught:
            audited(joined(lines))
        assert int(re.match(r"Line (\d+)", caught.value.message)[1]) > seq
        forged = [decode_record(json.dumps(line).encode()) for line in lines[seq:-1]]
        try:
            for record in forged:
                stamped, table = stamp(MATCH.rules, table, record)
                lines[record.seq] = as_json(stamped)
        except Refusal:
            continue
        if table.ended == MATCH.table.seq:
            lines[-1] = json.loads(exports.closing_line(table))
            assert audited(joined(lines)) != fingerprint(MATCH.table)
            covered_up += 1
    assert covered_up > 5


@pytest.mark.parametrize(
    ("change", "line", "cause"),
    [
        (lambda x: x[1].update(seed="other"), 2, "does not match the hash published on line 1"),
        (lambda x: x[0].update(seed_hash="0" * 64), 2, "does not match the hash"),
        (lambda x: x[0].update(format=3), 1, "format 3 needs a newer Longtable"),
        (lambda x: x[1].update(rules=99), 2, "needs version 99 of the rules"),
        (lambda x: [line.update(game="chess") for line in x[:2]], 2, "chess, is not installed"),
        (lambda x: x[0].update(game="chess"), 2, "disagrees with the header"),
        (lambda x: x[0].update(packs={}), 2, "does not hold the packs"),
        (lambda x: next(iter(x[0]["packs"].values()))["words"].pop(), 1, "does not match its hash"),
        (lambda x: x[1]["options"].update(eras=7), 2, "must be 1, 2 or 3"),
        (lambda x: x[1]["options"].pop("eras"), 2, "an option is missing"),
        (lambda x: x[2].update(token_hash="ab"), 3, "holds no tokens"),
        (lambda x: x[2].update(colour="url(x)"), 3, "name or colour"),
        (lambda x: x[2].update(name=7), 3, "“name” is wrong"),
        (lambda x: x[2].update(nonce="another"), LAST, "fingerprint does not match"),
        (lambda x: x[2].update(name="Another"), LAST - 1, "“ending” is not the result and"),
        (lambda x: x[-2]["ending"].update(more="x"), LAST - 1, "“ending” is not the result and"),
        (lambda x: x[2].update(ending={}), 3, "“ending” is not the result and"),
        (lambda x: x[7].update(outcome="0" * 12), 8, "does not lead to its “outcome”"),
        (lambda x: x[7].pop("outcome"), 8, "does not lead to its “outcome”"),
        (lambda x: x[2].update(outcome="0" * 12), 3, "does not lead to its “outcome”"),
        (lambda x: x[1].update(outcome="x"), 2, "can have no outcome"),
        (lambda x: x[2].update(fields=["a.b"]), 3, "only beside an outcome"),
        (lambda x: x[7].update(fields=["x" * 40_000]), 8, "more than a game's state can have"),
        (lambda x: x[7].update(fields=[""] * 2001), 8, "more than a game's state can have"),
        (lambda x: x[1].update(table_rules=99), 2, "version 99 of the table's own rules needs a"),
        (lambda x: x[1].update(table_rules=0), 2, "“table_rules” is not a version"),
        (lambda x: [line.update(format=1) for line in x[:2]], 2, "“table_rules” is not a version"),
        (lambda x: x[3].update(player=2), 4, "a player's number"),
        (lambda x: x[7].update(at=-1), 8, "not a time"),
        (lambda x: x[7].update(extra=1), 8, "“extra” is wrong"),
        (lambda x: x[7].update(action={}), 8, "has no type"),
        (lambda x: x[7].update(player=99), 8, "the rules refuse this move"),
        (lambda x: x[7].update(kind="rematched"), 8, "not a line of a Longtable export"),
        (lambda x: x.pop(0), 1, "begins with its header"),
        (lambda x: x.pop(9), 10, "record 9 should be here"),
        (lambda x: x.insert(9, x[8]), 10, "record 9 should be here"),
        (lambda x: x.pop(), LAST, "cut short"),
        (lambda x: x.pop(-2), LAST - 1, "not over by this closing line"),
        (lambda x: x.append(x[-1]), LAST + 1, "nothing may follow"),
        (lambda x: x[-1].update(records=3), LAST, "records, not 3"),
        (lambda x: x[-1]["result"].update(winners=[]), LAST, "not the result"),
        (lambda x: x.clear(), 1, "it is empty"),
    ],
)
def test_a_bad_export_is_refused_with_its_line_and_cause(change, line, cause):
    message = refusal(edited(change))
    assert message.startswith(f"Line {line}: ")
    assert cause in message


def test_a_file_cut_anywhere_is_refused():
    for length in range(0, len(EXPORT) - 1, 997):
        assert re.match(r"Line \d+: .*cut short", refusal(EXPORT[:length]))


def test_line_numbers_count_blank_lines():
    assert refusal(b"\n\n" + edited(lambda x: x.pop(9))).startswith("Line 12: ")


def test_an_oversized_export_is_refused(monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_EXPORT", len(EXPORT) - 1)
    assert refusal(EXPORT).startswith(f"Line {LAST}: the file passes the limit")
