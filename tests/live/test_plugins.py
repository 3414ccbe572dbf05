import shutil

import pytest

from longtable.catalogue import plugins
from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import BadGame, code_fingerprint
from longtable.engine.content.packs import Pack
from tests.support.processes import ROOT

WAGER = (ROOT / "tests" / "support" / "wager.py").read_text()


@pytest.mark.parametrize("entry", ["__init__.py", "game.py"])
def test_a_folder_holds_a_game_in_parts_with_its_pack(tmp_path, entry):
    (tmp_path / "parts.py").write_text(WAGER)
    (tmp_path / entry).write_text("from .parts import Wager\n")
    (tmp_path / "seeds" / "wager").mkdir(parents=True)
    (tmp_path / "seeds" / "wager" / "cards.toml").write_text("count = 40")
    rules = Catalogue.discover([tmp_path]).rules_of("wager")
    assert rules.packs == (Pack.of({"count": 40}).hash,)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "SyntaxError"),
        ("import no_such_module", "no_such_module"),
        ("x = 1", "defines no subclass"),
        (WAGER.replace('title = "Wager"', ""), "needs a value for title"),
        (WAGER.replace("def public_view", "def view"), "public_view"),
        (WAGER + "    def read_pack(self, data): return data['cards']", "KeyError"),
    ],
    ids=["syntax", "import", "empty", "untitled", "abstract", "pack"],
)
def test_a_game_that_cannot_load_names_the_cause(tmp_path, source, cause):
    (tmp_path / "game.py").write_text(source)
    with pytest.raises(BadGame, match=cause):
        Catalogue.discover([tmp_path / "game.py"])


def test_snapshots_are_tagged_with_the_code_that_was_loaded(tmp_path):
    tags = []
    for name in ("kept", "edited"):
        (tmp_path / f"{name}.py").write_text(WAGER)
        game = Catalogue.discover([tmp_path / f"{name}.py"]).rules_of("wager").game
        (tmp_path / "edited.py").write_text("# Upgraded under a running server.")
        tags.append(code_fingerprint(type(game)))
    assert tags[0] == tags[1]


@pytest.mark.parametrize("folder", ["engine/secrets", "table/controls", "mine/rules/scoring"])
def test_a_change_in_a_subfolder_changes_the_tag_of_snapshots(tmp_path, monkeypatch, folder):
    for part in ("engine", "table"):
        shutil.copytree(ROOT / "server" / "longtable" / part, tmp_path / part)
    # The fingerprint finds the engine and the table relative to this module, so it reads the copy.
    monkeypatch.setattr(plugins, "__file__", str(tmp_path / "catalogue" / "plugins.py"))
    (tmp_path / "mine" / "rules" / "scoring").mkdir(parents=True)
    (tmp_path / "mine" / "rules" / "scoring" / "__init__.py").touch()
    (tmp_path / "mine" / "game.py").write_text(WAGER)
    (game,) = plugins.games_at(tmp_path / "mine")

    def tag_after_a_restart():
        return code_fingerprint.__wrapped__(type(game))

    before = tag_after_a_restart()
    assert tag_after_a_restart() == before
    (tmp_path / folder / "__init__.py").write_text("# Changed.")
    assert tag_after_a_restart() != before
