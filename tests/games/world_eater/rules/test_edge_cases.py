"""Bad input is refused in a player's words, and an empty deck or a full edge stalls nothing."""

from itertools import product

import pytest

from longtable.engine import Refusal
from longtable.engine.position import play
from tests.games.world_eater.support.scenario import (
    CONTENT,
    FIRST,
    LAST,
    NAMES,
    PARTY,
    SECOND,
    THIRD,
    Scenario,
    at,
    card,
)

# Its edge is two squares: one in the middle of the north side, and one of the west.
WALLED = [
    "###.####",
    "#......#",
    "#......#",
    "...T...#",
    "#......#",
    "#.GGGG.#",
    "#m...AA#",
    "########",
]
MOVE_TYPES = (
    "move move_and_end march retreat travel fly summon dismiss attack cast discard open"
    " begin_summoning"
)
JUNK = [None, True, 1.5, -1, 10**30, "", "\ud800", [], [[]], {}, {"a": []}, "magic.halo"]


@pytest.mark.parametrize(
    ("unit", "reason"),
    [
        ("sefa", "Sefa is not yours to command. It is Larond’s turn."),
        ("vorrath", "Vorrath is not yours to command. It is Larond’s turn."),
        ("orrin", "Orrin cannot act now. It is Larond’s turn."),
        ("husk", "Husk is not in play. It is Larond’s turn."),
        ("nobody", "Name the unit whose turn it is: Larond."),
    ],
)
def test_a_move_with_another_unit_is_refused(unit, reason):
    game = Scenario(3).turn_of("larond")
    assert game.choices("move", "unit") == [card("larond")]
    assert game.refusal("move", unit=unit, to=at(6, 0)) == reason


def test_another_seat_cannot_move_the_active_unit():
    assert Scenario(3).turn_of("larond").refusal("move", 2, to=at(6, 0)) == "It is not your turn."


def test_the_refusal_of_a_card_that_is_not_held_does_not_reveal_where_it_is():
    game = (
        Scenario().put("husk", 6, 0).deal(0, "cleave", "halo").deal(1, "slash", "feint", "shroud")
    )
    game.turn_of("larond")
    reasons = {
        game.refusal(type, card=name, target="husk")
        for type in ("attack", "cast", "discard")
        for name in ("cleave", "lunge", "halo", "stasis", "no-such-card")
    }
    assert reasons == {"You can use only a card of that kind from your own hand."}


def test_an_ally_cannot_be_attacked():
    game = Scenario().group_on_edge().put("husk", 0, 0).deal(1, "slash").turn_of("larond")
    assert "only at an enemy" in game.refusal("attack", card="slash", target="orrin")


@pytest.mark.parametrize("name", ["larond", "moss-titan", "vorrath", "bone-sage"])
def test_junk_in_any_field_of_any_move_is_refused(name):
    game = (
        Scenario()
        .group_on_edge()
        .put("vorrath", 0, 0)
        .put("bone-sage", 1, 2)
        .put("moss-titan", 2, 2)
    )
    game.put("husk", 0, 0, SECOND).deal(0, "slash", "shroud").deal(1, "feint", "sunlance")
    seat = game.turn_of(name).waiting[0]
    for type, held, field, junk in product(
        MOVE_TYPES.split(),
        game.own(seat)["hand"],
        ["type", "unit", "to", "card", "cards", "target", "planet"],
        JUNK,
    ):
        action = {"type": type, "unit": card(name), "card": held, "extra": 0, field: junk}
        with pytest.raises(Refusal):
            play(game.position, seat, action, NAMES)


def test_a_boxed_in_protagonist_can_still_fight_or_pass():
    game = Scenario().put("larond", 0, 0).put("husk", 1, 0).put("void-mite", 0, 1).turn_of("larond")
    assert list(game.offers) == ["attack", "discard", "end", "end_all"]
    assert (
        game.own(1)["barred"]["move"] == game.own(1)["barred"]["retreat"] == "Larond is boxed in."
    )


def test_a_boxed_in_mastermind_with_nothing_to_do_is_passed_over():
    game = Scenario().boss_stage().change(artifacts={}).put("vorrath", 0, 0)
    game.put("husk", 1, 0).put("void-mite", 0, 1).turn_of("ishka").do("end")
    assert game.active == "husk"


def walled_in():
    game = Scenario(layout=WALLED)
    for column, name in enumerate(PARTY):
        game.put(name, column, 3)
    return game.put("husk", 0, 3, SECOND).put("void-mite", 3, 0, SECOND)


def test_the_guard_lands_further_in_when_the_edge_is_full():
    game = walled_in().turn_of("larond").do("travel", planet=SECOND)
    assert [game[name]["square"] for name in PARTY] == [at(1, 3), at(1, 4), at(1, 2), at(1, 5)]


def test_the_mastermind_is_not_offered_a_planet_whose_edge_is_full():
    game = walled_in().put("vorrath", 3, 0, LAST).turn_of("vorrath")
    assert game.choices("fly", "planet") == [FIRST, THIRD]
    assert "room on its edge" in game.refusal("fly", planet=SECOND, to=at(3, 0))


def test_a_magic_chest_stays_shut_while_the_deck_is_empty():
    game = Scenario().put("larond", 0, 7).deal(0, *CONTENT.magic).turn_of("larond")
    assert "deck is empty" in game.refusal("open")
    game.until("vorrath").do("cast", card="shroud", target="vorrath")
    assert len(game.held(0, "magic")) == 21


def test_an_attack_can_be_cycled_with_an_empty_deck():
    game = Scenario().put("husk", 6, 0).deal(1, "slash", "feint").turn_of("larond")
    game.change(attack_deck=game.state.attack_deck.holding(()))
    action = {"type": "discard", "unit": card("larond"), "card": card("slash")}
    hand = play(game.position, 1, action, NAMES).position.state.hands[1].attacks
    assert hand.cards == (card("feint"), card("slash"))


def test_an_empty_auxiliary_deck_reveals_nothing():
    game = Scenario().group_on_edge().turn_of("larond")
    game.change(auxiliary_deck=game.state.auxiliary_deck.holding(()))
    action = {"type": "travel", "unit": card("larond"), "planet": SECOND}
    assert [news.type for news in play(game.position, 1, action, NAMES).news] == ["travel"]


def test_the_artifacts_and_the_antagonists_can_run_out():
    game = Scenario().equip("orrin", *CONTENT.artifacts).put("larond", 5, 7)
    game.change(round=12, slain=tuple(CONTENT.antagonists)).turn_of("larond")
    assert "no artifact left" in game.refusal("open")
    assert "No antagonist is left" in game.until("vorrath").refusal("summon", card="husk", to=0)
    assert game.end_round(4).public["race"]["mastermind"] == ()


def test_a_player_with_no_living_protagonist_is_never_asked_not_even_to_vote():
    game = Scenario(5).remove("orrin").group_on_edge().put("moss-titan", 7, 2).turn_of("larond")
    assert game.do("travel", planet=SECOND).waiting == [3, 4]
    game.do("stay", 3).do("stay", 4)
    while game.state.round < 4:
        assert game.waiting != [2]
        game.do("end")
