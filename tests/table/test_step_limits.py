from dataclasses import dataclass

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.errors import BrokenRule
from longtable.table.controls.pausing import looks_deserted
from tests.support.table_driver import Potter, Pottering, TableDriver, refused


@dataclass(frozen=True)
class Hurried(Potter):
    seconds: float

    def seconds_allowed(self, state):
        return self.seconds


def hurried(seconds=10, **options):
    class Hurrying(Pottering):
        def start(self, setup, flow):
            state = super().start(setup, flow)
            flow.queued[:] = [Hurried(1, seconds)]
            return state

    return TableDriver(Catalogue([Hurrying()]).rules_of("pottering"), **options)


def left(driver):
    clock = driver.view()["table"]["clock"]
    return clock and clock["deadline"] - driver.now


@pytest.mark.parametrize(("clock", "then"), [(None, None), (3, 3000), (86_400, 86_400_000)])
def test_a_steps_limit_replaces_the_tables_clock_for_that_step(clock, then):
    driver = hurried(move_seconds=clock)
    assert left(driver) == 10_000
    driver.expire(1)
    assert (driver.table.waiting, left(driver)) == ([2], then)


def test_a_pause_and_an_undo_keep_what_was_left_of_a_steps_limit():
    driver = hurried()
    driver.now += 4000
    driver.use(0, "pause")
    driver.agree(1, 2)
    driver.now += 60_000
    driver.use(0, "resume")
    driver.play(1, "end")
    driver.use(1, "undo")
    assert left(driver) == 6000


def test_missing_a_short_step_lets_a_table_rest_but_costs_no_seat_under_a_long_clock():
    driver = hurried(people=2, move_seconds=86_400)
    driver.expire(1)
    assert refused(driver.use, 0, "stand_in", player=driver.id(1)) == "bad_choice"
    driver.expire(0)
    assert looks_deserted(driver.table)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), 1e9])
def test_a_limit_that_is_no_length_of_time_is_the_games_fault(seconds):
    with pytest.raises(BrokenRule, match="seconds_allowed"):
        hurried(seconds)
