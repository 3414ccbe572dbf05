"""The mastermind's turn."""

from tests.games.world_eater.support.scenario import FIRST, LAST, SECOND, THIRD, Scenario, at, card

TWENTY_FIVE_POINTS = ("grave-colossus", "bone-sage", "gloom-leech")


def test_we_19_each_antagonist_moves_three_squares_and_never_leaves_its_planet():
    game = Scenario().put("husk", 0, 0).turn_of("husk")
    assert [square for square in game.choices("move", "to") if square < 8] == [1, 2, 3]
    assert "never leave" in game.refusal("fly", planet=SECOND, to=0)


def test_we_19_from_an_edge_the_mastermind_travels_to_any_free_edge_square_instead_of_moving():
    game = Scenario().turn_of("vorrath")
    assert "only from a planet’s edge" in game.refusal("fly", planet=FIRST, to=0)
    assert "instead of moving" in game.do("move", to=at(3, 0)).refusal("fly", planet=FIRST, to=0)
    assert game.until("vorrath").choices("fly", "planet") == [FIRST, SECOND, THIRD]
    assert len(game.offers["fly"]["choose"]["planet"]["then"][FIRST]["to"]["one"]) == 28 - 4
    for taken_or_inland in (at(7, 0), at(1, 1)):
        assert "free square" in game.refusal("fly", planet=FIRST, to=taken_or_inland)
    game.do("fly", planet=FIRST, to=at(0, 4))
    assert (game["vorrath"]["planet"], game["vorrath"]["square"]) == (FIRST, at(0, 4))
    assert "move" not in game.offers
    assert "summon" in game.offers


def test_a_snared_mastermind_cannot_travel():
    game = Scenario().put("vorrath", 0, 0, snared=True).turn_of("vorrath")
    assert "snared" in game.refusal("fly", planet=SECOND, to=0)


def test_we_20_the_mastermind_summons_any_antagonist_next_to_himself_and_each_exists_once():
    game = Scenario().turn_of("vorrath")
    assert len(game.choices("summon", "card")) == 16
    assert game.choices("summon", "to") == [at(3, 2), at(2, 3), at(4, 3), at(3, 4)]
    assert "next to the mastermind" in game.refusal("summon", card="husk", to=at(2, 2))
    game.do("summon", card="husk", to=at(3, 2))
    assert (game["husk"]["planet"], game["husk"]["square"]) == (LAST, at(3, 2))
    assert "already in play" in game.until("vorrath").refusal("summon", card="husk", to=at(2, 3))


def test_we_20_a_dismissed_antagonist_returns_with_its_wounds():
    game = Scenario().put("husk", 0, 0, SECOND, wounds=300).turn_of("vorrath")
    assert game.do("dismiss", cards=["husk"]).public["dismissed"] == {card("husk"): 300}
    game.do("summon", card="husk", to=at(3, 2))
    assert (game["husk"]["life"], game.public["dismissed"]) == (100, {})


def test_we_21_after_summoning_the_mastermind_cannot_fight_but_the_new_antagonist_can():
    game = Scenario().put("vorrath", 6, 0).deal(0, "slash").turn_of("vorrath")
    assert "attack" in game.offers
    assert game.do("summon", card="husk", to=at(6, 1)).put("orrin", 7, 1).active == "husk"
    assert "only just been summoned" in game.refusal("move", to=at(5, 1))
    game.put("larond", 0, 0).do("attack", card="slash", target="orrin")
    assert game["orrin"]["life"] == 900 - 110


def test_we_21_antagonists_use_the_masterminds_hand_which_is_redrawn_after_each_use():
    game = Scenario().put("husk", 6, 0).put("void-mite", 6, 2).deal(0, "slash", "feint", "shroud")
    assert "cannot cast" in game.turn_of("husk").refusal("cast", card="shroud", target="husk")
    assert "Only the Guard" in game.refusal("discard", card="slash")
    game.do("attack", card="slash", target="larond")
    assert game.active == "void-mite"
    assert len(game.choices("attack", "card")) == 2


def test_we_21_the_masterminds_magic_is_cycled():
    game = (
        Scenario().deal(0, "shroud").turn_of("vorrath").do("cast", card="shroud", target="vorrath")
    )
    assert (game["vorrath"]["shield"], game["vorrath"]["ether"]) == (80, 0)
    assert len(game.held(0, "magic")) == 1


def test_we_22_any_antagonist_opens_a_magic_chest_for_the_mastermind():
    game = Scenario().put("husk", 0, 7).turn_of("husk").do("open")
    assert [hand["magic"] for hand in game.public["hands"]] == [1, 0]


def test_we_22_of_his_side_only_the_mastermind_opens_artifact_chests():
    game = Scenario().put("husk", 5, 7).put("vorrath", 7, 7)
    assert "Only a protagonist or the mastermind" in game.turn_of("husk").refusal("open")
    assert len(game.turn_of("vorrath").do("open").public["race"]["mastermind"]) == 1


def test_we_23_the_antagonists_cap_is_30_printed_points():
    game = Scenario()
    for column, name in enumerate(TWENTY_FIVE_POINTS):
        game.put(name, column, 0, SECOND)
    game.turn_of("vorrath")
    assert game.choices("summon", "card") == [card(n) for n in ("void-mite", "husk", "cinder-imp")]
    reason = game.refusal("summon", card="spore-widow", to=at(3, 2))
    assert reason == "That would make a population of 31, over the cap of 30."
    game.do("summon", card="husk", to=at(3, 2)).until("vorrath")
    assert (game.public["population"]["antagonists"], game.public["population"]["guard"]) == (
        30,
        0,
    )
    assert "cap of 30" in game.refusal("summon", card="void-mite", to=at(2, 3))


def test_we_23_the_mastermind_dismisses_only_on_planets_without_protagonists():
    game = Scenario().put("husk", 0, 0).put("void-mite", 0, 0, SECOND).turn_of("vorrath")
    assert game.choices("dismiss", "cards") == [card("void-mite")]
    assert "without protagonists" in game.refusal("dismiss", cards=["husk"])


def test_the_mastermind_can_end_the_turn_for_all_his_units_and_poison_still_hurts_them():
    game = Scenario().put("husk", 0, 0, poison=1).put("void-mite", 2, 2).turn_of("vorrath")
    game.do("end_all")
    assert (game.active, game["husk"]["life"]) == ("larond", 350)
    assert game.until("vorrath").do("end").active == "husk"


def test_we_8_antagonists_on_the_guards_planet_go_first():
    game = Scenario().put("husk", 0, 0, SECOND).put("void-mite", 0, 0).turn_of("vorrath")
    assert [game.do("end").active for _ in range(2)] == ["void-mite", "husk"]


def test_an_antagonist_with_nothing_left_to_do_is_not_asked():
    game = Scenario().put("husk", 0, 0).turn_of("husk").do("move", to=at(1, 0))
    assert game.active == "larond"


def test_an_antagonist_is_asked_whenever_some_card_could_reach_so_the_hand_stays_secret():
    game = Scenario().put("husk", 3, 0).deal(0, "slash", "feint").turn_of("husk")
    assert list(game.do("move", to=at(4, 0)).offers) == ["end", "end_all"]
