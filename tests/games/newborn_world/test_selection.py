from dataclasses import replace

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.live.fanout.patches import patch_frames
from longtable.table.views.builder import Reader, Views
from longtable.testing.checks.suite import check_game
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario


def test_nw6_agendas_are_three_gods_all_different_and_random():
    deals = [[Scenario(5, str(n)).own(seat)["agenda"] for seat in range(5)] for n in range(10)]
    assert all(len(set(deal)) == 5 for deal in deals)
    assert len({deal[0] for deal in deals}) > 3
    assert {len(CONTENT.agendas[agenda].gods) for agenda in deals[0]} == {3}
    assert Scenario().game["standings"] == []


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_nw7_each_draws_six_words_and_the_introduction_is_revealed(seats):
    t = Scenario(seats)
    assert [len(t.words(seat)) for seat in t.seats] == [6] * seats
    assert CONTENT.events[t.game["event"]].stage == "introduction"


def test_nw8_all_give_two_words_at_once_and_in_secret():
    t = Scenario()
    before, words = t.game, t.words(2)[:2]
    assert t.table.waiting == [0, 1, 2]
    assert "exactly two" in t.refusal(2, "give", words=t.words(2)[:3])
    assert "your own hand" in t.refusal(2, "give", words=t.words(1)[:2])
    t.do(2, "give", words=words)
    assert (t.game, t.table.waiting) == (before, [0, 1])
    assert [list(t.own(seat)["given"]) for seat in t.seats] == [[], [], words]
    t.give()
    assert len(t.game["pool"]) == 6
    assert set(words) <= set(t.game["pool"]) - set(t.words(2))


@pytest.mark.parametrize("count", [1, 3, 6])
def test_nw9_throwing_takes_one_corruption_and_draws_one_word_fewer(count):
    t = Scenario()
    old = t.words(0)
    t.do(0, "throw", words=old[:count])
    assert len(t.own(0)["hand"]) == 6
    assert t.words(0)[: 6 - count] == old[count:]
    assert len(set(t.words(0)) - set(old)) == count - 1
    assert t.game["corruption"] == [1, 0, 0]
    assert t.table.waiting == [0, 1, 2]


def test_nw9_throwing_is_of_at_least_one_word_once_an_event_and_before_giving():
    t = Scenario()
    assert "one word or more" in t.refusal(0, "throw", words=[])
    t.do(0, "throw", words=t.words(0)[:1])
    assert "only once" in t.refusal(0, "throw", words=t.words(0)[:1])
    t.do(1, "give", words=t.words(1)[:2])
    assert "chosen already" in t.refusal(1, "throw", words=t.words(1)[:1])


def test_nw10_corruption_can_be_neither_played_nor_thrown():
    t = Scenario()
    t.do(0, "throw", words=t.words(0)[:2])
    t.raise_gods("time")
    corruption = t.own(0)["hand"][-1]
    assert "Corruption can be neither" in t.refusal(0, "give", words=[t.words(0)[0], corruption])
    assert "Corruption can be neither" in t.refusal(0, "throw", words=[corruption])


def test_nw10_corruption_from_the_introduction_on_lasts_until_the_era_ends():
    t = Scenario()
    for held in (1, 2, 3, 4):
        t.do(0, "throw", words=t.words(0)[:1])
        assert (t.game["corruption"][0], len(t.words(0))) == (held, 6 - held)
        t.raise_gods("time")
    t.go_on()
    assert (t.game["corruption"][0], len(t.words(0))) == (0, 6)


def test_nw11_hands_refill_before_each_selection():
    t = Scenario()
    t.give()
    assert [len(t.words(seat)) for seat in t.seats] == [4, 4, 4]
    t = Scenario()
    t.raise_gods("time")
    assert [len(t.words(seat)) for seat in t.seats] == [6, 6, 6]


def test_nw11_an_empty_deck_is_rebuilt_from_the_discards():
    t = Scenario()
    state = t.state
    t.state = replace(state, deck=state.deck.holding(()), discards=state.deck)
    t.do(0, "throw", words=t.words(0))
    assert len(t.words(0)) == 5
    assert (len(t.state.deck), len(t.state.discards)) == (240 - 17, 0)


@pytest.mark.parametrize("words", [slice(0, 50), slice(0, 200, 4)])
def test_the_smallest_pack_never_runs_out_of_words_even_when_most_of_it_is_banished(words):
    data = own_pack(RULES.game).data()
    data["words"] = data["words"][words]
    for god in data["gods"]:
        god["effect"] = {"kind": "banish", "element": data["words"][0]["element"]}
    match = check_game(replace(RULES, content=NewbornContent(data)), 5, "dry", kinds=["bot"] * 5)
    assert len(match.table.position.state.chronicle) == 10


def test_nw12_the_pool_is_shuffled_and_its_order_does_not_depend_on_who_gave_what():
    t, swapped = Scenario(), Scenario()
    one, two = (swapped.state.players[seat].words for seat in (1, 2))
    state = swapped.state.with_player(1, words=one.holding(two))
    swapped.state = state.with_player(2, words=two.holding(one))
    given = [word for seat in t.seats for word in t.words(seat)[:2]]
    sent = []
    for game in (t, swapped):
        before = Views.of_everyone(RULES, game.table)
        game.give()
        patches = patch_frames(before, Views.of_everyone(RULES, game.table))
        sent.append([patches[None], patches[Reader(game.table.players[0].id)]])
    assert sent[0] == sent[1]
    assert sorted(t.game["pool"]) == sorted(given)
    assert list(t.game["pool"]) not in (given, sorted(given))
