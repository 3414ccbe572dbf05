"""A damaged pack is refused as a `BadPack`. One that is let in can be dealt, shown and played."""

from contextlib import suppress
from dataclasses import replace

import orjson
import pytest

from longtable.engine import BadPack
from longtable.engine.content.pack_changes import changed, changes_between
from longtable.engine.content.packs import Pack
from tests.fuzz.mutations import cases, damaged, garbled
from tests.fuzz.soundness import check_playable
from tests.games.bundled import BUNDLED, each_game

PASTED = "Word\tElement\r\n1. the Teapot, order\n- “moth”; lantern | café\n🌍\tchaos\n".encode()


def read_and_play(rules, data, random):
    """Whether the game takes the pack."""
    game, pack = rules.game, Pack.of(data)
    try:
        content = game.read_pack(pack.data())
    except BadPack as error:
        assert orjson.dumps(str(error)) != b'""'
        return False
    check_playable(replace(rules, content=content, pack=pack), random)
    return True


@each_game
def test_damaged_pack_data_is_refused_or_playable(game):
    rules, taken = BUNDLED[game], set()
    for random in cases(f"data {game}", 40):
        data = rules.pack.data()
        name = random.choice(sorted(data))
        with suppress(orjson.JSONDecodeError):
            data |= orjson.loads(damaged({name: data.pop(name)}, random))
        taken.add(read_and_play(rules, data, random))
    assert taken == {True, False}


@pytest.mark.parametrize("number", [-(1 << 63), 1 << 53, 1e17, "9" * 30])
def test_a_number_too_large_for_a_view_is_refused(number):
    rules = BUNDLED["genesia"]
    data = rules.pack.data()
    data["maps"][0]["regions"][0]["anchor"][0] = number
    with pytest.raises(BadPack, match="too large"):
        rules.game.read_pack(Pack.of(data).data())


def test_damaged_pack_changes_cannot_grow_a_pack_by_more_than_their_size():
    old = {"words": list("abcdef"), "title": "Old", "gone": 1}
    changes, made = changes_between(old, {"words": list("xdefab"), "title": "New"}), 0
    for random in cases("changes", 500):
        with suppress(orjson.JSONDecodeError, BadPack):
            sent = damaged(changes, random)
            new = changed(old, orjson.loads(sent))
            assert len(Pack.of(new).body) <= len(Pack.of(old).body) + len(sent)
            made += 1
    assert made


def test_damaged_pasted_words_are_refused_or_playable():
    rules, taken = BUNDLED["newborn-world"], set()
    box = rules.game.paste_box
    for random in cases("paste", 20):
        text, data = garbled(garbled(PASTED, random), random), rules.pack.data()
        known = {entry["id"]: entry for entry in data[box.into]}
        with suppress(BadPack):
            known |= {
                entry["id"]: entry for entry in box.read(text.decode(errors="replace"), known)
            }
            taken.add(read_and_play(rules, data | {box.into: list(known.values())}, random))
    # The box has checked them, so the game has nothing left to refuse.
    assert taken == {True}
