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


@pytest.mark.parametrize(
    "text",
    [", ,", "Word,Element", ",".join(map(str, range(1001)))],
    ids=["none", "only a header", "many"],
)
def test_none_or_too_many_are_refused(text):
    with pytest.raises(BadPack, match="from 1 to 1,000"):
        WORDS.read(text, {})


def read(text):
    return [word["text"] for word in WORDS.read(text, {})]


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] Stapler\n☐ Kazoo",
        "\t◦\tStapler\n\to\tKazoo",
        "Stapler, kazoo",
        "* [x] **stapler**\n-kazoo",
        "a) stapler\n(2) kazoo",
        "Word\nstapler\nkazoo",
        "Our party\n\nWords:\nstapler\nkazoo",
        "Words: stapler, kazoo",
        "```csv\nstapler\nkazoo\n```",
        "1\tstapler\n2\tkazoo",
        "FALSE\tstapler\nTRUE\tkazoo",
        "#,Word,Added by\n1,stapler,Ann\n2,kazoo,Bob",
    ],
)
def test_bullets_checkboxes_headings_and_row_numbers_are_not_words(text):
    assert read(text) == ["stapler", "kazoo"]


@pytest.mark.parametrize(
    "text",
    [
        "Word\tElement\tAdded by\nstapler\tOrder\tAnn\nkazoo\tLove\tBob",
        "Party list\nBy;Element;Word\nAnn;order;Stapler\n;;\nBob;LOVE;Kazoo",
        'Note,Text,Element\n"red, big",stapler,order\n,kazoo,love',
        "| Word | Element |\n|---|---|\n| stapler | order |\n| kazoo | love |",
        "1\tstapler\tOrder\tAnn\n2\tkazoo\tLove\tBob",
        "stapler (Order)\nkazoo - love",
        "stapler, order, kazoo, love",
        "Order:\nstapler\nLove: kazoo",
        "Order\tLove\nstapler\tkazoo",
    ],
)
def test_elements_are_found_wherever_a_sheet_or_a_note_puts_them(text):
    words = [(word["text"], word["element"]) for word in WORDS.read(text, {})]
    assert words == [("stapler", "order"), ("kazoo", "love")]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("stapler, ordr", r"Did you mean Order\?"),
        ("Word\tElement\nstapler\tconflcit", r"Did you mean Conflict\?"),
        ("stapler, order\nmoped, love\nkazoo, fire", "“fire”, after “kazoo”, is not an element"),
    ],
)
def test_a_misspelt_element_is_asked_about(text, question):
    with pytest.raises(BadPack, match=question):
        read(text)


@pytest.mark.parametrize(
    "words",
    [
        ["stapler", "glove"],
        ["sword", "word", "love", "kazoo", "moped"],
        ["stapler", "Paris", "DVD", "New York", "3.5 inch disk"],
    ],
)
@pytest.mark.parametrize("between", [", ", "\n"])
def test_words_that_look_like_headings_elements_or_numbers_are_kept(words, between):
    assert read(between.join(words)) == words


def test_the_list_as_it_is_shown_reads_back_the_same():
    words = WORDS.read("“Paris”\nlove\nword\n1984\nDVD\norder, love\nice cream", {})
    assert len(words) == 7
    for some in (words, words[1:], words[2:], words[:1]):
        assert WORDS.read("\n".join(map(WORDS.write, some)), {}) == some
