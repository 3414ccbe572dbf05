from dataclasses import replace

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.games.newborn_world.content.pack import NewbornContent
from longtable.table.views.builder import view
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario

ERA = ["crisis", "response", "conclusion"]


def serving(*agendas, eras=1):
    """A game in which each seat serves the three gods named for it."""
    data = own_pack(RULES.game).data()
    for seat, gods in enumerate(agendas):
        data["agendas"][seat]["gods"] = [f"god.{domain}" for domain in gods.split()]
    t = Scenario(len(agendas), rules=replace(RULES, content=NewbornContent(data)), eras=eras)
    for seat in t.seats:
        agenda = t.state.players[seat].agenda.holding([data["agendas"][seat]["id"]])
        t.state = t.state.with_player(seat, agenda=agenda)
    return t


@pytest.mark.parametrize(("eras", "events"), [(1, 4), (2, 7), (3, 10)])
def test_nw4_nw23_a_game_is_an_introduction_and_one_to_three_eras_of_three_events(eras, events):
    t = Scenario(eras=eras)
    while t.game["phase"] != "ending":
        t.go_on() if t.game["phase"] == "era" else t.raise_gods("time")
    played = [CONTENT.events[chapter["event"]] for chapter in t.game["chronicle"]]
    assert len(played) == events
    assert [event.stage for event in played] == ["introduction", *ERA * eras]
    assert [event.era for event in played] == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3][:events]


@pytest.mark.parametrize(("last", "phase"), [("stop", "ending"), ("go_on", "select")])
def test_nw23_stopping_sooner_needs_everyone(last, phase):
    t = Scenario()
    t.raise_gods(*["time"] * 4)
    for seat, wish in enumerate(["stop", "stop", last]):
        t.do(seat, wish)
    assert t.game["phase"] == phase


def test_nw24_different_gods_count_from_the_introduction_to_the_last_event():
    t = serving("time hunt ruin", "oaths storms justice", "hearth voyages trickery")
    t.raise_gods("oaths", "time", "time", "storms")
    met = [standing["met"] for standing in t.game["standings"]]
    assert met == [["god.time"], ["god.oaths", "god.storms"], []]
    assert [s["agenda"] for s in t.game["standings"]] == [t.own(s)["agenda"] for s in t.seats]
    assert t.game["winners"] == (1,)


def test_nw24_three_of_three_beats_all_and_does_not_end_the_game():
    t = serving("time hunt ruin", "oaths hunt ruin", "hearth voyages trickery")
    t.raise_gods("time", "hunt", "ruin")
    assert (t.game["phase"], t.game["standings"]) == ("select", [])
    t.raise_gods("hearth")
    assert t.game["winners"] == (0,)


@pytest.mark.parametrize(
    ("ascents", "winners"),
    [
        ("oaths time oaths conquest", (1,)),
        ("oaths time conquest conquest", (0,)),
        ("time oaths hunt hearth", (1,)),
        ("conquest conquest hearth hunt", (0, 1)),
        ("conquest conquest conquest conquest", (0, 1, 2)),
    ],
    ids=["latest", "skips strangers", "looks further back", "never separated", "no gods"],
)
def test_nw25_a_tie_goes_to_the_most_recent_god(ascents, winners):
    t = serving("time hunt ruin", "oaths hunt storms", "hearth voyages trickery")
    t.raise_gods(*ascents.split())
    assert t.game["winners"] == winners


def test_nw26_the_earliest_winner_tells_the_ending_and_then_the_game_is_over():
    t = serving("hearth voyages trickery", "time hunt ruin", "oaths hunt storms")
    t.raise_gods(*["hunt"] * 4)
    assert (t.table.status, t.table.waiting) == ("playing", [1])
    assert list(t.offers(1)["end"]["choose"]) == ["story"]
    t.do(1, "end", story="The City set sail.")
    assert (t.table.status, t.game["ending"]) == ("finished", "The City set sail.")
    assert view(RULES, t.table, None)["table"]["result"] == {"winners": (1, 2), "scores": [0, 1, 1]}
    assert t.refusal(1, "end", story="Again.") == "The game is over."
