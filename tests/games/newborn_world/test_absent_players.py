"""What happens when a clock runs out (NW-27)."""

from dataclasses import replace

import pytest

from longtable.games.newborn_world.state import Decree
from tests.games.newborn_world.scenario import Scenario, element, god_who

SEEDS = [f"seed {number}" for number in range(12)]


def told_by(*tellers, seats=3, seed="seed"):
    """The first event, with the others' time to tell having run out."""
    t = Scenario(seats, seed)
    t.give()
    for seat in t.seats:
        if seat in tellers:
            t.tell()
        else:
            t.said = t.expire(seat)
    return t


def true_story(t):
    return t.game["chronicle"][-1]["story"]


def at_an_apex():
    t = Scenario()
    t.make_true("love", "love")
    return t, t.offers(0)["back"]["choose"]["changes"]["some"]


def at_the_end_of_an_era(**options):
    t = Scenario(**options)
    t.raise_gods("time", "nobility", "time", "nobility")
    return t


def test_nw27_two_random_words_are_given_and_never_corruption():
    given = set()
    for seed in SEEDS:
        t = Scenario()
        t.do(0, "throw", words=t.words(0)[:2])
        t.expire(0, seed=seed)
        words = t.own(0)["given"]
        assert len(set(words) & set(t.words(0))) == 2
        given |= set(words)
    assert given == set(t.words(0))


def test_nw27_no_story_is_told_and_the_next_player_is_asked():
    t = Scenario()
    t.give()
    assert t.expire() == "Seat 0 tells no story."
    assert (t.game["stories"], t.game["silent"], t.table.waiting) == ([], (0,), [1])
    assert "ran out" in t.own(0)["idle"]


def test_nw27_a_spoken_story_whose_words_are_placed_stands():
    t = Scenario(stories="spoken")
    t.give()
    first, second = t.open_pairs()[0]
    t.do(0, "place", first=first, second=second)
    t.expire()
    assert t.game["stories"] == [{"teller": 0, "words": (first, second), "text": ""}]
    assert t.table.waiting == [1]


def test_nw27_whoever_told_no_story_still_votes_but_gets_no_votes():
    t = told_by(0, 2)
    assert t.offers(1)["vote"]["choose"]["teller"]["one"] == [0, 2]
    assert "a story that was told" in t.refusal(0, "vote", teller=1)
    t.vote(2, 2, 0)
    assert (true_story(t)["teller"], t.game["silent"]) == (2, ())


def test_nw27_an_expired_vote_abstains():
    t = told_by(0, 1, 2)
    t.do(0, "vote", teller=2)
    t.expire()
    assert true_story(t)["teller"] == 2


@pytest.mark.parametrize("teller", [0, 1])
def test_nw27_a_lone_story_wins_without_a_vote(teller):
    t = told_by(teller)
    assert true_story(t)["teller"] == teller
    assert "there is no vote" in t.said


def test_nw27_with_no_votes_a_random_story_wins():
    winners = set()
    for seed in SEEDS:
        t = told_by(0, 2, seed=seed)
        assert "Nobody voted" in t.expire()
        winners.add(true_story(t)["teller"])
    assert winners == {0, 2}


@pytest.mark.parametrize("kind", ["forbid", "require"])
def test_nw27_with_no_stories_a_random_legal_pair_comes_true(kind):
    ruler, places = god_who(kind), set()
    named = ruler.effect.element
    other = "love" if named != "love" else "order"
    for seed in SEEDS:
        t = Scenario(seed=seed)
        for seat, elements in enumerate([(named, named), (other, other), (other, other)]):
            t.hand_out(seat, *elements)
        t.state = replace(t.state, decree=Decree(ruler.id))
        t.give()
        pool = t.game["pool"]
        assert "drawn by lot" in [t.expire() for _ in t.seats][-1]
        story = true_story(t)
        assert (story["teller"], story["text"]) == (None, "")
        assert (named in map(element, story["words"])) == (kind == "require")
        places.add(tuple(map(pool.index, story["words"])))
    assert len(places) > 3


def test_nw27_an_expired_tie_break_is_random_among_the_tied():
    winners = set()
    for seed in SEEDS:
        t = told_by(1, 2, 3, seats=4)
        t.vote(1, 2, 1, 2)
        t.expire(seed=seed)
        winners.add(true_story(t)["teller"])
    assert winners == {1, 2}


def test_nw27_an_expired_backing_abstains_and_a_majority_is_still_of_the_whole_table():
    t, changes = at_an_apex()
    t.do(1, "back", changes=changes[1:3])
    t.expire()
    assert t.offers(0)["pick"]["choose"]["change"]["one"] == changes[1:3]


def test_nw27_an_expired_apex_pick_is_random_and_nothing_is_embellished():
    picked = set()
    for seed in SEEDS:
        t, changes = at_an_apex()
        for phase in ("back", "pick", "embellish"):
            assert t.game["phase"] == phase
            t.expire(seed=seed)
        (chapter,) = t.game["chronicle"]
        assert (len(chapter["changes"]), chapter["embellishment"]) == (1, "")
        picked |= set(chapter["changes"])
    assert len(picked) > 1
    assert picked <= set(changes)


@pytest.mark.parametrize("stopping", [(), (0, 1)])
def test_nw27_an_expired_choice_to_stop_lets_the_game_go_on(stopping):
    t = at_the_end_of_an_era()
    for seat in stopping:
        t.do(seat, "stop")
    t.expire()
    assert (t.game["phase"], t.game["number"]) == ("select", 5)


def test_nw27_an_expired_ending_is_skipped_and_the_winner_still_wins():
    t = at_the_end_of_an_era(eras=1)
    winners = t.game["winners"]
    assert t.expire() == "The ending is left untold."
    assert (t.game["phase"], t.game["ending"]) == ("over", None)
    assert t.table.position.result.winners == winners
