"""Damaged TOML and CSV files are refused with their place, or make a pack that can be played."""

import re
from pathlib import Path

import pytest

from longtable.catalogue.packs.copying import copied
from longtable.catalogue.packs.findings import BadFiles
from longtable.catalogue.packs.reading import read_added
from longtable.catalogue.plugins import seeds_of
from tests.fuzz.mutations import cases, garbled
from tests.fuzz.soundness import check_playable
from tests.games.bundled import BUNDLED, each_game

_VALUE = re.compile(rb'"[^"\n]*"|[\w.]+')
_ODD_VALUES = (
    *(b"", b'""', b"0", b"-1", b"1.5", b"1,5", b"1e400", b"nan", b"inf", b"true", b"0x10"),
    *(b"1979-05-27", b"07:32:00", b"[]", b"[[]]", b"{}", b"{ a = 1 }", b"a | b", b"=A1", b"a.b"),
    *(b"9" * 17, b"9" * 30, b'"\\ud800"', b'"""', "²".encode(), b"x" * 140_000),
)


def edited(text, random):
    """With a value replaced, a line dropped or repeated, or its bytes damaged."""
    lines = text.splitlines(keepends=True)
    at = random.choice((0, random.randrange(len(lines)), random.randrange(len(lines))))
    values = list(_VALUE.finditer(lines[at]))
    match random.randrange(5):
        case 0 | 1 | 2 if values:
            start, end = random.choice(values).span()
            lines[at] = lines[at][:start] + random.choice(_ODD_VALUES) + lines[at][end:]
        case 3:
            lines[at] *= random.choice((0, 2))
        case _:
            lines[at] = garbled(lines[at], random)
    return b"".join(lines)


@each_game
@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_a_damaged_pack_file_is_refused_with_its_path_or_playable(game, kind, tmp_path):
    rules, refused = BUNDLED[game], 0
    files = dict(copied(rules, seeds_of(rules.game), Path("mine"), as_sheets=kind == "csv"))
    names = [name for name in files if name.endswith(kind) and name != "pack.toml"]
    for number, random in enumerate(cases(f"{kind} {game}", 15)):
        # One file and the manifest: the game's own pack gives the other lists.
        chosen = {name: files[name] for name in (random.choice(names), "pack.toml")}
        name = random.choices(list(chosen), (9, 1))[0]
        (folder := tmp_path / str(number)).mkdir()
        for each, text in (chosen | {name: edited(chosen[name], random)}).items():
            (folder / each).write_bytes(text)
        try:
            reading = read_added(folder, list(BUNDLED.values()))
        except BadFiles as error:
            refused += 1
            for line in str(error).split("\n"):
                assert line.startswith(str(folder)) and len(line.encode()) < 2000, line[:500]
                assert "fails to read" not in line
        else:
            check_playable(reading.rules, random)
    assert refused
