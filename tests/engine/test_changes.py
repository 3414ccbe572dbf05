"""The text that outcomes hash. If a pinned text changes, stored games would no longer open."""

from copy import deepcopy
from dataclasses import dataclass, field
from enum import Enum

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longtable.engine import Content, Memo
from longtable.engine.data.changes import Comparison


class Suit(Enum):
    SUN = "a label that may be reworded"


@dataclass(frozen=True)
class Box:
    b: object = None
    a: object = None
    note: str = field(default="", compare=False)


@dataclass(frozen=True)
class Bag:
    a: object = None


@dataclass(frozen=True)
class Cards(Content):
    a: int


def change(old, new):
    return Comparison({f"{holder}.{name}" for holder in "xab" for name in "ab"}).change(
        old, new, "x"
    )


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        (None, Box(1, "é\U0001fae8", "no"), r"(a='\xe9\U0001fae8',b=1)"),
        (Box(1, 2), Box(1, 3), "(a=3)"),
        (Box(1, 2), Bag(2), "(b=)"),
        ({"k": 1, "gone": 2}, {(1, 2): 0, "k": 1}, "{'gone':,(1, 2):0}"),
        ((1, 2), [1, 2, 3], "+(3,)"),
        ((1, 2), (2,), "(2,)"),
        ((Bag(1), Bag(2), Bag(3)), (Bag(1), Bag(4)), "[2;1:(a=4)]"),
        (None, (Suit.SUN, 0.1 + 0.2, -0.0, 2**70), f"[4;0:<SUN>,1:0.3,2:0,3:{2**70}]"),
        (None, frozenset("cab"), "<'a','b','c'>"),
        (None, (Cards(1), Memo(), object()), "[3;0:?,1:?,2:?]"),
        (Box(Cards(1), Memo()), Box(Cards(2), Memo()), ""),
    ],
)
def test_a_change_has_its_pinned_text(old, new, text):
    assert change(old, new) == text


def test_a_value_that_holds_itself_is_followed_only_so_far():
    loop = []
    loop.append(loop)
    assert len(change(None, loop)) < 1000


VALUES = st.recursive(
    st.sampled_from([None, 2, 3, "", "2", 2.5, Suit.SUN]),
    lambda parts: (
        st.lists(parts, max_size=3).map(tuple)
        | st.dictionaries(st.sampled_from("kl"), parts)
        | st.builds(Box, parts, parts)
        | st.builds(Bag, parts)
    ),
    max_leaves=6,
)


@given(VALUES, VALUES, VALUES)
def test_different_values_give_different_changes_whatever_they_share(old, one, other):
    before, after = Box(old, old), Box(old, one)
    assert change(before, after) == change(deepcopy(before), after)
    assert (change(old, one) == change(old, other)) == (one == other)
    assert (change(old, one) == "") == (old == one)
