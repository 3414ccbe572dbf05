import pytest

from longtable.engine import Refusal
from longtable.testing import Fault, check, deal
from tests.support.tutorial import new_game_in
from tests.testing.mistakes import MISTAKES, PLAIN_HANDS, Mistake

SLOW_TO_FIND = {
    "a copy of a secret that an undo draws again",
    "a deck that was never declared",
    "dice that were never declared",
    "a tie broken by a set",
    "names as winners",
    "no ending",
}


def fault_in(game, seconds=12):
    with pytest.raises(Fault) as caught:
        check(game, seconds=seconds)
    return caught.value


@pytest.mark.parametrize("name", MISTAKES)
def test_a_beginners_mistake_is_found_with_its_field(tmp_path, name):
    mistake = MISTAKES[name]
    game = mistake.write(tmp_path)
    # Shortening a fault uses up most of the time allowed, so try a short time before the full one.
    with pytest.raises(Fault) as caught:
        for seconds in (2, 12 if name in SLOW_TO_FIND else 4):
            check(game, seconds=seconds)
    fault = caught.value
    assert fault.kind == mistake.kind, fault
    assert mistake.field in fault.field, fault


def test_the_moves_reported_are_the_fewest_and_repeat_the_fault(tmp_path):
    game = MISTAKES["an offer that is refused"].write(tmp_path)
    fault = fault_in(game)
    first, last = fault.trail.moves
    assert f'  2. seat {last[0]}: {{"type": "bid", "card": "{last[1]["card"]}"}}' in str(fault)
    match = deal(game, fault.trail.seats, fault.trail.seed, fault.trail.options)
    match.play(*first)
    with pytest.raises(Refusal, match=r"No\."):
        match.play(*last)


def test_a_pass_warns_when_no_secret_was_declared(tmp_path):
    (findings,) = check(Mistake("", "", PLAIN_HANDS).write(tmp_path), seconds=0.3)
    assert "holds no Pile or Secret" in str(findings)


def test_a_test_can_run_out_a_clock_undo_and_finish(tmp_path):
    match = deal(new_game_in(tmp_path, "bids"), seats=2)
    match.play(0, {"type": "bid", "card": match.state.hands[0].cards[0]})
    match.undo(0)
    assert match.view()["table"]["waiting"] == [0, 1]
    match.time_out(1)
    assert match.view()["table"]["waiting"] == [0]
    assert match.finish().view()["table"]["result"]["winners"]
