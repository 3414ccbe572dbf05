"""`serve --pack`, `check` and `copy-pack`, and the manual that teaches them."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.packs.reading import form_for
from longtable.catalogue.plugins import BadGame
from longtable.cli import app
from longtable.cli.failure import Failure
from longtable.engine.content.packs import Pack
from longtable.testing.packs import offer_packs
from longtable_client import Server
from tests.conftest import WAGER
from tests.support.play import party
from tests.support.processes import LONGTABLE, ROOT, LongtableServer

MANUAL = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")


def run(*arguments):
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 0 or isinstance(result.exception, Failure | BadGame), result.output
    return result.stdout + str(result.exception or "")


def test_the_manuals_examples_print_what_it_shows(write):
    files = re.findall(r"This is\s+`(\S+)`[^`]*```\w+\n(.*?)```", MANUAL, re.DOTALL)
    commands = re.findall(r"^\$ longtable (.*)\n((?:[^$`].*\n)*)", MANUAL, re.MULTILINE)
    assert (len(files), len(commands)) == (4, 6)
    write(dict(files))
    for command, shown in commands:
        briefly = ["--seconds", "0.1"] if command.startswith("check") else []
        assert (run(*shlex.split(command), *briefly) + "\n").startswith(shown)


def names_in(form):
    yield from (choice for choice in form.choices if isinstance(choice, str))
    for name, inner in (form.fields | form.verbs).items():
        yield name
        yield from names_in(inner)
    if form.kind == "array":
        yield from names_in(form.item())


def test_the_manual_has_every_field_verb_and_choice(games):
    for rules in games.values():
        section = MANUAL.partition(f"\n## {rules.game.title}\n")[2].partition("\n## ")[0]
        shown = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", section))))
        assert set(names_in(form_for(rules.game, {}))) - shown <= {"id"}


def test_a_copy_never_overwrites(write):
    write({"mine/words.csv": "precious"})
    assert "already there" in run("copy-pack", "newborn-world", "mine")
    assert [file.read_text() for file in Path("mine").iterdir()] == ["precious"]


def test_a_pack_that_reads_well_but_breaks_the_game_is_not_offered(write):
    Path("seeds").mkdir()
    breaks = """
    def read_pack(self, data):
        from longtable.engine import Content
        content = Content()
        content.share = data["share"]
        return content

class Shared(Wager):
    def start(self, setup, flow):
        assert 6 / setup.content.share
        return super().start(setup, flow)

del Wager
"""
    write({"game.py": WAGER.read_text() + breaks, "seeds/wager/a.toml": "share = 2"})
    catalogue = Catalogue.discover([Path("game.py")])
    with pytest.raises(BadGame, match=r"did not finish.*division by zero"):
        list(offer_packs(catalogue, [write({"none.toml": "share = 0"})]))
    assert [edition.name for edition in catalogue.editions["wager"]] == ["Standard"]


def test_a_bad_pack_stops_the_server_with_its_line(write, monkeypatch):
    monkeypatch.setenv("LONGTABLE_PACK", str(write({"words.csv": "text,element\nstapler,ordr"})))
    command = [*LONGTABLE, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "words.csv, line 2: “element” cannot be “ordr”" in done.stderr


def test_a_terminal_with_only_ascii_still_gets_the_report(write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    path = write({"words.csv": "text,element\nstapler,order"})
    done = subprocess.run([*LONGTABLE, "check", path, "--seconds", "0.1"], capture_output=True)
    assert (done.returncode, b"words: 1 added" in done.stdout) == (0, True)


async def test_editing_or_removing_a_pack_changes_no_table(tmp_path):
    first, second = tmp_path / "tea.csv", tmp_path / "toys.csv"
    first.write_text("text,element\nstapler,order")
    second.write_text("text,element\nyo-yo,disorder")
    tables = {}
    with LongtableServer(tmp_path, "--pack", first, "--pack", second) as node:
        async with Server(node.url) as api:
            (game,) = (game for game in await api.games() if game["id"] == "newborn-world")
            names = [pack["name"] for pack in game["packs"]]
            assert names == ["Tea", "Toys", "Standard", "Español", "Français"]
            for name in ("Tea", "Toys"):
                async with party(api, "newborn-world", options={"eras": 1}, start=False) as group:
                    await api.choose_pack(group.code, group.seats[0].token, name)
                    await group.act(0, {"type": "table.start"})
                    await group.finish()
                tables[name] = group, await api.export(group.code), await api.view(group.code)
    first.write_text("text,element\nsamovar,order")
    second.unlink()
    with LongtableServer(tmp_path, "--pack", first) as node:
        async with Server(node.url) as api:
            for name, word, next_word in (
                ("Tea", "stapler", "samovar"),
                ("Toys", "yo-yo", "yo-yo"),
            ):
                group, export, seen = tables[name]
                assert (await api.export(group.code), await api.view(group.code)) == (export, seen)
                pack = await api.table_pack(group.code)
                assert pack["words"][-1]["text"] == word
                assert Pack.of(pack).hash == seen[1]["table"]["pack"]["hash"]
                rematch = await api.rematch(group.code, group.seats[0].token)
                assert (await api.table_pack(rematch))["words"][-1]["text"] == next_word
