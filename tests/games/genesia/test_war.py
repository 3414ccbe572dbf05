import pytest

from tests.games.genesia.scenario import at, at_war, people


def two_fronts(**setting):
    first, second = people(clans={"g1": 3, "g4": 1}), people(clans={"g2": 1, "g5": 3})
    return at("attack", first, second, **setting)


def test_ge18_if_all_choose_peace_the_phase_ends():
    game = two_fronts().do(0, "peace")
    assert game.heard("war_or_peace") == []
    game.do(1, "peace")
    assert game.heard("war_or_peace") == [{"round": 1, "war": (), "peace": [0, 1], "unable": []}]
    assert game.public["age"] == 2


def test_ge19_each_who_chose_war_attacks_once_in_turn_order():
    game = two_fronts(order=(1, 0)).do(0, "war").do(1, "war")
    assert (game.waiting, game.public["at_war"]) == ([1], (1, 0))
    assert game.refused(1, "pass") == "You chose war, so you must make one attack."
    game.do(1, "attack", origin="g5", to="g4", clans=1).do(1, "advance", clans=0)
    assert (game.waiting, list(game.offers())) == ([0], ["attack"])


def test_ge19_peace_binds_nobody_in_the_next_round():
    game = two_fronts().do(0, "war").do(1, "peace")
    game.do(0, "attack", origin="g1", to="g2", clans=1).do(0, "advance", clans=1)
    assert (game.public["round"], list(game.offers(1))) == (2, ["war", "peace"])


def test_ge19_war_is_offered_only_to_those_who_can_attack():
    game = at("attack", people(clans={"g1": 2}), people(clans={"g2": 1}))
    assert game.waiting == [0]
    assert game.do(0, "war").heard("war_or_peace")[0]["unable"] == [1]


def test_ge19_a_player_whose_targets_have_vanished_is_skipped():
    game = at("attack", people(clans={"g1": 4, "g3": 1}), people(clans={"g2": 2}))
    game.do(0, "war").do(1, "war").do(0, "attack", origin="g1", to="g2", clans=1)
    assert game.heard("no_target") == [{"people": 1}]
    assert game.public["round"] == 2


def test_ge19_there_is_no_recruiting():
    game = at_war(people(clans={"g1": 2}), people(clans={"g2": 1}))
    assert "only in your growth or expansion" in game.refused(0, "recruit", region="a0", clans=1)


@pytest.mark.parametrize(
    ("origin", "to", "reason"),
    [
        ("a6", "a4", "takes 4 clans, and you have 3 there"),
        ("a6", "a5", "takes 5 clans, and you have 3 there"),
        ("a6", "g2", "Coral Strand is not next to Goldgate"),
        ("a6", "g5", "No rival occupies Slate Strand"),
        ("g3", "g1", "You have none of your clans in Mount Dawn"),
        ("b1", "b0", "A homeland cannot be attacked"),
        ("a6", None, "no such region"),
    ],
)
def test_ge20_an_attack_needs_an_adjacent_rival_with_fewer_clans(origin, to, reason):
    rival = people(clans={"g1": 2, "a4": 3, "a5": 4, "g2": 1, "b0": 1})
    game = at_war(people(clans={"a6": 3, "b1": 5}), rival)
    assert {o: list(ends) for o, ends in game.own()["battles"].items()} == {"a6": ["g1"]}
    assert game.offers()["attack"]["from"]["one"] == ["a6"]
    assert reason in game.refused(0, "attack", origin=origin, to=to, clans=1)


@pytest.mark.parametrize(("homeland", "target"), [("a0", "a1"), ("b0", "b1")])
def test_ge17_any_homeland_can_be_attacked_from(homeland, target):
    game = at_war(people(clans={homeland: 2}), people(clans={target: 1}))
    assert game.do(0, "attack", origin=homeland, to=target, clans=1).clans(1) == {}


@pytest.mark.parametrize(("named", "left", "defenders"), [(1, 4, 2), (3, 2, 0), (5, 0, 0)])
def test_ge21_both_sides_lose_the_number_named(named, left, defenders):
    game = at_war(people(clans={"g1": 5}), people(clans={"g2": 3}))
    assert "only 5 of your clans" in game.refused(0, "attack", origin="g1", to="g2", clans=6)
    shown = game.own()["battles"]["g1"]["g2"][named - 1]
    assert (shown["attacker_loses"], shown["defender_loses"]) == (5 - left, 3 - defenders)
    game.do(0, "attack", origin="g1", to="g2", clans=named)
    assert (game.clans(0).get("g1", 0), game.clans(1).get("g2", 0)) == (left, defenders)


def test_ge3_fallen_pieces_return_to_supply():
    game = at_war(people(clans={"g1": 3}), people(clans={"g2": 1}, cities="g2"))
    game.do(0, "attack", origin="g1", to="g2", clans=1).do(0, "capture")
    supplies = [(p["spare_clans"], p["spare_cities"]) for p in game.public["peoples"]]
    assert supplies == [(29, 19), (30, 20)]


