"""A program written against any release keeps working: names may be added, and none may change."""

import json
from pathlib import Path

import pytest

import longtable
from tests.release import surface
from tests.release.compatible import ONLY_SHRINKS, breaks
from tests.support.processes import LongtableServer


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("*/surface.json")), ids=lambda path: path.parent.name
)
def released(request):
    return json.loads(request.param.read_text())


def test_python_names_and_signatures(released):
    assert list(breaks(released["python"], surface.python())) == []


def test_commands_flags_and_environment_variables(released):
    assert list(breaks(released["commands"], surface.commands())) == []


async def test_routes_frames_metrics_and_what_scripts_are_given(released, browser, tmp_path):
    with LongtableServer(tmp_path, "--game", surface.KIT_PROBE) as node:
        assert list(breaks(released["protocol"], await surface.protocol(node))) == []
        assert list(breaks(released["browser"], await surface.in_browser(browser, node))) == []


def test_every_error_code_is_still_in_the_server(released):
    """The test above provokes those that are cheap to provoke, and checks their statuses."""
    source = "".join(path.read_text() for path in Path(longtable.__file__).parent.rglob("*.py"))
    assert [code for code in released["error codes"] if f'"{code}"' not in source] == []


@pytest.mark.parametrize(
    ("today", "found"),
    [
        ({"a": [{"b": 1, "new": 2}], ONLY_SHRINKS: [], "new": 3}, []),
        ({"a": [{}], ONLY_SHRINKS: ["x"]}, ["/a/0/b is gone"]),
        ({"a": [{"b": 2}], ONLY_SHRINKS: ["x"]}, ["/a/0/b was 1 and is 2"]),
        ({"a": [], ONLY_SHRINKS: ["x"]}, ["/a was [{'b': 1}] and is []"]),
        ({"a": [{"b": 1}], ONLY_SHRINKS: ["x", "y"]}, [" now requires y"]),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(today, found):
    assert list(breaks({"a": [{"b": 1}], ONLY_SHRINKS: ["x"]}, today)) == found
