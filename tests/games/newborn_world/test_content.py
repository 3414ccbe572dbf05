import copy
import json
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.engine import BadPack
from longtable.games.newborn_world.content.cards import ELEMENTS, PLACES
from longtable.games.newborn_world.content.pack import NewbornContent
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario, element, god
from tests.support.processes import ROOT

DATA = own_pack(RULES.game).data()


def test_nw1_six_elements_with_forty_different_words_each():
    assert ELEMENTS == ("order", "disorder", "love", "conflict", "nature", "civilization")
    assert Counter(map(element, CONTENT.words)) == dict.fromkeys(ELEMENTS, 40)
    assert len({word.text for word in CONTENT.words.values()}) == 240
    assert (element("word.forest"), element("word.prison")) == ("nature", "order")


def test_nw2_each_pair_of_elements_has_a_god_and_each_element_an_apex():
    gods = CONTENT.gods.values()
    assert sorted(sorted(g.elements) for g in gods) == sorted(
        map(sorted, combinations(ELEMENTS, 2))
    )
    assert set(god("time").elements) == {"order", "nature"}
    assert set(god("nobility").elements) == {"order", "civilization"}
    for trait in ("name", "domain", "emblem"):
        assert len({getattr(g, trait) for g in gods}) == 15
    assert sorted(apex.element for apex in CONTENT.apexes.values()) == sorted(ELEMENTS)
    assert min(len(apex.changes) for apex in CONTENT.apexes.values()) >= 3


def test_nw3_every_event_has_two_numbered_gaps():
    gaps = {tuple(re.findall(r"\{(\d)\}", event.text)) for event in CONTENT.events.values()}
    assert gaps == {("1", "2")}


def test_there_are_nine_events_for_each_place():
    assert [len(CONTENT.events_at(place)) for place in PLACES] == [9] * 10


def test_every_crisis_is_named_and_every_response_and_conclusion_takes_it_up():
    events = CONTENT.events.values()
    assert len({e.trouble for e in events if e.stage == "crisis"} - {"the trouble"}) == 27
    for event in events:
        assert ("{trouble}" in event.text) == (event.stage in ("response", "conclusion")), event.id
        for line in (event.text, *event.tellings):
            assert not re.search(r"(^|[.!?]”? |“|[Tt]he )\{trouble\}", line), line


def test_every_telling_uses_both_words():
    lines = [line for event in CONTENT.events.values() for line in event.tellings]
    lines += [omen for god in CONTENT.gods.values() for omen in god.omens]
    assert [line for line in lines if "{1}" not in line or "{2}" not in line] == []


def test_every_god_and_apex_has_new_words_for_its_second_and_third_rising():
    for power in (*CONTENT.gods.values(), *CONTENT.apexes.values()):
        assert len({power.arrival, *power.returns}) == 3


def test_every_god_is_in_four_of_twenty_different_agendas():
    agendas = {frozenset(agenda.gods) for agenda in CONTENT.agendas.values()}
    assert len(agendas) == 20
    assert Counter(god for agenda in agendas for god in agenda) == dict.fromkeys(CONTENT.gods, 4)


def test_every_blank_follows_a_word_that_suits_any_noun():
    lines = [line for e in CONTENT.events.values() for line in (e.text, *e.tellings)]
    lines += [omen for p in (*CONTENT.gods.values(), *CONTENT.apexes.values()) for omen in p.omens]
    before = Counter(
        word.lower()
        for line in (*lines, *CONTENT.endings)
        for word in re.findall(r"(\w*) ?\{(?:\d|last\d|origin\d|thing)\}", line)
    )
    assert before.keys() == {"the", "real"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d.update(words=d["words"][:49]), "at least 50 words"),
        (lambda d: d["words"].append(d["words"][0]), "listed twice"),
        (lambda d: d["words"][3].update(element="fire"), "words.3.element"),
        (lambda d: d["words"][3].update(colour="red"), "words.3.colour"),
        (lambda d: d["gods"].pop(0), "no god belongs to order and disorder"),
        (lambda d: d["apexes"].pop(0), "has no Apex"),
        (lambda d: d["agendas"][0].update(gods=["god.time"] * 3), "three different gods"),
        (lambda d: d.update(events=d["events"][9:]), "era 1 has no introduction"),
        (lambda d: d["events"][0].update(text="The {1}."), "once each"),
        (lambda d: d["events"][0].update(text="{1} {2} {last1}"), "nothing can fill “{last1}”"),
        (lambda d: d.update(endings=[]), "at least one"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused(spoil, cause):
    data = copy.deepcopy(DATA)
    spoil(data)
    with pytest.raises(BadPack, match=re.escape(cause)):
        NewbornContent(data)


def test_a_pack_written_for_rules_version_1_is_played_to_its_end_under_todays():
    export = (ROOT / "tests/archive/newborn-world/rules-1/finished.jsonl").read_bytes()
    (data,) = json.loads(export.splitlines()[0])["packs"].values()
    rules = replace(RULES, content=NewbornContent(data))
    chronicle = Scenario(rules=rules).finish(["bot"] * 3).game["chronicle"]
    assert len(chronicle) == 10
    assert {chapter["event"] for chapter in chronicle} <= {event["id"] for event in data["events"]}
    assert not any("{" in chapter["story"]["text"] for chapter in chronicle)
