"""A view's keys may be players' words, so none is special to a patch."""

import json

import pytest

from longtable.table.views.diff import diff
from longtable_client import Connection


@pytest.mark.parametrize("key", ["-", "constructor", "__proto__", "__class__", "0", "", "~1/"])
def test_any_key_can_be_added_changed_and_removed(key):
    connection = Connection("ws://127.0.0.1:1/ws/KFM4TX", None)
    before = {"a": 0}
    connection.view = {"game": dict(before)}
    for seq, after in enumerate([{key: [1]}, {key: [1, 2]}, {key: 3}, {key: 4}, {}]):
        ops = json.loads(json.dumps(diff({"game": before}, {"game": after})))
        connection._take({"t": "patch", "seq": seq, "ops": ops})
        assert connection.view == {"game": after}
        before = after
