import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from longtable.catalogue.languages import folders
from longtable.catalogue.languages.checking import mistakes_of
from longtable.catalogue.languages.extracting import Extracted
from longtable.catalogue.languages.folders import Languages
from longtable.catalogue.plugins import games_at
from longtable.cli import app
from longtable.testing import deal

EXAMPLE = Path(__file__).parents[2] / "examples" / "spice-quay"


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "game", ignore=shutil.ignore_patterns("test_*"))


def edit(file, old, new, encoding="utf-8", newline="\n"):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding, newline=newline)


def mistakes(game):
    return list(mistakes_of(games_at(game)[0]))


def test_the_example_is_whole_even_as_notepad_saves_it(game):
    edit(game / "languages/es/spice-quay.po", "Barco", "Barco", "utf-8-sig", "\r\n")
    assert mistakes(game) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Sin sacos"', '""', "“No sacks” is not translated"),
        ('msgid "No sacks"', '#, fuzzy\nmsgid "No sacks"', "while it is marked fuzzy"),
        ('"Sin sacos"', '"Sin sacos', "does not end with a straight quote"),
        ('"Sin sacos"', '"Sin sacos"\n\nmsgid "No sacks"\nmsgstr "Nada"', "comes again on line"),
        ('msgid "No sacks"', 'msgid "No bags"', "“No bags” is not in the source"),
        ("descarga {spice}", "descarga {especia}", "has no gap called especia"),
        ("descarga {spice}", "descarga", "is translated without spice"),
        ("descarga {spice}", "descarga {spice", "not an ICU message"),
        ("descarga {spice}", "d'{spice}", "straight apostrophe"),
        ('msgstr "Sin sacos"', "Sin sacos", "cannot be read as a PO file"),
    ],
)
def test_the_check_names_each_kind_of_mistake(game, old, new, said):
    edit(game / "languages/es/spice-quay.po", old, new)
    assert any(said in mistake and "es/spice-quay.po" in mistake for mistake in mistakes(game))


@pytest.mark.parametrize("slip", ['msgid "No bags"', 'msgid "No "sacks""', 'msgid "No sacks'])
def test_a_mistake_is_given_its_own_line(game, slip):
    edit(file := game / "languages/es/spice-quay.po", 'msgid "No sacks"', slip)
    line = file.read_text("utf-8").splitlines().index(slip) + 1
    assert re.search(rf"(po:|line ){line}\b", mistakes(game)[-1])


def test_a_folder_named_as_gettext_would_is_refused(game):
    (game / "languages/es").rename(game / "languages/es_MX")
    assert "such as es or pt-BR" in mistakes(game)[0]


def test_a_language_is_offered_once_it_names_itself_and_to_every_region(tmp_path, monkeypatch):
    for tag, name in {"de": "", "pt-BR": "Português", "nl_BE": "Nederlands"}.items():
        (tmp_path / tag).mkdir()
        entry = f'msgctxt "the name of this language"\nmsgid "English"\nmsgstr "{name}"'
        (tmp_path / tag / "server.po").write_text(entry, "utf-8")
    monkeypatch.setattr(folders, "OWN", tmp_path)
    languages = Languages({})
    assert languages.names() == {"en": "English", "pt-BR": "Português"}
    assert languages.choose(["de", "nl-BE", "pt-PT"]).tag == "pt-BR"
    assert languages.choose(["en-US", "pt"]) is None


def test_translate_keeps_what_poedit_and_the_translator_added(game):
    file = game / "languages/es/spice-quay.po"
    edit(file, '"Language: es', '"X-Generator: Poedit 3.4\\n"\n"Language: es')
    edit(file, 'msgid "No sacks"', '# O «Vacío».\nmsgid "No sacks"', "utf-8-sig", "\r\n")
    assert CliRunner().invoke(app, ["translate", str(game)]).exit_code == 0
    assert all(kept in file.read_text("utf-8") for kept in ("Poedit 3.4", "# O «Vacío»."))


def test_a_catalogue_that_cannot_be_read_leaves_its_game_in_english(game, caplog):
    edit(game / "languages/es/spice-quay.po", "Barco", "Barco", "latin-1")
    assert "UTF-8" in mistakes(game)[0]
    languages = Languages({"spice-quay": deal(game, 2).rules})
    assert languages.choose(["es"]).messages_of("spice-quay") == {}
    assert "is left out" in caplog.text
    assert languages.choose(["fr"]).messages_of("spice-quay")["Ship"] == "Navire"


def test_translate_adds_a_language_and_keeps_the_others_and_check_asks_for_it(game):
    (game / "screen.js").write_text('export default ({ say }) => say("Hi {name}", { name: 1 });')
    assert CliRunner().invoke(app, ["translate", str(game), "de"]).exit_code == 0
    spanish = "languages/es/spice-quay.po"
    assert (game / spanish).read_bytes() == (EXAMPLE / spanish).read_bytes()
    refused = str(CliRunner().invoke(app, ["check", str(game), "--seconds", "0.1"]).exception)
    assert "de/spice-quay.po: “pepper” is not translated" in refused
    assert "fr/spice-quay.screens.po: “Hi {name}” is not translated" in refused


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('say(f"Hi {name}")', "one literal"),
        ('say("Hi {name}")', "exactly the gaps"),
        ('say("Hi", secret=1)', "exactly the gaps"),
        ('say("Hi {name", name=1)', "not an ICU message"),
    ],
)
def test_a_call_that_could_not_be_translated_is_found(tmp_path, call, said):
    (source := tmp_path / "rules.py").write_text(call)
    (found := Extracted()).add_python([source])
    assert said in found.mistakes[0]
