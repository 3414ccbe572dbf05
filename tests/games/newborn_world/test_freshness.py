"""What keeps one game, and a group's next, from repeating itself."""

import re
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest

from longtable.engine import Setup
from longtable.engine.position import begin
from longtable.games.newborn_world.content.pasting import WORDS
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport
from longtable.table.reducer import creation
from longtable.table.seen import MOST_IDS, seen_after
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario

OPTIONS = {"eras": 3, "stories": "typed"}
INTRODUCTIONS = [event.id for event in CONTENT.events_at((1, "introduction"))]


def played(seed, seen=None, **options):
    def remembering(*arguments, **named):
        return replace(creation(*arguments, **named), seen=seen)

    with patch("longtable.testing.simulation.creation", remembering):
        return Scenario(seed=seed, **options).finish(["random"] * 3)


@pytest.fixture(scope="module")
def evenings():
    games = [played("0")]
    for seed in "123456789":
        games.append(played(seed, seen_after(RULES, games[-1].table)))
    return games


def events_of(t):
    return [chapter["event"] for chapter in t.game["chronicle"]]


def deal(game=RULES.game, content=CONTENT, seats=3, key="key", seen=()):
    return begin(game, Setup(seats, OPTIONS, content, seen), key, "ABCDE").position.state


def test_nw19_a_group_meets_no_event_twice_in_nine_games_and_then_only_old_ones(evenings):
    met = [event for t in evenings[:9] for event in events_of(t)]
    assert len(met) == len(set(met)) > 80
    assert set(events_of(evenings[9])).isdisjoint(events_of(evenings[8]))


def test_nw19_each_response_takes_up_its_crisis(evenings):
    for t in evenings:
        chapters = t.game["chronicle"]
        for crisis, response in zip(chapters[1::3], chapters[2::3], strict=True):
            assert CONTENT.events[crisis["event"]].trouble in response["passage"]


def test_nw19_no_word_fills_the_chronicle_and_no_abstract_one_stands_for_a_thing(evenings):
    things = []
    for t in evenings:
        quoted = Counter()
        for chapter in t.game["chronicle"]:
            text = re.escape(CONTENT.events[chapter["event"]].text)
            pattern = re.sub(r"\\{([a-z]\w+)\\}", r"(?P<\1>.+?)", text)
            blanks = re.fullmatch(pattern, chapter["passage"]).groupdict()
            quoted.update(word for blank, word in blanks.items() if blank != "trouble")
            things += [blanks["thing"]] if "thing" in blanks else []
        assert max(quoted.values(), default=0) <= 2
    assert things and not any(CONTENT.words[f"word.{thing}"].abstract for thing in things)


def test_what_was_seen_is_in_the_export_and_is_bounded_there():
    def verify(seen):
        export = played("seed", seen, eras=1).export()
        return list(Audit(export, lambda *_: RULES))[-1][1].position.state.chronicle[0].event

    assert verify({"newborn-world": INTRODUCTIONS[1:]}) == INTRODUCTIONS[0]
    for seen in ({"a": ["x"] * (MOST_IDS + 1)}, {"a": ["x" * 81]}, {"a": [1]}):
        with pytest.raises(BadExport, match="seen"):
            verify(seen)


def test_only_the_latest_is_remembered_and_other_games_are_passed_on():
    old = [f"event.{number}" for number in range(MOST_IDS)]
    t = played("seed", {"newborn-world": old, "quiz": ["q.1"]}, eras=1)
    assert seen_after(RULES, t.table) == {"quiz": ["q.1"], "newborn-world": old[4:] + events_of(t)}


def with_pasted(count):
    data = RULES.pack.data()
    words = WORDS.read(",".join(f"w{number}" for number in range(count)), {})
    return RULES.game.read_pack(data | {"words": data["words"] + words})


@pytest.mark.parametrize(("seats", "count", "least"), [(3, 10, 3), (5, 10, 2), (5, 400, 3)])
def test_nw7_pasted_words_are_shared_among_the_first_hands(seats, count, least):
    content = with_pasted(count)
    for key in "abcde":
        state = deal(content=content, seats=seats, key=key)
        assert not list(RULES.game.broken_invariants(state))
        for player in state.players:
            assert sum(content.words[word].early for word in player.words) >= least


def test_rules_version_1_remembers_nothing_and_deals_no_word_early():
    old, content = RULES.game.under_rules(1), with_pasted(10)
    first = deal(old, content)
    assert deal(old, content, seen=(first.event,)).event == first.event
    assert sum(content.words[word].early for word in first.deck) > 5
    assert RULES.game.under_rules(3) is None
