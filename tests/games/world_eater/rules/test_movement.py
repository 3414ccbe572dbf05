"""Walking and retreating."""

import pytest

from longtable.engine import Memo
from tests.games.world_eater.support.scenario import GAME, Scenario, at, card, scenario_pack


def test_we_9_a_protagonist_moves_up_to_three_squares_along_rows_and_columns():
    game = Scenario().put("larond", 3, 3).turn_of("larond")
    diamond = [at(c, r) for r in range(8) for c in range(8) if 0 < abs(c - 3) + abs(r - 3) <= 3]
    assert game.choices("move", "to") == list(game.public["turn"]["reach"]) == diamond
    assert game.refusal("move", to=at(5, 5)) == "Larond can move only 3 squares here."
    assert game.do("move", to=at(3, 0))["larond"]["square"] == at(3, 0)
    assert game.heard("move")[-1]["path"] == [at(3, 3), at(3, 2), at(3, 1), at(3, 0)]
    assert game.refusal("move", to=at(2, 0)) == "Larond has had its move this turn."


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        (at(6, 5), "That square is a wall."),
        (at(7, 5), "The way round walls and units is too long"),
        (at(4, 5), "Someone is standing on that square."),
        (at(3, 5), "The way round walls and units is too long"),
        (at(5, 3), "The way round walls and units is too long"),
        (64, "Choose a square on this planet."),
        (-1, "Choose a square on this planet."),
    ],
)
def test_we_9_a_unit_never_moves_through_a_wall_or_a_unit(to, reason):
    game = Scenario().put("larond", 5, 5).put("husk", 4, 5).put("orrin", 5, 4).turn_of("larond")
    assert to not in game.choices("move", "to")
    assert game.refusal("move", to=to).startswith(reason)


def test_moving_without_fighting_ends_the_turn_and_opens_a_chest_there():
    game = Scenario().put("larond", 0, 5).turn_of("larond")
    assert game.fork().do("move_and_end", to=at(0, 6)).active == "orrin"
    assert game.fork().do("move", to=at(0, 7)).do("end").held(1, "magic") == []
    assert game.do("move_and_end", to=at(0, 7)).active == "orrin"
    assert len(game.held(1, "magic")) == 1


def retreating(coin, life=900):
    """Larond walks up to two antagonists, and retreats three more squares."""
    for seed in range(20):
        game = (
            Scenario(seed=str(seed)).put("larond", 0, 0).put("husk", 3, 0).put("cinder-imp", 2, 1)
        )
        game.alter("larond", life=life).turn_of("larond").do("move", to=at(2, 0))
        if game.do("retreat", to=at(0, 1)).heard("retreat")[-1]["coin"] == coin:
            return game
    raise AssertionError(f"the coin never shows {coin}")


def test_we_10_on_heads_a_retreat_is_free_and_skips_combat():
    game = retreating("heads")
    assert (game["larond"]["square"], game["larond"]["life"]) == (at(0, 1), 900)
    assert game.active == "orrin"


def test_we_10_on_tails_the_mastermind_picks_who_deals_half_its_attack():
    game = retreating("tails")
    assert game.waiting == [0]
    blows = {blow["unit"]: blow["impacts"][0]["amount"] for blow in game.public["blows"]}
    assert blows == {card("husk"): 20, card("cinder-imp"): 30}
    assert "next to Larond" in game.refusal("blow", unit="vorrath")
    assert game.fork().do("spare")["larond"]["life"] == 900
    game.do("blow", unit="cinder-imp")
    assert (game["larond"]["square"], game["larond"]["life"]) == (at(0, 1), 870)


def test_we_10_half_an_odd_attack_rounds_down():
    pack = scenario_pack()
    next(entry for entry in pack["antagonists"] if entry["name"] == "Husk")["attack"] = 45
    game = retreating("tails").change(content=GAME.read_pack(pack), memo=Memo())
    assert game.do("blow", unit="husk")["larond"]["life"] == 900 - 22


def test_we_10_a_parting_blow_can_kill():
    game = retreating("tails", life=20).do("blow", unit="husk")
    assert "larond" not in game
    assert game.active == "orrin"


def test_we_10_ordinary_movement_is_safe_and_a_retreat_needs_an_adjacent_antagonist():
    game = (
        Scenario().put("larond", 1, 1).put("husk", 2, 1).turn_of("larond").do("move", to=at(1, 2))
    )
    assert game["larond"]["life"] == 900
    assert "next to an antagonist" in game.refusal("retreat", to=at(1, 3))
