"""The options for bots' levels and for hints."""

from dataclasses import replace
from typing import ClassVar

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Setting
from longtable.table.clocks import next_due
from longtable.table.hints import require_hint_allowed
from longtable.table.options import level_of
from longtable.table.reducer import new_table
from tests.games.bundled import BUNDLED
from tests.support.table_driver import Pottering, TableDriver, refused
from tests.table.test_seats import rematched


def levels(driver):
    return [seat["level"] for seat in driver.view()["table"]["seats"]]


def has_hints(driver):
    return driver.view()["table"]["options"]["hints"]


def test_each_bot_has_the_tables_level_until_the_host_gives_it_its_own():
    driver = TableDriver(people=2, bots=2, start=False, bot_level="easy")
    assert levels(driver) == [None, None, "easy", "easy"]
    hard = {"player": driver.id(2), "level": "hard"}
    assert refused(driver.use, 1, "set_bot_level", **hard) == "not_host"
    for wrong in ({"player": driver.id(1)}, {"level": "expert"}):
        assert refused(driver.use, 0, "set_bot_level", **hard | wrong) == "bad_choice"
    driver.use(0, "set_bot_level", **hard)
    driver.use(0, "set_option", option="bot_level", value="normal")
    driver.use(0, "start")
    driver.use(1, "stand_in", player=driver.id(1))
    assert levels(driver) == [None, "normal", "hard", "normal"]
    assert refused(driver.use, 0, "set_bot_level", **hard) == "table_started"


def test_hints_are_on_for_one_person_until_the_host_chooses():
    driver = TableDriver(people=1, bots=1, start=False)
    assert has_hints(driver) is True
    driver.sit("Heron")
    assert has_hints(driver) is False
    assert refused(driver.use, 2, "set_hints", hints="on") == "not_host"
    driver.use(0, "set_hints", hints="on")
    driver.use(0, "start")
    assert has_hints(driver) is True
    assert refused(driver.use, 0, "set_hints", hints="off") == "table_started"
    assert has_hints(TableDriver(people=1, bots=1, hints=False)) is False


def test_a_hint_for_a_game_that_was_played_out_is_refused_as_over():
    driver = TableDriver("wager", hints=True)
    while driver.table.status == "playing":
        driver.play_at_random(driver.table.waiting[0])
    assert refused(require_hint_allowed, driver.rules, driver.table, 0) == "game_over"


@pytest.mark.parametrize(
    "options", [{"hints": 1}, {"hints": "yes"}, {"bot_level": "expert"}, {"bot_level": None}]
)
def test_a_wrong_value_is_refused(options):
    assert refused(TableDriver, **options) == "bad_option"


@pytest.mark.parametrize("game", ["pottering", "wager"])
def test_a_rematch_keeps_levels_and_hints(game):
    driver = TableDriver(people=1, bots=2, start=False, bot_level="easy", hints=False)
    driver.use(0, "set_bot_level", player=driver.id(2), level="hard")
    table = rematched(driver, game, asker=0)
    assert (level_of(table, 1), level_of(table, 2)) == ("easy", "hard")
    assert table.options["hints"] is False


def test_a_game_keeps_a_setting_of_its_own_that_has_one_of_these_names():
    class Clues(Pottering):
        settings: ClassVar = {"hints": Setting("Hint tokens", {4: "Four", 8: "Eight"}, 8)}

    driver = TableDriver(Catalogue().add(Clues()), start=False, hints=4)
    assert has_hints(driver) == 4
    assert "set_hints" not in driver.controls(0)


@pytest.mark.parametrize(
    ("game", "setting"), [("genesia", {"ages": 3}), ("world-eater", {"length": "full"})]
)
def test_a_lobby_stored_before_these_options_deals_the_whole_game(game, setting):
    driver = TableDriver(BUNDLED[game], people=0, start=False)
    driver.table = new_table(replace(driver.log[0], options={"bot_seconds": 2}))
    driver.sit("Otter")
    driver.use(0, "add_bot")
    driver.use(0, "start")
    expected = {"bot_seconds": 2, "bot_level": "normal", "hints": True, **setting}
    assert driver.view()["table"]["options"] == expected
    assert driver.state == TableDriver(BUNDLED[game], people=1, bots=1).state


@pytest.mark.parametrize(("level", "wait"), [("normal", 3000), ("hard", 1000)])
def test_a_hard_bot_begins_to_think_before_its_pause_is_over(level, wait):
    driver = TableDriver(people=1, bots=1, bot_level=level, bot_seconds=3)
    driver.play(0, "end")
    assert next_due(driver.table) == driver.now + wait
