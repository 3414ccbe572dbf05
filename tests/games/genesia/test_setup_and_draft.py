import pytest

from tests.games.genesia.scenario import CONTENT, Scenario, at, people


def packs(game):
    return [list(each.pack) for each in game.state.peoples]


@pytest.mark.parametrize(("seats", "peoples"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5)])
def test_ge1_each_people_has_a_continent_and_the_centre_grows_with_their_number(seats, peoples):
    regions = Scenario(seats).state.map.regions.values()
    for index in range(peoples):
        assert sum(region.continent == index for region in regions) == 7
    assert sum(region.continent is None for region in regions) == 3 * peoples + 1
    assert len(CONTENT.maps[seats].homelands) == peoples


def test_ge2_the_board_starts_empty():
    regions = Scenario(5).public["regions"].values()
    assert all(r == {"owner": None, "clans": 0, "city": False, "guests": []} for r in regions)


def test_ge3_each_colour_has_30_clans_and_20_cities():
    for each in Scenario(5).public["peoples"]:
        assert (each["spare_clans"], each["spare_cities"]) == (30, 20)


def test_ge4_each_player_keeps_one_of_two_objectives():
    game = Scenario(5)
    dealt = [game.offers(seat)["keep"]["objective"]["one"] for seat in range(5)]
    assert len({objective for pair in dealt for objective in pair}) == 10
    assert "you were dealt" in game.refused(0, "keep", objective=dealt[1][0])
    for seat in range(5):
        game.do(seat, "keep", objective=dealt[seat][1])
    for seat in range(5):
        assert [o["id"] for o in game.own(seat)["peoples"][0]["objectives"]] == [dealt[seat][1]]


def test_ge5_the_first_turn_order_is_random():
    assert len({Scenario(3, f"seed {n}").public["order"] for n in range(40)}) == 6


def test_ge5_later_ages_go_by_progress_and_ties_keep_their_order():
    peoples = [people(card_points=points) for points in (3, 9, 3, 0)]
    game = at("end", *peoples, seats=4, order=(3, 2, 1, 0))
    assert (game.public["age"], game.public["order"]) == (2, (1, 2, 0, 3))


def test_ge7_each_of_three_ages_deals_from_its_own_deck():
    game = Scenario(5)
    for age in (1, 2, 3):
        game.idle_until(age=age, phase="draft")
        dealt = {card for pack in packs(game) for card in pack}
        assert [CONTENT.cards[card].age for card in dealt] == [age] * 30
    assert game.idle_until(phase="over").public["age"] == 3


@pytest.mark.parametrize(("age", "receiver"), [(1, 1), (2, 2), (3, 1)])
def test_ge8_packs_pass_left_then_right_then_left(age, receiver):
    game = Scenario(3).idle_until(age=age, phase="draft")
    pack = packs(game)[0]
    assert game.waiting == [0, 1, 2]
    game.idle_until(round=2)
    assert packs(game)[receiver] == pack[1:]
    assert game.own(0)["peoples"][0]["cards"] == (pack[0],)


def test_ge8_six_cards_make_a_hand_of_five_and_the_last_earns_nothing():
    game = Scenario(2).idle_until(phase="draft")
    assert [len(pack) for pack in packs(game)] == [6, 6]
    assert len(game.own()["hand"]) == 6
    game.idle_until(phase="growth")
    assert [len(game.own(seat)["hand"]) for seat in (0, 1)] == [5, 5]
    assert game.coins == [15, 15]


def test_a_pick_must_come_from_the_pack_in_hand():
    game = Scenario(2).idle_until(phase="draft")
    assert "pack in front of you" in game.refused(0, "pick", card=packs(game)[1][0])
    assert "after the draft" in game.refused(0, "discard", card=packs(game)[0][0])


def test_ge9_each_age_brings_15_coins_and_coins_carry_over():
    assert at("end", people(coins=7), people(coins=0)).coins == [22, 15]


def test_ge6_one_seat_drafts_and_plays_for_two_peoples():
    game = Scenario(1).idle_until(phase="draft")
    for acting in (0, 1):
        assert (game.waiting, game.public["acting"], game.own()["people"]) == ([0], acting, acting)
        assert game.offers()["pick"]["card"]["one"] == packs(game)[acting]
        game.do(0, "pick", card=packs(game)[acting][0])
    game.idle_until(phase="growth")
    assert len(game.own()["hand"]) == 10
    first, second = game.public["order"]
    game.do(0, "pass").do(0, "recruit", region="ab"[second] + "0", clans=1)
    assert (game.coins[first], game.coins[second]) == (15, 13)


def test_ge6_the_two_peoples_never_fight_and_are_dealt_no_card_about_war():
    game = at("expansion", people(clans={"g1": 5}), people(clans={"g2": 1}), seats=1)
    assert game.do(0, "pass").do(0, "pass").public["age"] == 2
    dealt = {card for age in (1, 2, 3) for card in CONTENT.deck(age, 1)}
    assert dealt.isdisjoint({"card.slingers", "card.missionaries", "card.victory-parade"})
    assert {"card.sail", "card.banking", "card.pyramids"} <= dealt
    assert "objective.conquerors" not in CONTENT.objective_deck(1)


@pytest.mark.parametrize("rank", CONTENT.ranks[1:], ids=lambda rank: rank.name)
def test_ge6_solo_ranks_the_lower_total(rank):
    def result(lower):
        peoples = people(card_points=500), people(card_points=lower)
        return at("end", *peoples, seats=1, age=3).position.result.details

    assert result(rank.least) == {"scores": [rank.least], "rank": rank.name}
    assert result(rank.least - 1)["rank"] == CONTENT.ranks[CONTENT.ranks.index(rank) - 1].name
