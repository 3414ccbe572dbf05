import re
from dataclasses import replace

import pytest

from longtable.table.bots import bot_action
from longtable.table.clocks import bots_waiting
from longtable.testing.simulation import play_out
from longtable.testing.stats import Stats
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario


def wanted(t, seat):
    return CONTENT.agendas[t.own(seat)["agenda"]].gods


@pytest.mark.parametrize("seed", "abcde")
def test_the_bot_gives_tells_and_votes_towards_its_agenda(seed):
    t = Scenario(seed=seed)
    first, second = CONTENT.gods[wanted(t, 1)[0]].elements
    t.hand_out(1, first, first, first, first, first, second)
    gift = bot_action(RULES, t.table, 1)
    assert CONTENT.raised_by(gift["words"]).id in wanted(t, 1)
    t.play(1, gift)
    t.hand_out(0, first, second)
    own, other = t.words(0)[:2], t.hand_out(2, first, first)
    t.give()
    t.tell(own)
    story = bot_action(RULES, t.table, 1)
    assert CONTENT.raised_by([story["first"], story["second"]]).id in wanted(t, 1)
    t.play(1, story)
    t.tell(other)
    assert bot_action(RULES, t.table, 1)["teller"] == 0


@pytest.mark.parametrize("stories", ["typed", "spoken"])
def test_the_bots_stories_are_whole_sentences_that_use_both_words(stories):
    t, told = Scenario(5, stories=stories), set()
    while t.table.status == "playing":
        t.play(*t.choose(["bot"] * 5))
        told |= {(s["words"], s["text"]) for s in t.game["stories"] if s["text"] is not None}
    assert len(told) == 50
    for words, text in told:
        assert all(f" {CONTENT.words[word].text}" in text for word in words)
    for text in (*(text for _, text in told), t.game["ending"]):
        assert re.fullmatch(r"“?[A-Z][^{}]{30,400}[.!?]”?", text), text


def test_the_bot_never_keeps_people_from_stopping_early():
    t = Scenario()
    t.raise_gods(*["time"] * 4)
    with_a_bot = t.table.with_player(replace(t.table.players[1], bot=True))
    assert bot_action(RULES, with_a_bot, 1)["type"] == "stop"
    # In a person's seat it is giving a hint, which should not end their game.
    assert bot_action(RULES, t.table, 1)["type"] == "go_on"


def test_the_bot_beats_random_play():
    stats = Stats(3)
    for seed in range(60):
        stats.add(play_out(RULES, ["random", "bot", "random"], str(seed), {}))
    assert stats.finished == 60
    assert stats.wins[1] > stats.wins[0] + stats.wins[2]


def test_five_bots_never_tell_the_same_line_or_add_another_to_it():
    t = Scenario(5)
    while t.table.status == "playing":
        if t.game["phase"] == "vote" and len(t.table.waiting) == 5:
            lines = [*CONTENT.events[t.game["event"]].tellings]
            lines += [omen for god in CONTENT.gods.values() for omen in god.omens]
            patterns = [re.sub(r"\\{\w+\\}", "[a-zD ]+", re.escape(line)) for line in lines]
            told = [
                next(pattern for pattern in patterns if re.fullmatch(pattern, story["text"]))
                for story in t.game["stories"]
            ]
            assert len(set(told)) == 5
        t.play(*t.choose(["bot"] * 5))


def test_the_bot_keeps_abstract_words_out_of_gaps_that_need_something_solid():
    t = Scenario()
    t.give()
    pool = ("word.silence", "word.kiss", "word.feud", "word.dawn", "word.riot", "word.oven")
    for event, gap in [("event.the-first-winter", "first"), ("event.the-diggers", "second")]:
        t.state = replace(t.state, event=event, pool=pool)
        assert bot_action(RULES, t.table, 0)[gap] == "word.oven"


def test_at_an_apex_bots_wait_for_the_people_and_back_what_they_backed():
    t = Scenario(5)
    t.make_true("love", "love")
    players = tuple(replace(p, bot=seat in (0, 1)) for seat, p in enumerate(t.table.players))
    t.table = replace(t.table, players=players)
    a, b, c, d = t.offers(0)["back"]["choose"]["changes"]["some"]
    for seat, changes in [(2, [a, b]), (3, [c]), (4, [a, b, d])]:
        assert bots_waiting(t.table) == []
        t.do(seat, "back", changes=changes)
    assert bots_waiting(t.table) == [0, 1]
    assert bot_action(RULES, t.table, 0)["changes"] == [a, b]
