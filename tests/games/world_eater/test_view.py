"""What the views give a screen, and how large they grow."""

from dataclasses import replace

import pytest

from longtable.engine import Memo
from longtable.engine.data.encoding import encode
from longtable.table.views.builder import Views, view
from longtable.testing.simulation import Match
from tests.games.world_eater.support.crowding import caps_are_full, crowded
from tests.games.world_eater.support.scenario import GAME, RULES, Scenario, at


def test_the_view_gives_any_units_reach():
    game = Scenario(terrain="ocean").put("husk", 0, 0).put("void-mite", 1, 0).turn_of("larond")
    assert (game["husk"]["steps"], game["husk"]["reach"]) == (1, (at(0, 1),))


def test_a_seat_is_told_from_where_it_could_attack_or_lead_the_guard_away():
    game = (
        Scenario().group_on_edge().put("larond", 0, 3).put("husk", 3, 3).deal(1, "slash", "feint")
    )
    assert game.turn_of("larond").own(1)["vantages"] == {
        "attack": [at(2, 3)],
        "travel": [at(0, 1)],
    }


def test_an_attacks_text_gives_the_range_that_it_has_for_the_active_unit():
    game = Scenario().equip("sefa", "surveyors-eye").deal(1, "slash")
    assert "text" not in game.turn_of("larond").preview("slash")
    text = game.turn_of("sefa").preview("slash")["text"]
    assert text.startswith("An enemy within 4, unless obstructed.")


def test_a_card_says_why_it_cannot_be_used_on_another_players_turn():
    (preview, _) = Scenario().turn_of("larond").own(0)["cards"]
    assert preview["why_not"] == "You can use cards only on one of your units’ turns."


@pytest.mark.parametrize("kind", ["bot", "random"])
def test_previews_agree_with_the_offers_and_their_sums_add_up(kind):
    match = Match(RULES, 2, "previews")
    while match.table.status == "playing":
        seat, action = match.choose([kind] * 2)
        position = match.table.position
        offered = {
            id: offer["choose"]["card"]["then"].get(id, {}).get("target", {}).get("one", [])
            for offer in position.offers[seat]
            if offer["type"] in ("attack", "cast")
            for id in offer["choose"]["card"]["one"]
        }
        cards = GAME.seat_details(position.scene(seat), seat)["cards"]
        usable = [c for c in cards if not c["why_not"]]
        assert {c["card"]: [t["target"] for t in c["targets"]] for c in usable} == offered
        for impact in (i for c in usable for target in c["targets"] for i in target["impacts"]):
            if impact["kind"] in ("damage", "heal"):
                assert sum(amount for _, amount in impact.get("parts", ())) == impact["amount"] >= 0
        match.play(seat, action)


def test_a_walk_leaves_the_rest_of_the_view_the_same_objects():
    game = Scenario().put("husk", 4, 4).turn_of("larond")

    def parts():
        scene = game.position.scene(None)
        public = GAME.public_view(scene)
        fields = ("order", "protagonists", "reserve", "planets", "hands", "population", "race")
        mastermind = public["units"][game.state.content.mastermind]
        return [mastermind, GAME.seat_view(scene, 0)["hand"], *map(public.get, fields)]

    before = parts()
    game.do("move", to=game.choices("move", "to")[0])
    assert all(was is now for was, now in zip(before, parts(), strict=True))


def test_a_seats_view_and_its_details_share_their_previews():
    scene = Scenario().put("husk", 4, 4).turn_of("larond").position.scene(1)
    brief, detailed = GAME.seat_view(scene, 1)["cards"], GAME.seat_details(scene, 1)["cards"]
    assert brief
    assert all(a["targets"] is b["targets"] for a, b in zip(brief, detailed, strict=True))


def test_a_view_does_not_depend_on_what_the_memo_held():
    match = Match(RULES, 3, "memo", {"length": "short"})
    while match.table.status == "playing":
        match.play(*match.choose(["bot"] * 3))
        position = replace(match.position, state=replace(match.state, memo=Memo()))
        kept, fresh = (
            Views(RULES, t) for t in (match.table, replace(match.table, position=position))
        )
        assert kept.shared == fresh.shared
        assert [*map(kept.of_seat, range(3))] == [*map(fresh.of_seat, range(3))]


def costliest_hand(state, seat):
    """A card for each of the quest's magic chests, those that the active unit can cast first."""
    nature, magic = state.content.units[state.active].nature, state.content.magic
    chests = sum(len(chests.magic) for chests in state.chests.values())
    ordered = sorted(magic, key=lambda id: (magic[id].nature != nature, magic[id].aim != "enemy"))
    return state.hands[seat].magic.holding(ordered[:chests])


@pytest.mark.parametrize("seed", range(6))
def test_a_view_is_under_32_kb_with_both_caps_full_and_every_chests_magic_in_one_hand(seed):
    match = crowded(Match(RULES, 2, str(seed)))
    assert caps_are_full(match.position.state)
    while match.table.position.state.round == 2:
        position, (seat,) = match.table.position, match.table.waiting
        state = position.state.with_hand(seat, magic=costliest_hand(position.state, seat))
        table = replace(match.table, position=replace(position, state=state))
        assert len(encode(view(RULES, table, seat))) < 32_000
        match.play(seat, {"type": "end", "unit": state.active})
