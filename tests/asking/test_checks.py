"""`check` catches each way of showing who is awake, and the search is not told."""

from dataclasses import dataclass

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Answers, Chance, Channel, Together
from longtable.engine.secrets.sampling import sample_position
from longtable.table.controls.pausing import looks_deserted
from longtable.table.records import Closed
from longtable.testing.checks.suite import check_game
from longtable.testing.fault import Fault
from tests.support.asking import Dark, Light, Owls
from tests.support.table_driver import TableDriver


@dataclass(frozen=True)
class AsksOpenly(Together):
    seats, offers, resolve = Dark.seats, Dark.offers, Dark.resolve


class ShorterWithoutOwls(Dark):
    def seconds_allowed(self, state):
        return 10 + 10 * len(state.awake())


class AnswersOpenly(Dark):
    answers = Answers.OPEN


class CountsTheHoots(Dark):
    def resolve(self, state, moves, flow):
        flow.tell("hoots", f"{len(moves)} hooted.")
        return super().resolve(state, moves, flow)


class SkipsAnEmptyNight(Light):
    def nights(self, state):
        return [self.night] if 0 in state.awake() else [self]


class ListsTheAwake(Owls):
    def public_view(self, scene):
        return {"awake": scene.state.awake() if isinstance(scene.step, Dark) else []}


class ShowsWhoAnswered(Owls):
    first = AnswersOpenly()

    def public_view(self, scene):
        return {"done": len(scene.answers)}


class IntroducesTheOwls(Owls):
    def secret_channels(self, state):
        return [Channel("owls", "Owls", tuple(state.awake()))]


def starting_with(step):
    game = Owls()
    game.first = step
    return game


@pytest.mark.parametrize(
    ("game", "evidence"),
    [
        (starting_with(AsksOpenly()), "only a Window keeps secret"),
        (starting_with(ShorterWithoutOwls()), "ShorterWithoutOwls.seconds_allowed"),
        (starting_with(CountsTheHoots()), "hooted"),
        (starting_with(SkipsAnEmptyNight(0, Dark())), "whether Dark opens"),
        (ListsTheAwake(), "/game/awake"),
        (ShowsWhoAnswered(), "/game/done"),
        (IntroducesTheOwls(), "secret_channels"),
    ],
)
def test_a_planted_leak_of_who_is_awake_is_caught(game, evidence):
    with pytest.raises(Fault) as caught:
        play_some(game)
    assert caught.value.kind == "leak"
    assert evidence in f"{caught.value.message} {caught.value.field}"


def play_some(game):
    return [check_game(Catalogue().add(game), 3, seed).table for seed in "abcdefghijkl"]


def test_the_honest_game_passes():
    assert any(table.unseen for table in play_some(Owls()))


def test_a_sample_is_the_same_whoever_is_awake_and_has_answered():
    driver = TableDriver(Catalogue().add(Owls()), people=4, seed="a")
    before, owls = driver.table.position, driver.state.awake()
    lark = min({0, 1, 2, 3}.difference(owls))
    driver.play(owls[0], "hoot", times=2)
    samples = [sample_position(driver.table.position, lark, Chance(key)) for key in "abcdefgh"]
    assert samples == [sample_position(before, lark, Chance(key)) for key in "abcdefgh"]
    assert len({tuple(sample.state.awake()) for sample in samples}) > 2


def test_a_secret_answer_leaves_a_stand_in_and_every_control_as_they_were():
    driver = TableDriver(Catalogue().add(Owls()), people=4, seed="a")
    owl = driver.state.awake()[0]
    driver.use(owl, "stand_in", player=driver.id(owl))
    before = driver.view(), [driver.controls(seat) for seat in range(4)]
    driver.play(owl, "hoot", times=2)
    assert (driver.view(), [driver.controls(seat) for seat in range(4)]) == before


class Endless(Dark):
    def resolve(self, state, moves, flow):
        flow.then(self)
        return state


def test_a_table_whose_windows_nobody_uses_counts_as_deserted():
    driver, deserted = TableDriver(Catalogue().add(starting_with(Endless()))), []
    for _ in range(5):
        driver.now += 30_000
        driver.record(Closed)
        deserted.append(looks_deserted(driver.table))
    assert deserted == [False] * 4 + [True]
