from dataclasses import dataclass

import pytest

from longtable.engine import NoUndo, Refusal, UndoByConsent
from longtable.table.snapshots import dump_table, load_table
from longtable.table.views.builder import Reader, Views
from tests.support.table_driver import Potter, Pottering, TableDriver, refused
from tests.table.test_banks import rules_with

FINAL, ASKED = NoUndo("Sorting is for good."), UndoByConsent("A step was taken.")


@dataclass(frozen=True)
class Strict(Potter):
    def undo_rule(self, state, move):
        return {"sort": FINAL, "walk": ASKED}.get(move.type)

    def lapse(self, state, flow):
        flow.then(Strict((self.seat + 1) % len(state.hands)))
        return state


def start(self, setup, flow):
    state = Pottering.start(self, setup, flow)
    flow.queued[:] = [Strict(0)]
    return state


def reason(driver, seat):
    """What a seat is told, which is the same in its view as when it tries."""
    assert "undo" not in driver.controls(seat)
    with pytest.raises(Refusal, match=(shown := driver.view(seat)["you"]["why_no_undo"])):
        driver.use(seat, "undo")
    return shown


def test_the_host_turns_undo_off_and_on_before_the_deal():
    driver = TableDriver(start=False)
    assert refused(driver.use, 1, "set_undo", undo="off") == "not_host"
    driver.use(0, "set_undo", undo="off")
    driver.use(0, "start")
    assert "why_no_undo" not in driver.view(0)["you"]
    driver.play(0, "walk")
    assert reason(driver, 0) == "Undo is turned off at this table."
    assert refused(driver.use, 0, "set_undo", undo="on") == "table_started"


def test_with_undo_off_a_sealed_answer_stands_too():
    driver = TableDriver("wager", undo=False)
    driver.play_at_random(0)
    assert reason(driver, 0) == "Undo is turned off at this table."


def test_a_game_without_undo_overrules_its_steps_and_the_host():
    rules = rules_with(start=start, undo_rule=NoUndo("No second thoughts."))
    assert "set_undo" not in TableDriver(rules, start=False).controls(0)
    driver = TableDriver(rules, undo=True)
    driver.play(0, "walk")
    assert reason(driver, 0) == "No second thoughts."


def test_a_final_move_also_keeps_the_moves_before_it_but_not_those_after():
    driver = TableDriver(rules_with(start=start))
    driver.play(0, "end")
    views = Views.of_everyone(driver.rules, driver.table)
    driver.play(1, "sort")
    assert reason(driver, 0) == reason(driver, 1) == FINAL.reason
    assert views.after(driver.table, ()).view(Reader(driver.id(0))) == driver.view(0)
    driver.play(1, "end")
    driver.use(1, "undo")
    assert (driver.table.waiting, reason(driver, 1)) == ([1], FINAL.reason)
    assert load_table(driver.rules, dump_table(driver.table)).past == driver.table.past


@pytest.mark.parametrize("attributes", [{"start": start}, {"undo_rule": ASKED}])
def test_a_move_that_reveals_nothing_can_still_need_consent(attributes):
    driver = TableDriver(rules_with(**attributes))
    driver.play(0, "walk")
    driver.use(0, "undo")
    assert (driver.state.steps, driver.table.requests[0].seen) == (1, (ASKED.reason,))
    driver.agree(1, 2)
    assert driver.state.steps == 0
