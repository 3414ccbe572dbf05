"""Leaks planted in the example game of hints, and the warnings that do not fail a check."""

from pathlib import Path

import pytest

from longtable.catalogue.catalogue import rules_named
from longtable.table.controls.undo import objections
from longtable.testing import Fault, check, deal
from longtable.testing.checks.dealing import check_deals
from longtable.testing.checks.suite import check_game

EXAMPLE = Path(__file__).parents[2] / "examples/lantern-night/game.py"
TELL = '        flow.tell("whispered", text)\n'
SHOW = "        flow.show(*hand)\n"
IN_WORDS = (
    '        flow.tell("more", f"It is the {colour(hand.cards[0])} {number(hand.cards[0])}")\n'
)
BY_ID = '        flow.tell("more", "See.", card=hand.cards[0])\n'
COPIED = "        state = replace(state, matches=3 + int(number(hand.cards[0])))\n"
REVEAL = ".reveal(has(about), DECK)"


def changed(folder, *edits):
    source = EXAMPLE.read_text()
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    (folder / "game.py").write_text(source)
    return folder


def play(folder, *edits):
    rules = rules_named(str(changed(folder, *edits)))[0]
    for seed in "abc":
        check_game(rules, 2, seed)


@pytest.mark.parametrize("excuse", ["", SHOW], ids=["plain", "shown"])
@pytest.mark.parametrize(
    ("leak", "field"),
    [(IN_WORDS, "the news “more”"), (BY_ID, "/news/"), (COPIED, "/game/matches")],
    ids=["in words", "by id", "through a plain field"],
)
def test_a_hint_that_gives_away_more_is_a_leak_even_if_shown(tmp_path, leak, field, excuse):
    with pytest.raises(Fault) as caught:
        play(tmp_path, (TELL, TELL + excuse + leak))
    assert caught.value.kind == "leak"
    assert field in caught.value.field


@pytest.mark.parametrize(
    "edit",
    [
        (REVEAL, ""),
        (REVEAL, ".reveal(has(about), DECK, to=[friend])"),
        (
            "as_known(card) for card in hands[seat].possible(DECK)",
            "as_known([c]) for c in hands[seat]",
        ),
    ],
    ids=["not declared", "declared to fewer than hear it", "one's own hand in view"],
)
def test_what_was_not_revealed_to_a_viewer_is_a_leak(tmp_path, edit):
    with pytest.raises(Fault) as caught:
        play(tmp_path, edit)
    assert caught.value.kind == "leak"


def test_a_card_revealed_whole_may_be_named(tmp_path):
    play(tmp_path, (REVEAL, ".reveal(str, DECK)"), (TELL, TELL + BY_ID + IN_WORDS))


def test_check_warns_of_a_show_that_hides_leaks_and_of_an_unused_detail(tmp_path):
    edits = (REVEAL, ""), (TELL, TELL + SHOW), ("out_of=TOP_SCORE", "out_of='twelve'")
    (findings,) = check(changed(tmp_path, *edits), seconds=0.5)
    assert "Warning: flow.show declares that everyone saw the whole" in str(findings)
    assert "Warning: A detail of flow.finish is not used: out_of=" in str(findings)


def test_dropping_the_undealt_cards_is_warned_of(tmp_path):
    dropped = changed(tmp_path, ("return State(deck, ", "return State(deck.take(9)[1], "))
    (warning,) = check_deals(rules_named(str(dropped))[0], 2, {})
    assert "“lantern” that are not dealt" in warning
    assert check_deals(rules_named(str(EXAMPLE))[0], 2, {}) == []


def test_taking_back_a_hint_needs_consent_and_takes_back_the_clue():
    match = deal(EXAMPLE, 2)
    before = match.state
    whisper = {"type": "whisper", "player": 1, "about": before.hands[1].cards[0].split(".")[0]}
    match.play(0, whisper)
    assert objections(match.table, 0) == ("Part of a secret was revealed.",)
    match.undo(0)
    assert match.state.hands == before.hands
