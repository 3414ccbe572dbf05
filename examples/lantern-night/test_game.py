from pathlib import Path

from longtable.testing import check, deal

GAME = Path(__file__).parent


def test_the_game_passes_the_suite_with_no_warning() -> None:
    (findings,) = check(GAME, seconds=1)
    assert not findings.warnings


def test_a_whisper_tells_which_cards_have_a_colour_and_which_do_not() -> None:
    match = deal(GAME, seats=2, seed="mixed")
    colours = [card.split(".")[0] for card in match.state.hands[1]]
    assert len(set(colours)) > 1, "This deal should have a card that the whisper leaves out."
    told = colours[0]
    match.play(0, {"type": "whisper", "player": 1, "about": told})
    view = match.view(1)
    assert view["you"]["game"]["your_cards"] == [f"{c if c == told else '?'}.?" for c in colours]
    assert view["game"]["knows"][1] == [c if c == told else f"not {told}" for c in colours]


def test_everyone_loses_together_with_the_last_match() -> None:
    match = deal(GAME, seats=3, seed="any")
    while match.table.waiting:
        match.play(match.table.waiting[0], {"type": "hang", "card": 0})
    standings = match.view()["table"]["standings"]
    (everyone,) = standings["teams"]
    assert (standings["kind"], match.state.matches, everyone["won"]) == ("cooperative", 0, False)
    assert everyone["score"] == sum(match.state.strings.values())


def test_a_bot_hangs_a_card_that_it_was_told_is_a_one() -> None:
    deals = (deal(GAME, seats=2, seed=str(seed)) for seed in range(20))
    match = next(each for each in deals if ".1." in each.state.hands[1].cards[2])
    match.play(0, {"type": "whisper", "player": 1, "about": "1"})
    match.play(1, match.bot_action(1))
    assert sum(match.state.strings.values()) == 1
