"""Claims, expelling, muting and pausing under the current table rules, and under version 1."""

import pytest

from longtable.table.clocks import next_due
from longtable.table.controls.claims import CLAIM_MS, MOST_HANDOVERS
from longtable.table.controls.leavers import BARRED_MS
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport
from longtable.table.records import Counted, Excused, Promoted, Reclaimed, Withdrawn
from longtable.table.snapshots import dump_table, load_table
from longtable.testing.simulation import rules_named
from tests.support.table_driver import TableDriver, refused

THREE_MINUTES, A_DAY = 180_000, 86_400_000


def wait_out(driver, seat):
    driver.now = driver.table.requests[-1].wait.deadline
    driver.record(Counted, [driver.id(seat)])


def take_back(driver, token_hash):
    lost = driver.table.handover_from(token_hash)
    driver.record(Reclaimed, lost.player, lost.name, token_hash, lost.seq)


@pytest.mark.parametrize(
    ("options", "wait"),
    [({}, THREE_MINUTES), ({"move_seconds": 30}, THREE_MINUTES), ({"move_seconds": 86400}, A_DAY)],
)
def test_an_owner_has_three_minutes_or_their_whole_clock_to_object(options, wait):
    driver = TableDriver(**options)
    driver.claim(1)
    driver.agree(0, 2)
    assert driver.view()["table"]["requests"][0]["deadline"] == driver.now + wait
    driver.now += wait - 1
    driver.record(Counted, [driver.id(1)])
    assert not driver.table.player_with("new")
    wait_out(driver, 1)
    assert driver.table.player_with("new").id == driver.id(1)


def test_a_claim_waits_for_every_other_person_however_long_they_are_away():
    driver = TableDriver()
    driver.claim(1)
    driver.agree(0)
    driver.now += 30 * A_DAY
    driver.record(Counted, [driver.id(1), driver.id(2)])
    assert (driver.table.player_with("new"), next_due(driver.table)) == (None, None)
    assert driver.view()["table"]["requests"][0]["needed"] == [1, 2]


def test_a_claim_names_its_asker_whose_vote_never_counts():
    driver = TableDriver(people=2, bots=1)
    driver.claim(1, by=0)
    text = driver.news()[0]["text"]
    assert text.startswith("Seat 0 asks") and "Nobody can grant this but Seat 1" in text
    assert refused(driver.agree, 0) == "not_offered"
    wait_out(driver, 1)
    assert not driver.table.player_with("new")
    driver.use(0, "withdraw", request=driver.table.requests[0].id)
    assert driver.table.requests == ()


def test_a_bots_seat_needs_everyone_but_no_wait():
    driver = TableDriver(people=2, bots=1)
    driver.claim(2)
    driver.agree(0)
    driver.record(Counted, [driver.id(1)])
    assert driver.table.players[2].bot
    driver.agree(1)
    assert driver.table.player_with("new")
    alone = TableDriver(people=1, bots=1)
    assert refused(alone.claim, 1, by=0) == "nobody_to_agree"


def test_a_newer_claim_cannot_cut_short_the_wait_of_an_earlier_one():
    driver = TableDriver(move_seconds=86400)
    driver.claim(1)
    driver.now += A_DAY
    assert refused(driver.claim, 1, token_hash="other") == "claim_open"
    driver.now += CLAIM_MS
    driver.claim(1, token_hash="other")
    assert driver.table.requests[0].wait.deadline == driver.now + A_DAY


