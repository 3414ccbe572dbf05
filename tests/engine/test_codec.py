from dataclasses import dataclass

import orjson
import pytest

from longtable.engine import Answers, Content, Pile, Secret
from longtable.engine.data.codec import flatten, rebuild


@dataclass(frozen=True)
class Bare:
    pass


@dataclass(frozen=True)
class Single:
    only: tuple


@dataclass(frozen=True, kw_only=True)
class Named:
    first: int
    second: int


@dataclass(frozen=True, init=False)
class Backwards:
    first: int
    second: int

    def __init__(self, second, first):
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "second", second)


def through_json(state):
    return rebuild(orjson.loads(orjson.dumps(flatten(state))), Content(), ["longtable", "tests"])


def test_state_survives_json_with_its_types_and_order():
    content = Content()
    state = (
        {2: [1, (2,)], "dict": None, (1, 2): 0.5},
        Pile("word", ("a",), None),
        Secret((1, 2), ((1, 2),), (0,)),
        Answers.OPEN,
        content,
    )
    rebuilt = rebuild(orjson.loads(orjson.dumps(flatten(state))), content, ["longtable"])
    assert repr(rebuilt) == repr(state)


@pytest.mark.parametrize(
    "name",
    ["subprocess:Popen", "longtable.engine.chance:Chance", "longtable.engine.data.codec:reduce"],
)
def test_only_the_games_own_dataclasses_are_built(name):
    with pytest.raises(ValueError, match="not part of this game's state"):
        rebuild([[[name]], [[0, [], []]]], Content(), ["longtable"])


@pytest.mark.parametrize(
    "state",
    [0, None, (), Bare(), Single((1, 2)), Named(first=1, second=2), Backwards(first=1, second=2)],
    ids=repr,
)
def test_any_shape_of_dataclass_or_plain_value_survives(state):
    assert through_json(state) == state


def test_a_part_that_is_shared_is_shared_again():
    deck = Pile("card", ("a", "b"))
    first, (second,), equal = through_json((deck, (deck,), Pile("card", deck.cards)))
    assert first is second
    assert equal == deck and equal is not first


def test_a_class_whose_fields_have_changed_is_refused():
    labels, parts = flatten(Named(first=1, second=2))
    labels[-1] = (labels[-1][0], "second", "first")
    with pytest.raises(ValueError, match="other fields"):
        rebuild([labels, parts], Content(), ["tests"])
