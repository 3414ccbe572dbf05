import json

import jsonpatch
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from longtable.engine import Pile
from longtable.engine.data.encoding import encode
from longtable.table.views.diff import diff

# Few leaves and keys, so that the two sides often have parts in common.
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "", "a", "a long enough string to keep"]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["a", "", "/", "~", "~1", "0"]), inner, max_size=3)
    ),
    max_leaves=12,
)


@given(VALUES, VALUES)
@example([1], [True])
@example({"a": 0}, {"a": False})
@example([1, 1], [1])
def test_an_independent_library_turns_one_value_into_the_other(before, after):
    before, after = json.loads(json.dumps([{"v": before}, {"v": after}]))
    patched = jsonpatch.apply_patch(before, json.loads(encode(diff(before, after))))
    assert json.dumps(patched, sort_keys=True) == json.dumps(after, sort_keys=True)


def test_tuples_and_lists_are_the_same_array():
    assert diff({"a": (1, 2)}, {"a": [1, 2]}) == []


@pytest.mark.parametrize(
    ("after", "operation"),
    [
        ("abde", {"op": "remove", "path": "/2"}),
        ("abcdef", {"op": "add", "path": "/5", "value": "f"}),
        ("zabcde", {"op": "add", "path": "/0", "value": "z"}),
        ("vwxyz", {"op": "replace", "path": "", "value": list("vwxyz")}),
    ],
)
def test_one_edit_to_an_array_is_one_operation(after, operation):
    assert diff(list("abcde"), list(after)) == [operation]


@pytest.mark.parametrize("value", [Pile("word", ("word.forest",)), 2**53])
def test_state_and_numbers_that_browsers_round_cannot_be_encoded(value):
    with pytest.raises(TypeError):
        encode({"leak": value})


def test_a_member_named_as_whole_is_replaced_in_one_operation_at_the_top_level_only():
    before, after = ({"list": [0, n], "inner": {"list": [0, n]}} for n in (1, 2))
    assert [op["path"] for op in diff(before, after, whole="list")] == ["/list", "/inner/list/1"]