def test_an_owner_takes_a_seat_back_from_any_later_holder_even_at_a_locked_table():
    driver = TableDriver()
    owner = driver.table.players[1].token_hash
    driver.claim(1, by=0)
    driver.agree(2)
    wait_out(driver, 1)
    assert driver.table.handover_from(owner).text == (
        "The seat of Seat 1 passed to Heron. Seat 0 asked for it. Seat 2 agreed."
    )
    driver.claim(1, "Moth", "third")
    driver.agree(0, 2)
    wait_out(driver, 1)
    driver.use(1, "leave")
    driver.use(0, "lock")
    assert load_table(driver.rules, dump_table(driver.table)).handovers == driver.table.handovers
    take_back(driver, owner)
    assert driver.table.player_with(owner).name == "Seat 1"
    assert refused(take_back, driver, "new") == refused(take_back, driver, "third") == "not_offered"
    kinds = [handover["kind"] for handover in driver.view()["table"]["handovers"]]
    assert kinds == ["claim", "claim", "return"]


def test_an_owner_who_agreed_cannot_take_the_seat_back():
    driver = TableDriver(people=2)
    owner = driver.table.players[1].token_hash
    driver.claim(1)
    driver.agree(0, 1)
    assert refused(take_back, driver, owner) == "not_offered"


def test_seats_change_hands_only_so_often():
    driver = TableDriver(people=1)
    for _ in range(MOST_HANDOVERS):
        driver.claim(0)
        driver.agree(0)
    assert refused(driver.claim, 0) == "table_too_long"


def test_a_clock_protects_a_seat_the_host_and_a_say_until_it_runs_out():
    driver = TableDriver(people=2, move_seconds=86400)
    assert refused(driver.record, Promoted, driver.id(1)) == "not_offered"
    assert refused(driver.use, 0, "stand_in", player=driver.id(1)) == "bad_choice"
    driver.use(1, "stand_in", player=driver.id(1))
    driver.use(0, "abandon")
    driver.record(Counted, [driver.id(1)])
    driver.use(0, "withdraw", request=driver.table.requests[0].id)
    driver.use(1, "take_back")
    driver.expire(0)
    driver.record(Promoted, driver.id(1))
    driver.use(1, "stand_in", player=driver.id(0))
    driver.use(1, "abandon")
    driver.record(Counted, [driver.id(0)])
    assert driver.table.abandoned


def test_the_host_expels_with_most_of_the_others():
    driver = TableDriver(people=4)
    driver.use(0, "expel", player=driver.id(1))
    assert refused(driver.use, 1, "decline", request=driver.table.seq) == "not_offered"
    driver.agree(2)
    assert not driver.table.players[1].bot
    driver.use(3, "decline", request=driver.table.requests[0].id)
    assert driver.table.requests == ()
    driver.use(0, "expel", player=driver.id(1))
    driver.agree(2, 3)
    assert driver.table.players[1].bot
    assert "Seat 2 and Seat 3 agreed" in driver.view()["table"]["handovers"][0]["text"]
    assert refused(driver.use, 2, "expel", player=driver.id(3)) == "not_host"
    assert "expel" not in TableDriver(people=2, bots=1).controls(0)


def test_one_refusal_does_not_stop_a_majority_from_expelling():
    driver = TableDriver(rules_named("newborn-world")[0], people=5)
    driver.use(0, "expel", player=driver.id(1))
    driver.use(2, "decline", request=driver.table.seq)
    driver.agree(3, 4)
    assert driver.table.players[1].bot


@pytest.mark.parametrize(("version", "heard"), [(1, "Something rude"), (2, "…")])
def test_a_muted_players_story_reaches_nobody(version, heard):
    driver = TableDriver(rules_named("newborn-world")[0], table_rules=version)
    while not driver.view()["game"]["stories"]:
        seat = driver.table.waiting[0]
        if driver.table.position.offers[seat][0]["type"] != "tell":
            driver.play_at_random(seat)
            continue
        if seat == 0:
            driver.use(0, "hand_over", player=driver.id(1))
        driver.use(1 if seat == 0 else 0, "mute", player=driver.id(seat))
        driver.play_at_random(seat, story="Something rude")
    assert driver.view()["game"]["stories"][0]["text"] == heard


