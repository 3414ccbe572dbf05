"""Chests."""

import pytest

from tests.games.world_eater.support.scenario import CONTENT, FACES, FIRST, Scenario, at, card


@pytest.mark.parametrize("name", ["larond", "banner-saint"])
def test_we_14_a_protagonist_or_auxiliary_opens_a_magic_chest(name):
    game = Scenario().put(name, 0, 7).turn_of(name).do("open")
    assert len(game.held(1, "magic")) == 1
    assert [news.audience for news in game.news if news.type == "found"] == [(1,)]


def test_we_14_of_the_guard_only_protagonists_open_artifact_chests():
    game = Scenario().put("banner-saint", 5, 7).turn_of("banner-saint")
    assert "Only a protagonist" in game.refusal("open")


def test_we_24_a_chest_opens_once():
    game = Scenario().put("larond", 0, 7).turn_of("larond").do("open").until("larond")
    assert game.public["planets"][FIRST]["magic_chests"] == (at(2, 7),)
    assert game.refusal("open") == "There is no unopened chest on this square."


def test_we_24_an_artifact_chest_gives_the_planets_next_unclaimed_artifact():
    game = Scenario().put("larond", 7, 7).put("orrin", 5, 7).turn_of("larond").do("open").do("open")
    assert game["larond"]["artifacts"] == (card("crown-of-embers"),)
    assert game["orrin"]["artifacts"] == (card("ashen-heart"),)
    assert game.public["race"]["unclaimed"] == 6


@pytest.mark.parametrize(("seats", "found"), [(2, "night-bolt"), (5, "halo")])
def test_we_24_a_guard_player_finds_the_first_spell_that_their_protagonists_can_cast(seats, found):
    game = Scenario(seats).put("larond", 0, 7)
    top, deck = [card("night-bolt"), card("halo")], game.state.magic_deck
    game.change(magic_deck=deck.holding([*top, *deck.without(*top)]))
    assert game.turn_of("larond").do("open").held(1, "magic") == [found]


@pytest.mark.parametrize("quest", CONTENT.quests.values(), ids=lambda quest: quest.id)
def test_we_24_every_quest_has_at_least_seven_artifacts(quest):
    planets = [FACES["planets"][planet] for planet in quest.planets]
    assert len({artifact for planet in planets for artifact in planet["artifacts"]}) >= 7
    assert sum(len(planet["artifact_chests"]) for planet in planets) >= 7