def test_ge21_even_an_empty_city_costs_one_clan():
    game = at_war(people(clans={"g1": 1}), people(cities="g2"))
    assert game.own()["battles"]["g1"]["g2"][0]["sequel"] == "city_stands"
    game.do(0, "attack", origin="g1", to="g2", clans=1)
    assert (game.clans(), game.cities(1), game.public["age"]) == ({}, ["g2"], 2)


def besieging():
    game = at_war(people(clans={"g1": 5}), people(clans={"g2": 2}, cities="g2"))
    assert [(b["sequel"], b["survivors"]) for b in game.own()["battles"]["g1"]["g2"]] == [
        ("holds", 0),
        ("siege", 2),
        ("siege", 1),
        ("siege", 0),
        ("city_stands", 0),
    ]
    return game.do(0, "attack", origin="g1", to="g2", clans=2)


def test_ge22_one_more_clan_takes_an_undefended_city():
    game = besieging().do(0, "capture")
    assert (game.clans(), game.cities(0), game.cities(1)) == ({"g1": 2}, ["g2"], [])
    assert game.offers()["advance"] == {"clans": {"min": 0, "max": 2}}
    assert game.public["peoples"][0]["conquests"] == 1


def test_ge23_a_city_left_standing_blocks_the_way():
    game = besieging()
    assert "city blocks the way" in game.refused(0, "advance", clans=1)
    game.do(0, "spare")
    assert (game.clans(), game.cities(1)) == ({"g1": 3}, ["g2"])
    assert (game.public["asking"], game.public["peoples"][0]["conquests"]) == ("war_or_peace", 0)


@pytest.mark.parametrize(("clans", "after"), [(0, {"g1": 3}), (3, {"g2": 3})])
def test_ge23_any_number_may_move_into_a_cleared_region(clans, after):
    game = at_war(people(clans={"g1": 4}), people(clans={"g2": 1}))
    game.do(0, "attack", origin="g1", to="g2", clans=1)
    assert game.public["front"] == {"origin": "g1", "target": "g2"}
    assert "from 0 to 3" in game.refused(0, "advance", clans=4)
    assert game.do(0, "advance", clans=clans).clans() == after


def test_ge24_attack_cards_come_before_each_choice_and_can_make_an_attack_possible():
    first = people(clans={"g1": 2}, hand="war-band slingers")
    game = at("attack", first, people(clans={"g2": 2}, hand="pyramids"))
    game.do(0, "play", card="card.war-band", region="g1").do(0, "pass").do(1, "pass")
    assert "Choose war or peace first" in game.refused(0, "play", card="card.slingers")
    game.do(0, "war").do(0, "attack", origin="g1", to="g2", clans=1)
    assert (game.public["round"], game.offers()["play"]["card"]["one"]) == (2, ["card.slingers"])


def test_ge24_whoever_stands_down_is_not_asked_for_cards_again_but_may_still_fight():
    game = at("attack", people(clans={"g1": 5}, hand="pyramids"), people(clans={"g2": 3}))
    game.do(0, "stand_down").do(0, "war").do(0, "attack", origin="g1", to="g2", clans=1)
    assert list(game.offers()) == ["war", "peace"]


def test_armour_cannot_make_an_attack_free():
    game = at_war(people(clans={"g1": 2}, played="plate-armour"), people(cities="g2"), age=2)
    assert game.do(0, "attack", origin="g1", to="g2", clans=1).clans() == {"g1": 1}


def test_an_ambush_takes_no_more_clans_than_the_attacker_has_there():
    game = at_war(people(clans={"b1": 2}), people(clans={"b3": 1}, played="palisades"))
    game.do(0, "attack", origin="b1", to="b3", clans=2)
    assert (game.clans(0), game.clans(1)) == ({}, {})


@pytest.mark.parametrize(
    ("mine", "theirs", "clans", "ending"),
    [
        ("bronze-working", "", 1, "loses 2. The losses were changed by Bronze Working."),
        ("plate-armour", "radar", 2, "The losses were changed by Plate Armour and Radar."),
        ("bronze-working", "", 2, "loses 2."),
        ("", "palisades", 2, "loses 2."),
    ],
    ids=["ferocity", "armour and ambush", "a card that changed nothing", "outside the card's zone"],
)
def test_an_attack_names_the_cards_that_changed_its_losses(mine, theirs, clans, ending):
    first, second = people(clans={"g1": 5}, played=mine), people(clans={"g2": 2}, played=theirs)
    game = at_war(first, second, age=3)
    foreseen = game.own()["battle_cards"]["g2"]
    game.do(0, "attack", origin="g1", to="g2", clans=clans)
    (news,) = (item for item in game.news if item.type == "attacked")
    assert news.text.endswith(ending)
    assert set(news.details["cards"]) <= set(foreseen) <= {f"card.{mine}", "card.radar"}
