import pytest

from tests.games.genesia.scenario import CONTENT, GAME, at, people


def test_ge10_phases_run_in_order_and_a_pass_is_final():
    game = at("growth", people(hand="pyramids"), people(hand="ziggurat"), order=(1, 0))
    game.do(1, "recruit", region="b0", clans=1).do(1, "recruit", region="b0", clans=1)
    turns = []
    while game.public["age"] == 1:
        (seat,) = game.waiting
        turns.append((game.public["phase"], seat))
        game.do(seat, "pass")
        if seat == 1:
            assert game.refused(1, "recruit", region="b0", clans=1) == "It is not your turn."
    assert turns == [(p, seat) for p in ("growth", "expansion", "attack", "end") for seat in (1, 0)]


def test_ge11_a_card_is_played_only_in_its_phase():
    game = at("growth", people(hand="herding pyramids"))
    assert game.offers()["play"]["card"]["one"] == ["card.herding"]
    reason = "Pyramids can be played only at the end of the age."
    assert game.refused(0, "play", card="card.pyramids") == reason
    assert game.own()["peoples"][0]["blocked"] == {"card.pyramids": reason}


def test_ge11_a_cards_cost_is_paid_on_playing():
    cost = CONTENT.cards["card.calendar"].cost
    game = at("growth", people(coins=cost, hand="calendar")).do(0, "play", card="card.calendar")
    assert (game.coins[0], game.own()["hand"]) == (0, [])
    poor = at("growth", people(coins=1, hand="calendar"))
    assert "play" not in poor.offers()
    assert poor.refused(0, "play", card="card.calendar") == (
        f"Calendar costs {cost} coins, and you have 1."
    )


def test_ge11_a_face_says_when_a_card_is_played_and_when_it_applies():
    face = GAME.faces(CONTENT)["cards"]["card.chiefdom"]
    assert (face["phase"], face["applies"], face["lasts"]) == ("growth", ["expansion"], "age")


def test_a_playable_card_waits_for_its_owners_turn():
    game = at("growth", people(), people(hand="herding"))
    assert "your turn" in game.own(1)["peoples"][0]["blocked"]["card.herding"]
    assert game.do(0, "pass").own(1)["peoples"][0]["blocked"] == {}


def test_only_cards_in_hand_can_be_played_or_discarded():
    game = at("growth", people(hand="herding"), people(hand="calendar"))
    for move in ("play", "discard"):
        assert game.refused(0, move, card="card.calendar") == "That card is not in your hand."


def test_a_card_needs_a_region_that_fits_it():
    game = at("growth", people(hand="river-tribes"))
    assert "Choose a region that fits" in game.refused(
        0, "play", card="card.river-tribes", region="g0"
    )
    full = at("growth", people(hand="river-tribes", cities="a1 a2 a3 a4 a5"))
    assert full.refused(0, "play", card="card.river-tribes") == "No region fits this card now."


def test_a_cards_other_effects_still_happen_when_no_region_fits():
    game = at("expansion", people(hand="trading-post"), age=2)
    game.do(0, "play", card="card.trading-post")
    assert (game.cities(), game.public["peoples"][0]["in_force"]) == ([], ("card.trading-post",))


def test_ge12_a_card_is_discarded_for_4_coins_at_any_time_in_ones_own_turn():
    hand = "herding pyramids ziggurat calendar sail"
    game = at("growth", people(coins=0, hand=hand, clans={"g1": 3}), people(clans={"g2": 1}))
    for count, asking in enumerate(("grow", "expand", "prepare"), 1):
        game.idle_until(asking=asking).do(0, "discard", card=game.own()["hand"][0])
        assert (game.coins[0], game.waiting) == (4 * count, [0])
    game.do(0, "pass").do(0, "war").do(0, "discard", card="card.sail")
    assert (game.coins[0], game.public["asking"]) == (16, "attack")


def test_ge13_recruits_cost_2_coins_each_and_join_the_homeland():
    game = at("growth", people(coins=7))
    assert game.offers()["recruit"]["region"] == {
        "one": ["a0"],
        "then": {"a0": {"clans": {"min": 1, "max": 3}}},
    }
    assert game.refused(0, "recruit", region="a0", clans=4) == (
        "Recruiting 4 clans costs 8 coins, and you have 7."
    )
    game.do(0, "recruit", region="a0", clans=3)
    assert (game.clans(), game.coins[0]) == ({"a0": 3}, 1)
    assert list(game.offers()) == ["pass"]


def test_ge13_ones_own_cities_take_recruits_in_later_ages():
    peoples = people(cities="g1", clans={"a3": 1}), people(cities="g2")
    assert at("growth", *peoples).offers()["recruit"]["region"]["one"] == ["a0"]
    game = at("growth", *peoples, age=2)
    assert game.own()["recruit_prices"] == {"a0": 2, "g1": 2}
    for region in ("a3", "g2", "b0"):
        assert "only in your homeland" in game.refused(0, "recruit", region=region, clans=1)


def test_ge13_clans_do_not_move_in_growth():
    game = at("growth", people(clans={"a0": 1}))
    assert "only in your expansion turn" in game.refused(0, "move", origin="a0", to="a1", clans=1)


def test_the_news_of_a_card_lists_what_it_changed():
    game = at("expansion", people(clans={"a1": 1}, hand="mud-bricks"))
    game.do(0, "play", card="card.mud-bricks", region="a1")
    assert game.news[-1].text == "Ann plays Mud Bricks on Barleymead."
    assert game.heard("played") == [
        {
            "people": 0,
            "card": "card.mud-bricks",
            "region": "a1",
            "coins": [0, 0],
            "clans": [{"people": 0, "region": "a0", "change": 2}],
            "cities": [{"people": 0, "region": "a1", "change": 1}],
        }
    ]


@pytest.mark.parametrize(
    ("phase", "coins", "hand", "needed"),
    [
        ("end", 0, "pyramids herding", {"card.pyramids": 1}),
        ("end", 0, "pyramids", {}),
        ("end", 3, "pyramids herding", {}),
        ("growth", 0, "pyramids calendar", {"card.calendar": 1}),
        ("expansion", 0, "sail herding", {"card.sail": 1}),
        ("attack", 0, "war-band herding", {}),
    ],
    ids=["end", "no other card", "affordable", "only this phase", "exact", "no region fits"],
)
def test_the_view_says_which_cards_discards_would_pay_for(phase, coins, hand, needed):
    game = at(phase, people(coins, hand=hand))
    assert game.own()["peoples"][0]["discards_needed"] == needed
    for card in needed:
        (other,) = set(game.own()["hand"]) - {card}
        game.do(0, "discard", card=other).do(0, "play", card=card)
