import pytest

from longtable.table.controls.pausing import looks_deserted
from longtable.table.records import Excused, Expired, Rested, Woken
from tests.support.table_driver import TableDriver, refused


def left(driver):
    clock = driver.view()["table"]["clock"]
    return clock and clock["deadline"] - driver.now


def test_each_decision_restarts_the_clock_and_chat_does_not():
    driver = TableDriver(move_seconds=30)
    driver.now += 20_000
    driver.use(0, "chat", text="hmm")
    assert left(driver) == 10_000
    driver.play(0, "walk")
    assert left(driver) == 30_000


def test_the_host_sets_and_removes_the_clock():
    driver = TableDriver(start=False)
    driver.use(0, "set_clock", seconds=86_400)
    assert driver.table.options["move_seconds"] == 86_400
    driver.use(0, "set_clock", seconds=0)
    driver.use(0, "start")
    assert "move_seconds" not in driver.table.options and left(driver) is None


@pytest.mark.parametrize("seconds", [0, -1, "30", True, 1e9])
def test_a_clock_must_be_a_length_of_time(seconds):
    assert refused(TableDriver, move_seconds=seconds) == "bad_option"


def test_time_runs_out_only_at_the_deadline_and_only_for_awaited_seats():
    driver = TableDriver(move_seconds=30)
    driver.now += 29_999
    assert refused(driver.record, Expired, driver.id(0)) == "not_offered"
    driver.now += 1
    assert refused(driver.record, Expired, driver.id(1)) == "not_offered"
    driver.expire(0)
    assert (driver.table.waiting, driver.news()[0]["type"]) == ([1], "table.timeout")


def test_a_step_with_no_default_gets_the_bots_move_and_cannot_be_skipped():
    driver = TableDriver("wager", move_seconds=30)
    driver.now += 30_000
    assert refused(driver.record, Expired, driver.id(1)) == "not_offered"
    driver.expire(1)
    assert (driver.table.waiting, left(driver)) == ([0, 2], 0)
    assert "card." not in str(driver.news())


def test_undo_and_stand_ins_add_no_time_and_undoing_a_timeout_needs_consent():
    driver = TableDriver(move_seconds=30)
    driver.now += 25_000
    driver.play(0, "walk")
    driver.use(0, "undo")
    driver.use(0, "stand_in", player=driver.id(0))
    driver.use(0, "take_back")
    assert left(driver) == 5_000
    driver.expire(0)
    driver.use(0, "undo")
    driver.agree(1, 2)
    assert (driver.table.waiting, left(driver)) == ([0], 30_000)


def test_a_pause_and_an_outage_keep_the_time_that_was_left():
    driver = TableDriver(people=1, move_seconds=30)
    driver.now += 10_000
    driver.use(0, "pause")
    driver.now += 3_600_000
    assert left(driver) is None
    driver.use(0, "resume")
    driver.now += 60_000
    driver.record(Excused, 55_000)
    assert left(driver) == 15_000


def test_a_table_looks_deserted_once_everyone_has_missed_a_turn():
    driver = TableDriver(people=2, move_seconds=30)
    driver.expire(0)
    assert not looks_deserted(driver.table)
    driver.expire(1)
    assert looks_deserted(driver.table)
    driver.record(Rested)
    driver.now += 10**9
    driver.record(Woken)
    assert left(driver) == 30_000
    driver.use(1, "react", reaction="wow")
    assert not looks_deserted(driver.table)
