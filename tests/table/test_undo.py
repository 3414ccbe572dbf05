import re

import pytest

from longtable.table.controls.undo import MOVES_KEPT
from longtable.table.snapshots import dump_table, load_table
from tests.support.night import Night, refused


def test_moves_that_revealed_nothing_come_back_at_once_one_by_one():
    night = Night()
    states = []
    for move in ("walk", "sort", "end"):
        states.append(night.state)
        night.play(0, move)
    for state in reversed(states):
        night.use(0, "undo")
        assert (night.state, night.table.waiting, night.table.requests) == (state, [0], ())
    assert refused(night.use, 0, "undo") == "not_offered"
    assert night.table.seq == len(night.log) == 5 + 3 + 3


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("draw", "Seat 0 saw 1 hidden card."),
        ("lay", "Everyone saw 1 hidden card."),
        ("flash", "Everyone saw 1 hidden card."),
        ("give", "Seat 1 saw 1 hidden card."),
        ("roll", "Chance decided something, and would decide it afresh."),
        ("ask", "What happened depended on something hidden from Seat 0."),
    ],
)
def test_a_reveal_needs_everyone_and_they_are_told_what_was_seen(move, told):
    night = Night()
    before = night.state
    card = {"card": "card.0" if move == "ask" else before.hands[0].cards[0]}
    night.play(0, move, **({} if move in ("draw", "roll") else card))
    after = night.state
    night.use(0, "undo")
    assert night.view()["table"]["requests"][0]["seen"] == (told,)
    assert told in night.news()[0]["text"]
    assert not re.search(r"card\.\d", str(night.view()["table"]) + str(night.news()))
    assert refused(night.agree, 0) == "not_offered"
    night.agree(1)
    assert night.state == after
    night.agree(2)
    assert (night.state.hands, night.state.steps) == (before.hands, before.steps)
    assert sorted(night.state.deck) == sorted(before.deck)
    assert night.state.deck != before.deck


def test_a_glimpsed_order_never_comes_back_by_undoing_further():
    night = Night()
    seen = night.state.deck
    night.play(0, "walk")
    night.play(0, "draw")
    night.use(0, "undo")
    night.agree(1, 2)
    night.use(0, "undo")
    assert night.state.steps == 0
    assert night.state.deck != seen


def test_an_undone_roll_is_rolled_afresh_and_a_free_undo_rerolls_nothing():
    def roll(night):
        night.play(0, "roll")
        return night.state.steps

    asked, free, first = Night(), Night(), roll(Night())
    roll(asked)
    asked.use(0, "undo")
    asked.agree(1, 2)
    free.play(0, "walk")
    free.use(0, "undo")
    assert roll(asked) != first == roll(free)


def test_once_another_has_moved_it_needs_consent_and_takes_theirs_back_too():
    night = Night()
    night.play(0, "end")
    night.play(1, "walk")
    night.use(0, "undo")
    assert night.table.requests[0].seen == ("This also takes back 1 later move by Seat 1.",)
    night.agree(1, 2)
    assert (night.state.steps, night.table.waiting) == (0, [0])
    assert night.news()[0]["to"] == 5


@pytest.mark.parametrize("ending", ["decline", "withdraw", "move"])
def test_a_request_that_ends_otherwise_takes_nothing_back(ending):
    night = Night()
    night.play(0, "draw")
    night.use(0, "undo")
    request = night.table.seq
    night.agree(1)
    if ending == "move":
        night.play(0, "draw")
    else:
        night.use(2 if ending == "decline" else 0, ending, request=request)
    assert refused(night.use, 2, "agree", request=request) == "not_offered"
    assert len(night.state.hands[0]) >= 4


def test_a_stand_in_cannot_be_used_to_get_round_consent_and_bots_need_none():
    night = Night(people=2, bots=1)
    night.use(0, "stand_in", player=night.id(1))
    night.play(0, "draw")
    night.use(0, "undo")
    assert len(night.state.hands[0]) == 4
    night.agree(1)
    assert len(night.state.hands[0]) == 3


def test_chat_neither_blocks_an_undo_nor_is_undone_and_old_prompts_stay_dead():
    night = Night()
    prompt = night.table.position.prompt
    night.play(0, "walk")
    night.use(1, "chat", text="nice")
    night.use(0, "undo")
    assert night.state.steps == 0
    assert night.table.chat[0].news.text == "nice"
    for old in (prompt, prompt + 1):
        assert refused(night.play, 0, "walk", prompt=old) == "stale_prompt"


def test_a_sealed_choice_changes_freely_until_the_last_is_in():
    night = Night("wager")
    hand, prompt = night.state.hands[0].cards, night.table.position.prompt
    night.play(0, "bid", card=hand[0])
    night.play_at_random(1)
    night.use(0, "undo")
    assert (night.table.waiting, night.table.position.prompt) == ([0, 2], prompt)
    assert "undo" not in night.controls(0)
    night.play(0, "bid", card=hand[1])
    night.play_at_random(2)
    assert hand[0] in night.state.hands[0] and hand[1] not in night.state.hands[0]


@pytest.mark.parametrize("taker", [0, 2])
def test_undoing_opened_choices_lets_everyone_choose_again(taker):
    night = Night("wager")
    hands = night.state.hands
    for seat in range(3):
        night.play_at_random(seat)
    night.use(taker, "undo")
    assert "The sealed choices were opened." in night.table.requests[0].seen
    night.agree(*{0, 1, 2} - {taker})
    assert (night.table.waiting, night.state.hands, night.table.past) == ([0, 1, 2], hands, ())


def test_a_replaced_secret_value_counts_as_revealed():
    night = Night("wager", people=2)
    for seat in (0, 1, 0):
        night.play_at_random(seat)
    night.use(0, "undo")
    assert night.table.requests


def test_a_finished_game_stays_so_and_only_recent_moves_are_kept():
    night = Night()
    night.play(0, "end")
    for _ in range(MOVES_KEPT):
        night.play(1, "walk")
    assert refused(night.use, 0, "undo") == "not_offered"
    night.play(1, "stop")
    assert refused(night.use, 1, "undo") == "game_over"


def test_a_snapshot_keeps_the_past_and_what_it_shares():
    night = Night()
    for move in ("walk", "sort", "walk"):
        night.play(0, move)
    restored = load_table(night.rules, dump_table(night.table))
    assert restored == night.table
    assert restored.past[0].before.state.deck is restored.position.state.deck


def test_the_table_is_told_when_a_changed_choice_ends_a_request():
    night = Night("wager")
    while not (night.table.position.answers and len(night.table.past) > 3):
        night.play_at_random(night.table.waiting[0])
    night.use(2, "undo")
    (request,) = night.table.requests
    night.use(0, "undo")
    assert not night.table.requests
    assert [item["request"] for item in night.news() if "request" in item] == [request.id]
