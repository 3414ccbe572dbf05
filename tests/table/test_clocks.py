import pytest

from longtable.table.controls.pausing import looks_deserted
from longtable.table.records import Excused, Expired, Rested, Woken
from tests.support.night import Night, refused


def left(night):
    clock = night.view()["table"]["clock"]
    return clock and clock["deadline"] - night.now


def test_each_decision_gets_the_full_time_and_chat_gets_none():
    night = Night(move_seconds=30)
    night.now += 20_000
    night.use(0, "chat", text="hmm")
    assert left(night) == 10_000
    night.play(0, "walk")
    assert left(night) == 30_000


def test_the_host_sets_and_removes_the_clock():
    night = Night(start=False)
    night.use(0, "set_clock", seconds=86_400)
    assert night.table.options["move_seconds"] == 86_400
    night.use(0, "set_clock", seconds=0)
    night.use(0, "start")
    assert "move_seconds" not in night.table.options and left(night) is None


@pytest.mark.parametrize("seconds", [0, -1, "30", True, 1e9])
def test_a_clock_must_be_a_length_of_time(seconds):
    assert refused(Night, move_seconds=seconds) == "bad_option"


def test_time_runs_out_only_when_due_and_only_for_whoever_owes():
    night = Night(move_seconds=30)
    night.now += 29_999
    assert refused(night.record, Expired, night.id(0)) == "not_offered"
    night.now += 1
    assert refused(night.record, Expired, night.id(1)) == "not_offered"
    night.expire(0)
    assert (night.table.waiting, night.news()[0]["type"]) == ([1], "table.timeout")


def test_a_step_with_no_default_gets_the_bots_move_and_cannot_be_skipped():
    night = Night("wager", move_seconds=30)
    night.now += 30_000
    assert refused(night.record, Expired, night.id(1)) == "not_offered"
    night.expire(1)
    assert (night.table.waiting, left(night)) == ([0, 2], 0)
    assert "card." not in str(night.news())


def test_no_undo_or_stand_in_buys_time_and_a_timeout_is_not_free_to_undo():
    night = Night(move_seconds=30)
    night.now += 25_000
    night.play(0, "walk")
    night.use(0, "undo")
    night.use(0, "stand_in", player=night.id(0))
    night.use(0, "take_back")
    assert left(night) == 5_000
    night.expire(0)
    night.use(0, "undo")
    night.agree(1, 2)
    assert (night.table.waiting, left(night)) == ([0], 30_000)


def test_a_pause_and_an_outage_keep_the_time_that_was_left():
    night = Night(people=1, move_seconds=30)
    night.now += 10_000
    night.use(0, "pause")
    night.now += 3_600_000
    assert left(night) is None
    night.use(0, "resume")
    night.now += 60_000
    night.record(Excused, 55_000)
    assert left(night) == 15_000


def test_a_table_looks_deserted_once_everyone_has_missed_a_turn():
    night = Night(people=2, move_seconds=30)
    night.expire(0)
    assert not looks_deserted(night.table)
    night.expire(1)
    assert looks_deserted(night.table)
    night.record(Rested)
    night.now += 10**9
    night.record(Woken)
    assert left(night) == 30_000
    night.use(1, "react", reaction="wow")
    assert not looks_deserted(night.table)
