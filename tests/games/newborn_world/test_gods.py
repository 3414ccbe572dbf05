from dataclasses import replace

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.games.newborn_world.content.cards import ELEMENTS
from longtable.games.newborn_world.content.pack import NewbornContent
from tests.games.newborn_world.scenario import CONTENT, RULES, Scenario, element, god_who


def with_events(**changes):
    data = own_pack(RULES.game).data()
    for event in data["events"]:
        if event["stage"] != "introduction":
            event.update(changes)
    return replace(RULES, content=NewbornContent(data))


def under(kind, seats=3):
    """The event after the ascent of a god whose effect is of this kind."""
    t, ruler = Scenario(seats), god_who(kind)
    t.make_true(*ruler.elements)
    return t, ruler.effect.element, next(e for e in ELEMENTS if e != ruler.effect.element)


@pytest.mark.parametrize("god", CONTENT.gods.values(), ids=lambda god: god.id)
def test_nw19_two_elements_raise_their_god_and_the_next_event_suits_them(god):
    t = Scenario(seed=god.id)
    t.make_true(*reversed(god.elements))
    assert (t.game["chronicle"][0]["god"], t.game["decree"]["god"]) == (god.id, god.id)
    event = CONTENT.events[t.game["event"]]
    assert (event.era, event.stage) == (1, "crisis")
    assert set(event.suits) & set(god.elements)


def test_nw19_any_event_will_do_if_none_suits():
    t = Scenario(rules=with_events(suits=[]))
    t.raise_gods("time")
    assert CONTENT.events[t.game["event"]].stage == "crisis"


def test_nw19_an_event_quotes_the_first_and_the_latest_winning_words():
    t = Scenario(rules=with_events(text="{origin1} {origin2} {last1} {last2} {1} {2}"))
    words = [*t.make_true("order", "love"), *t.make_true("nature", "conflict")]
    assert t.game["passage"] == " ".join(CONTENT.words[word].text for word in words) + " {1} {2}"


def test_nw20_banished_words_leave_hands_with_no_corruption_and_are_replaced():
    t, ruler = Scenario(), god_who("banish")
    banished = ruler.effect.element
    lost = t.hand_out(1, *[banished] * 6)[2:]
    t.make_true(*ruler.elements)
    assert set(lost) <= set(t.state.discards)
    assert t.game["corruption"] == [0, 0, 0]
    assert [len(t.words(seat)) for seat in t.seats] == [6, 6, 6]
    t.do(2, "throw", words=t.words(2))
    assert banished not in [element(word) for seat in t.seats for word in t.words(seat)]
    assert CONTENT.words[lost[0]].text in t.news("banished", seat=1)[0]["text"]
    assert t.news("banished") == []


@pytest.mark.parametrize(("kind", "legal"), [("forbid", 6), ("require", 9)])
def test_nw20_a_ban_or_demand_limits_stories(kind, legal):
    t, named, other = under(kind)
    marked, plain = t.hand_out(0, named, named), t.hand_out(1, other, other)
    t.hand_out(2, other, other)
    t.give()
    assert len(t.open_pairs()) == 2 * legal
    assert {bool(set(pair) & set(marked)) for pair in t.open_pairs()} == {kind == "require"}
    first, second = marked if kind == "forbid" else plain
    refusal = t.refusal(1, "tell", first=first, second=second, story="x")
    assert refusal == t.game["decree"]["text"]
    assert named.capitalize() in refusal


@pytest.mark.parametrize(
    ("kind", "seats", "marked", "lifted"),
    [
        ("forbid", 3, 3, False),
        ("forbid", 3, 4, True),
        ("forbid", 4, 5, True),
        ("require", 5, 1, False),
        ("require", 3, 0, True),
    ],
)
def test_nw20_a_decree_is_lifted_when_it_leaves_fewer_pairs_than_players(
    kind, seats, marked, lifted
):
    t, named, other = under(kind, seats)
    elements = [named] * marked + [other] * (2 * seats - marked)
    for seat in t.seats:
        t.hand_out(seat, *elements[2 * seat : 2 * seat + 2])
    t.give()
    assert (t.game["decree"]["lifted"], bool(t.news("lifted"))) == (lifted, lifted)
    assert (len(t.open_pairs()) == 2 * seats * (2 * seats - 1)) == lifted
    t.tell_all()
    assert len(t.game["stories"]) == seats


def test_nw20_an_effect_lasts_one_event():
    t, _, other = under("forbid")
    for seat in t.seats:
        t.hand_out(seat, other, other)
    t.give()
    t.tell_all()
    t.vote(1, 0, 1)
    for seat in t.seats:
        t.do(seat, "back", changes=t.offers(seat)["back"]["choose"]["changes"]["some"])
    t.do(1, "embellish", text="")
    assert (t.game["number"], t.game["decree"]) == (3, None)


CHANGES = [change.id for change in CONTENT.apexes["apex.love"].changes]


def apex_backed(*backings):
    t = Scenario(len(backings))
    t.make_true("love", "love")
    for seat, backed in enumerate(backings):
        t.do(seat, "back", changes=[CHANGES[int(digit)] for digit in backed])
    return t


def befell(t):
    return "".join(str(CHANGES.index(change)) for change in t.game["chronicle"][0]["changes"])


def test_nw21_one_element_raises_its_apex_and_no_god_and_backing_is_open():
    t = Scenario()
    t.make_true("love", "love")
    assert (t.game["chronicle"][0]["apex"], t.game["chronicle"][0]["god"]) == ("apex.love", None)
    assert "one or more" in t.refusal(1, "back", changes=[])
    t.do(1, "back", changes=CHANGES[:2])
    assert t.game["backing"] == [{"seat": 1, "changes": tuple(CHANGES[:2])}]


@pytest.mark.parametrize(
    ("backings", "outcome"),
    [(("01", "02", "12"), "012"), (("01", "01", "0", "2"), "0"), (("3", "3", "0", "1"), "3")],
)
def test_nw21_changes_with_a_majority_happen_or_else_the_one_best_backed(backings, outcome):
    t = apex_backed(*backings)
    assert (befell(t), t.game["phase"]) == (outcome, "embellish")


def test_nw21_failing_a_majority_the_first_player_picks_and_may_embellish():
    t = apex_backed("0", "1", "12", "23")
    assert t.offers(0)["pick"]["choose"]["change"] == {"one": CHANGES[1:3]}
    t.do(0, "pick", change=CHANGES[2])
    assert t.table.waiting == [0]
    t.do(0, "embellish", text="And it rained.")
    assert (befell(t), t.game["chronicle"][0]["embellishment"]) == ("2", "And it rained.")


def test_nw22_the_first_player_moves_left_after_each_event():
    t, firsts = Scenario(), []
    for _ in range(4):
        firsts.append(t.game["first"])
        t.raise_gods("time")
    assert firsts == [0, 1, 2, 0]
