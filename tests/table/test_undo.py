import re

import pytest

from longtable.table.controls.undo import MOVES_KEPT
from longtable.table.snapshots import dump_table, load_table
from tests.support.table_driver import TableDriver, refused


def test_moves_that_revealed_nothing_are_undone_one_by_one_without_consent():
    driver = TableDriver()
    states = []
    for move in ("walk", "sort", "end"):
        states.append(driver.state)
        driver.play(0, move)
    for state in reversed(states):
        driver.use(0, "undo")
        assert (driver.state, driver.table.waiting, driver.table.requests) == (state, [0], ())
    assert refused(driver.use, 0, "undo") == "not_offered"
    assert driver.table.seq == len(driver.log) == 5 + 3 + 3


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
def test_undoing_a_reveal_needs_everyones_consent_and_says_what_was_seen(move, told):
    driver = TableDriver()
    before = driver.state
    card = {"card": "card.0" if move == "ask" else before.hands[0].cards[0]}
    driver.play(0, move, **({} if move in ("draw", "roll") else card))
    after = driver.state
    driver.use(0, "undo")
    assert driver.view()["table"]["requests"][0]["seen"] == (told,)
    assert told in driver.news()[0]["text"]
    assert not re.search(r"card\.\d", str(driver.view()["table"]) + str(driver.news()))
    assert refused(driver.agree, 0) == "not_offered"
    driver.agree(1)
    assert driver.state == after
    driver.agree(2)
    assert (driver.state.hands, driver.state.steps) == (before.hands, before.steps)
    assert sorted(driver.state.deck) == sorted(before.deck)
    assert driver.state.deck != before.deck


def test_further_undos_never_restore_a_deck_order_that_was_seen():
    driver = TableDriver()
    seen = driver.state.deck
    driver.play(0, "walk")
    driver.play(0, "draw")
    driver.use(0, "undo")
    driver.agree(1, 2)
    driver.use(0, "undo")
    assert driver.state.steps == 0
    assert driver.state.deck != seen


def test_an_undone_roll_is_rolled_afresh_and_a_free_undo_rerolls_nothing():
    def roll(driver):
        driver.play(0, "roll")
        return driver.state.steps

    asked, free, first = TableDriver(), TableDriver(), roll(TableDriver())
    roll(asked)
    asked.use(0, "undo")
    asked.agree(1, 2)
    free.play(0, "walk")
    free.use(0, "undo")
    assert roll(asked) != first == roll(free)


def test_undoing_past_anothers_move_needs_consent_and_undoes_theirs_too():
    driver = TableDriver()
    driver.play(0, "end")
    driver.play(1, "walk")
    driver.use(0, "undo")
    assert driver.table.requests[0].seen == ("This also takes back 1 later move by Seat 1.",)
    driver.agree(1, 2)
    assert (driver.state.steps, driver.table.waiting) == (0, [0])
    assert driver.news()[0]["to"] == 5


@pytest.mark.parametrize("ending", ["decline", "withdraw", "move"])
def test_an_undo_request_that_is_not_granted_undoes_nothing(ending):
    driver = TableDriver()
    driver.play(0, "draw")
    driver.use(0, "undo")
    request = driver.table.seq
    driver.agree(1)
    if ending == "move":
        driver.play(0, "draw")
    else:
        driver.use(2 if ending == "decline" else 0, ending, request=request)
    assert refused(driver.use, 2, "agree", request=request) == "not_offered"
    assert len(driver.state.hands[0]) >= 4


def test_a_stand_in_cannot_be_used_to_get_round_consent_and_bots_need_none():
    driver = TableDriver(people=2, bots=1)
    driver.use(0, "stand_in", player=driver.id(1))
    driver.play(0, "draw")
    driver.use(0, "undo")
    assert len(driver.state.hands[0]) == 4
    driver.agree(1)
    assert len(driver.state.hands[0]) == 3


def test_chat_neither_blocks_an_undo_nor_is_undone_and_old_prompts_stay_stale():
    driver = TableDriver()
    prompt = driver.table.position.prompt
    driver.play(0, "walk")
    driver.use(1, "chat", text="nice")
    driver.use(0, "undo")
    assert driver.state.steps == 0
    assert driver.table.chat[0].news.text == "nice"
    for old in (prompt, prompt + 1):
        assert refused(driver.play, 0, "walk", prompt=old) == "stale_prompt"


def test_a_sealed_choice_changes_freely_until_the_last_is_in():
    driver = TableDriver("wager")
    hand, prompt = driver.state.hands[0].cards, driver.table.position.prompt
    driver.play(0, "bid", card=hand[0])
    driver.play_at_random(1)
    driver.use(0, "undo")
    assert (driver.table.waiting, driver.table.position.prompt) == ([0, 2], prompt)
    assert "undo" not in driver.controls(0)
    driver.play(0, "bid", card=hand[1])
    driver.play_at_random(2)
    assert hand[0] in driver.state.hands[0] and hand[1] not in driver.state.hands[0]


@pytest.mark.parametrize("taker", [0, 2])
def test_undoing_opened_choices_lets_everyone_choose_again(taker):
    driver = TableDriver("wager")
    hands = driver.state.hands
    for seat in range(3):
        driver.play_at_random(seat)
    driver.use(taker, "undo")
    assert "The sealed choices were opened." in driver.table.requests[0].seen
    driver.agree(*{0, 1, 2} - {taker})
    assert (driver.table.waiting, driver.state.hands, driver.table.past) == ([0, 1, 2], hands, ())


def test_a_replaced_secret_value_counts_as_revealed():
    driver = TableDriver("wager", people=2)
    for seat in (0, 1, 0):
        driver.play_at_random(seat)
    driver.use(0, "undo")
    assert driver.table.requests


def test_a_finished_game_cannot_be_undone_and_only_recent_moves_can():
    driver = TableDriver()
    driver.play(0, "end")
    for _ in range(MOVES_KEPT):
        driver.play(1, "walk")
    assert refused(driver.use, 0, "undo") == "not_offered"
    driver.play(1, "stop")
    assert refused(driver.use, 1, "undo") == "game_over"


def test_a_snapshot_keeps_the_undo_history_and_its_shared_parts():
    driver = TableDriver()
    for move in ("walk", "sort", "walk"):
        driver.play(0, move)
    restored = load_table(driver.rules, dump_table(driver.table))
    assert restored == driver.table
    assert restored.past[0].before.state.deck is restored.position.state.deck


def test_the_table_is_told_when_a_changed_choice_ends_a_request():
    driver = TableDriver("wager")
    while not (driver.table.position.answers and len(driver.table.past) > 3):
        driver.play_at_random(driver.table.waiting[0])
    driver.use(2, "undo")
    (request,) = driver.table.requests
    driver.use(0, "undo")
    assert not driver.table.requests
    assert [item["request"] for item in driver.news() if "request" in item] == [request.id]