def test_somebody_removed_from_a_lobby_cannot_sit_straight_back_down():
    driver = TableDriver(start=False)
    removed = driver.table.players[1]
    driver.use(0, "remove_seat", player=removed.id)
    assert refused(driver.sit, "SEAT 1") == "removed"
    assert refused(driver.sit, "Disguise", removed.token_hash) == "removed"
    driver.use(1, "leave")
    driver.sit("Seat 2")
    driver.now += BARRED_MS
    driver.sit("Seat 1", removed.token_hash)
    assert len(driver.table.players) == 3


def test_namesakes_keep_their_names_and_are_numbered():
    driver = TableDriver(people=0, start=False)
    for name in ("Otter", "otter", "Otter (2)", "Otter"):
        driver.sit(name)
    assert driver.news()[0]["text"] == "Otter (3) sits down."
    assert [(seat["name"], seat.get("label")) for seat in driver.view()["table"]["seats"]] == [
        ("Otter", None),
        ("otter", "otter (2)"),
        ("Otter (2)", "Otter (2) (2)"),
        ("Otter", "Otter (3)"),
    ]


@pytest.mark.parametrize("answer", ["decline", "agree"])
def test_the_clock_stops_while_a_pause_waits_for_an_answer(answer):
    driver = TableDriver(people=2, move_seconds=30)
    driver.now += 20_000
    driver.use(0, "pause")
    assert (driver.table.clock, next_due(driver.table)) == (None, None)
    driver.now += 60_000
    driver.use(1, answer, request=driver.table.requests[0].id)
    if answer == "agree":
        driver.use(1, "resume")
    assert driver.table.clock.deadline == driver.now + 10_000


def test_a_turn_that_begins_while_a_pause_waits_gets_its_whole_time():
    driver = TableDriver(people=2, move_seconds=30)
    driver.now += 20_000
    driver.use(0, "pause")
    driver.play(0, "end")
    assert driver.table.clock is None
    driver.use(0, "withdraw", request=driver.table.requests[0].id)
    assert driver.table.clock.deadline == driver.now + 30_000


def test_version_1_keeps_its_rulings_and_takes_no_new_record():
    driver = TableDriver(table_rules=1, move_seconds=30)
    driver.use(0, "stand_in", player=driver.id(2))
    driver.use(0, "pause")
    assert driver.table.clock and "expel" not in driver.controls(0)
    assert refused(driver.claim, 1, by=0) == "not_offered"
    driver.claim(1)
    assert refused(driver.record, Withdrawn, driver.table.seq) == "not_offered"
    driver.agree(0)
    driver.record(Counted, [driver.id(1), driver.id(2)])
    assert driver.table.player_with("new")
    assert refused(driver.record, Reclaimed, driver.id(1), "Seat 1") == "not_offered"


@pytest.mark.parametrize(
    ("was", "forged", "cause"),
    [
        (b'"ms":500', b'"ms":501', "more time than it has run"),
        (b'"name":"Seat 1","undoes"', b'"name":"\\u001b","undoes"', "name is not allowed"),
        (b'"undoes":', b'"token_hash":"x","undoes":', "holds no tokens"),
        (b'"by":2', b'"by":99', "refuse"),
    ],
)
def test_the_audit_accepts_the_new_records_but_not_forged_ones(was, forged, cause):
    driver = TableDriver()
    owner = driver.table.players[1].token_hash
    driver.claim(1)
    driver.record(Withdrawn, driver.table.seq)
    driver.claim(1, by=0)
    driver.now += 500
    driver.record(Excused, 500, driver.table.seq)
    driver.agree(2)
    wait_out(driver, 1)
    take_back(driver, owner)
    driver.use(0, "expel", player=driver.id(1))
    driver.agree(2)
    driver.play(0, "stop")
    export = driver.export()
    assert len(list(Audit(export, lambda *_: driver.rules))) == len(driver.log)
    with pytest.raises(BadExport, match=cause):
        list(Audit(export.replace(was, forged), lambda *_: driver.rules))
