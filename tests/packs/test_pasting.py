from collections import Counter

import pytest

from longtable.engine import BadPack
from longtable.games.newborn_world.content.pasting import WORDS


@pytest.mark.parametrize(
    "text",
    [
        "teapot\nice cream\ncafé",
        "teapot, ice cream; café.",
        " teapot \r\n\r\nice\u00a0 cream\r\ncafe\u0301\r\n",
        "1. teapot\n2) ice cream\n• café",
        "the teapot, an ice cream, “café”, Teapot",
        "Word\tElement\nteapot\tOrder\nice cream\tlove\n\u200bcafé\tcivilisation",
    ],
)
def test_however_a_list_is_written_it_gives_the_same_words(text):
    assert [word["text"] for word in WORDS.read(text, {})] == ["teapot", "ice cream", "café"]


def test_elements_are_as_told_or_as_the_pack_has_them_or_else_shared_evenly():
    text = "teapot, order\nant\n" + ",".join(f"w{n}" for n in range(10))
    words = WORDS.read(text, {"word.ant": {"element": "order"}})
    assert [word["element"] for word in words[:2]] == ["order", "order"]
    assert set(Counter(word["element"] for word in words).values()) == {2}


@pytest.mark.parametrize("text", [", ,", ",".join(map(str, range(1001)))], ids=["none", "many"])
def test_none_or_too_many_are_refused(text):
    with pytest.raises(BadPack, match="from 1 to 1,000"):
        WORDS.read(text, {})
