import pytest

from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from tests.games.newborn_world.scenario import RULES, Scenario


def at_the_vote(seats):
    t = Scenario(seats)
    for seat in t.seats:
        t.hand_out(seat, "love", "order")
    t.give()
    while t.game["phase"] == "tell":
        t.tell(next(p for p in t.open_pairs() if len({*t.state.content.elements_of(p)}) == 2))
    return t


def winner(t):
    return t.game["chronicle"][-1]["story"]["teller"]


def test_nw13_stories_go_round_from_the_first_player():
    t = Scenario(4)
    t.raise_gods("time")
    t.give()
    assert t.table.waiting == [1]
    assert "not your turn" in t.refusal(0, "tell")
    t.tell_all()
    assert [story["teller"] for story in t.game["stories"]] == [1, 2, 3, 0]


def test_nw13_a_typed_story_is_required_and_kept_as_written():
    t = Scenario()
    t.give()
    first, second = t.open_pairs()[0]
    assert "Write a line" in t.refusal(0, "tell", first=first, second=second, story="")
    assert "from the pool" in t.refusal(0, "tell", first=t.words(0)[0], second=second, story="x")
    t.do(0, "tell", first=first, second=second, story="<i>{1}</i>\n🌍")
    assert t.game["stories"] == [{"teller": 0, "words": (first, second), "text": "<i>{1}</i>\n🌍"}]


def test_nw13_a_spoken_story_shows_its_words_while_it_is_told_and_needs_no_line():
    t = Scenario(stories="spoken")
    t.give()
    first, second = t.open_pairs()[0]
    t.do(0, "place", first=first, second=second)
    assert (t.game["phase"], t.table.waiting) == ("speak", [0])
    assert t.game["stories"] == [{"teller": 0, "words": (first, second), "text": None}]
    t.do(0, "tell", story="")
    assert (t.game["phase"], t.table.waiting) == ("tell", [1])


def test_nw14_a_pair_is_told_once_in_either_order_but_its_words_stay_free():
    t = Scenario()
    t.give()
    before = set(t.open_pairs())
    a, b = t.open_pairs()[0]
    t.tell((a, b))
    assert len(before) == 6 * 5
    assert before - set(t.open_pairs()) == {(a, b), (b, a)}
    assert "earlier story" in t.refusal(1, "tell", first=b, second=a, story="x")
    assert "different word" in t.refusal(1, "tell", first=a, second=a, story="x")


def test_nw15_all_vote_at_once_in_secret_and_never_for_themselves():
    t = at_the_vote(3)
    before = t.game
    assert t.table.waiting == [0, 1, 2]
    assert t.offers(1)["vote"]["choose"]["teller"] == {"one": [0, 2]}
    assert "your own story" in t.refusal(1, "vote", teller=1)
    t.do(1, "vote", teller=0)
    assert t.game == before
    assert [t.own(seat)["ballot"] for seat in t.seats] == [None, 0, None]


def test_nw16_most_votes_win_and_only_the_winner_is_announced():
    landslide, narrow = at_the_vote(5), at_the_vote(5)
    landslide.vote(3, 3, 3, 0, 3)
    narrow.vote(3, 3, 0, 1, 2)
    assert winner(landslide) == 3
    for seat in (None, *landslide.seats):
        assert view(RULES, landslide.table, seat) == view(RULES, narrow.table, seat)
        assert news_since(landslide.table, seat, 0) == news_since(narrow.table, seat, 0)


@pytest.mark.parametrize(("ballots", "tied"), [((1, 2, 0), [1, 2]), ((1, 3, 1, 2, 3), [1, 3])])
def test_nw17_the_first_player_breaks_a_tie_but_not_for_their_own_story(ballots, tied):
    t = at_the_vote(len(ballots))
    t.vote(*ballots)
    assert t.table.waiting == [0]
    assert t.offers(0)["break_tie"]["choose"]["teller"] == {"one": tied}
    assert "your own story" in t.refusal(0, "break_tie", teller=0)
    t.do(0, "break_tie", teller=tied[-1])
    assert winner(t) == tied[-1]


def test_nw17_a_tie_with_the_first_players_own_story_goes_to_the_other():
    t = at_the_vote(4)
    t.vote(2, 2, 0, 0)
    assert (winner(t), t.news("tie")) == (2, [])


def test_nw18_the_winning_words_stay_and_the_rest_of_the_pool_is_discarded():
    t = at_the_vote(3)
    pool, words = set(t.game["pool"]), t.game["stories"][1]["words"]
    t.vote(1, 0, 1)
    assert t.game["chronicle"][0]["story"]["words"] == words
    assert set(t.state.discards) == pool - set(words)
    assert t.game["pool"] == ()
