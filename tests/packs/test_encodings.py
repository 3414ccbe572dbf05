"""Files that are not UTF-8 are read, and the guess is shown so that a person can correct it."""

import pytest
from typer.testing import CliRunner

from longtable.catalogue.catalogue import Catalogue
from longtable.cli import app
from longtable.testing.packs import offer_packs
from tests.conftest import WAGER

LISTS = [
    ("cp1250", ["žába", "příšera", "čajník", "hřeben"]),
    ("cp1250", ["żółw", "łódka", "gęś"]),
    ("cp1251", ["жёлудь", "чайник", "самовар"]),
    ("cp1252", ["crème brûlée", "théière", "fenêtre"]),
    ("cp1252", ["piñata"]),
    ("cp1252", ["Grandma’s hat"]),
    ("mac_roman", ["Käse", "Brücke", "Straße"]),
    ("cp1253", ["γάτα", "σκύλος"]),
    ("shift_jis", ["やかん", "自転車", "カメラ"]),
    ("gbk", ["森林", "茶壶", "自行车"]),
    ("cp949", ["고양이", "강아지"]),
    ("utf-16", ["čajník", "やかん"]),
]


def sheet(words, encoding):
    return "".join(["text,element\r\n", *(f"{word},love\r\n" for word in words)]).encode(encoding)


def added(reading):
    return [word["text"] for word in reading.rules.pack.data()["words"][240:]]


@pytest.mark.parametrize(("encoding", "words"), LISTS)
def test_a_list_in_an_old_encoding_is_read_and_a_sample_is_shown(read, encoding, words):
    reading = read({"words.csv": sheet(words, encoding)})
    (note,) = reading.notes
    assert added(reading) == words
    assert note.startswith("words.csv: read as ") and f"“{words[0].split()[0]}”" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_read_without_a_note(read, encoding):
    for words in (["C++ +AGE-"], ["é"], *(words for _, words in LISTS)):
        reading = read({"words.csv": sheet(words, encoding)})
        assert (added(reading), reading.notes) == (words, [])


@pytest.mark.parametrize(
    ("encoding", "word"), [("windows-1252", "£5 note"), ("CP1250", "Ł5 note"), ("KOI8-R", "ёж")]
)
def test_a_named_encoding_replaces_the_guess_and_leaves_utf_8_files_alone(read, encoding, word):
    files = {
        "pack.toml": f'[pack]\nname = "Thé"\nencoding = "{encoding}"',
        "a words.csv": sheet([word], encoding),
        "b words.csv": sheet(["čajník"], "utf-8"),
    }
    reading = read(files)
    assert (reading.name, added(reading)) == ("Thé", [word, "čajník"])


@pytest.mark.parametrize("name", ['"czech"', "1250", '"rot13"'])
def test_an_unknown_encoding_is_a_mistake(mistakes, name):
    (line,) = mistakes(
        {"pack.toml": f"[pack]\nencoding = {name}", "words.csv": sheet("a", "ascii")}
    )
    assert line.startswith("pack.toml, line 2: no encoding is called")


def test_the_guess_is_shown_beside_any_mistakes(mistakes):
    found = mistakes({"words.csv": sheet(["чайник", "чайник"], "cp1251")})
    assert "listed twice" in found[0] and "read as cp1251: “чайник”" in found[1]


def test_check_and_serve_show_the_guess(write):
    path = write({"words.csv": sheet(["чайник", "самовар"], "cp1251")})
    shown = "words.csv: read as cp1251: “чайник” and “самовар”."
    assert shown in CliRunner().invoke(app, ["check", str(path), "--seconds", "0.1"]).stdout
    assert shown in "".join(offer_packs(Catalogue.discover(), [path]))


def test_the_guess_is_shown_for_a_games_own_pack(write, tmp_path, caplog):
    (tmp_path / "seeds").mkdir()
    prizes = 'prizes = ["чайник", "самовар"]'.encode("cp1251")
    write({"game.py": WAGER.read_text(), "seeds/wager/a.toml": prizes})
    Catalogue.discover([tmp_path / "game.py"])
    checked = CliRunner().invoke(app, ["check", "game.py", "--seconds", "0.1"]).stdout
    assert "read as cp1251: “чайник”" in caplog.text and "read as cp1251: “чайник”" in checked
