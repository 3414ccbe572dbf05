"""Each rule number that a test or a game's code cites is defined in that game's manual."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PREFIXES = {"genesia": "GE", "newborn-world": "NW", "world-eater": "WE"}


def cited_in(source, prefix):
    """In prose a citation is the prefix, a hyphen and a number. In a test's name it is one word."""
    names = " ".join(re.findall(r"def (test_\w+)", source))
    in_names = re.findall(rf"(?<=_){prefix.lower()}_?(\d+)(?![a-z\d])", names)
    return {int(number) for number in in_names + re.findall(rf"\b{prefix}-(\d+)", source)}


def cited_under(folder, prefix):
    sources = (file.read_text(encoding="utf-8") for file in (ROOT / folder).rglob("*.py"))
    return {number for source in sources for number in cited_in(source, prefix)}


def test_citations_are_found_in_test_names_and_in_prose():
    source = "def test_xy4_xy23_a(): ...\ndef test_xy_7_proxy9(): ...  # XY-12, not AXY-5"
    assert cited_in(source, "XY") == {4, 23, 7, 12}


@pytest.mark.parametrize(("game", "prefix"), PREFIXES.items())
def test_the_manual_defines_once_each_rule_that_is_cited_and_each_has_a_test(game, prefix):
    manual = (ROOT / "docs/games" / f"{game}.md").read_text(encoding="utf-8")
    defined = [int(number) for number in re.findall(rf"\*\*{prefix}-(\d+)\*\*", manual)]
    assert defined
    assert sorted(defined) == sorted(cited_under("tests", prefix))
    assert cited_under("server/longtable/games", prefix) <= set(defined)
