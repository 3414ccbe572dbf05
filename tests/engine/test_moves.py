import pytest

from longtable.engine import (
    Chance,
    Refusal,
    number,
    offer,
    one,
    one_then,
    random_action,
    some,
    text,
)
from longtable.engine.moves import read_move

OFFER = offer(
    "move",
    "Move",
    {
        "to": one_then({"a": {"clans": number(1, 4)}, 2: {"clans": number(1, 2)}, "c": {}}),
        "cards": some(["x", "y", "z"], 1, 2),
        "flag": one([0, 1]),
        "cry": text(3, least=1),
    },
)
LEGAL = {"type": "move", "to": "a", "clans": 4, "cards": ["z", "x"], "flag": 1, "cry": "🌍🌍🌍"}


def test_a_legal_action_becomes_a_move():
    move = read_move(2, OFFER, LEGAL)
    assert (move.seat, move.text("to"), move.number("clans")) == (2, "a", 4)
    assert move.texts("cards") == ("z", "x")


def test_offers_have_the_documented_shape():
    assert OFFER["choose"]["to"] == {
        "one": ["a", 2, "c"],
        "then": {"a": {"clans": {"min": 1, "max": 4}}, "2": {"clans": {"min": 1, "max": 2}}},
    }
    assert OFFER["choose"]["cards"] == {"some": ["x", "y", "z"], "min": 1, "max": 2}
    assert OFFER["choose"]["cry"] == {"text": 3, "min": 1}


def test_some_never_allows_more_than_there_are():
    assert some(["x"], 0, 3)["max"] == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"to": "b"}, "not one of your choices"),
        ({"to": "2"}, "not one of your choices"),
        ({"to": 2}, "from 1 to 2"),
        ({"to": "c"}, "no “clans”"),
        ({"flag": True}, "not one of your choices"),
        ({"flag": 1.0}, "not one of your choices"),
        ({"clans": True}, "whole number"),
        ({"clans": 0}, "from 1 to 4"),
        ({"cards": []}, "from 1 to 2"),
        ({"cards": "x"}, "from 1 to 2"),
        ({"cards": ["x", "x"]}, "only once"),
        ({"cards": [["x"]]}, "not among your choices"),
        ({"cry": ""}, "from 1 to 3 characters"),
        ({"cry": "long"}, "from 1 to 3 characters"),
    ],
)
def test_an_illegal_action_is_refused_with_a_reason(change, words):
    with pytest.raises(Refusal, match=words):
        read_move(0, OFFER, LEGAL | change)


def test_random_fillings_are_legal_and_reach_every_branch():
    chance = Chance("key")
    moves = [read_move(0, OFFER, random_action([OFFER], chance)) for _ in range(200)]
    reached = {(move.fields["to"], move.fields.get("clans")) for move in moves}
    assert reached == {("a", 1), ("a", 2), ("a", 3), ("a", 4), (2, 1), (2, 2), ("c", None)}
