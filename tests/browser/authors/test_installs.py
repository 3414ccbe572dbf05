"""Longtable as pip installs it, in an environment of its own and away from this checkout."""

import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from itertools import count
from pathlib import Path

import httpx
import pytest
from playwright.async_api import expect

from longtable_client import Server
from scripts import web
from tests.browser.newborn_world import moves
from tests.support.play import party
from tests.support.processes import ROOT, LongtableServer
from tests.support.tutorial import new_game_in, tutorial_game_in

# Longtable's dependencies are borrowed from the tests' environment, which saves fetching them.
QUICKLY = ["-q", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]
SOURCES = ["pyproject.toml", "README.md", ".gitignore", "clients", "scripts", "seeds", "server"]


class Environment:
    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.folder, self.bin = folder, folder / "bin"
        self.packages = sysconfig.get_path("purelib", "venv", {"base": folder})
        Path(self.packages, "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def alone(self, program, path=None):
        """With nothing of the checkout on any path, and no Node unless `path` has it."""
        return ["env", "-u", "PYTHONPATH", f"PATH={path or self.bin}", str(self.bin / program)]

    def install(self, *things, path=None):
        pip = [*self.alone("python", path), "-m", "pip", "install", "--ignore-installed"]
        command = [*pip, *QUICKLY, "--no-compile", *things]
        subprocess.run(command, check=True, cwd=self.folder)
        where = [*self.alone("python"), "-c", "import longtable; print(longtable.__file__)"]
        assert subprocess.check_output(where, text=True, cwd=self.folder).startswith(self.packages)

    def server(self):
        return LongtableServer(self.folder / "elsewhere", program=self.alone("longtable"))


@pytest.fixture
def from_a_wheel(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", *QUICKLY, "-w", tmp_path, ROOT], check=True
    )
    (wheel,) = tmp_path.glob("longtable-*-py3-none-any.whl")
    broken = new_game_in(tmp_path, "broken")
    (broken / "game.py").write_text("import no_such_module")
    environment = Environment(tmp_path / "venv")
    environment.install(wheel, tutorial_game_in(tmp_path), broken)
    shutil.rmtree(tmp_path / "lucky-suit")
    with environment.server() as server:
        yield server


@pytest.fixture
def from_git(tmp_path, monkeypatch):
    """A clone has no built client, so pip's build fetches its packages and builds it."""
    monkeypatch.setenv("npm_config_prefer_offline", "true")
    git = ["git", "--git-dir", tmp_path / "origin.git", "--work-tree", ROOT]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "origin.git"], check=True)
    subprocess.run([*git, "add", *SOURCES], check=True, cwd=ROOT)
    subprocess.run([*git, *author, "commit", "-qnm", "As it stands", "--no-gpg-sign"], check=True)
    environment = Environment(tmp_path / "venv")
    path = f"{web.node_folder()}{os.pathsep}{os.environ['PATH']}"
    environment.install(f"git+file://{tmp_path}/origin.git", path=path)
    with environment.server() as server:
        yield server


async def test_a_wheel_needs_no_node_and_serves_installed_games_beside_a_broken_one(
    from_a_wheel, new_phone
):
    assert "The game broken is left out" in from_a_wheel.output
    assert "no_such_module" in from_a_wheel.output
    async with Server(from_a_wheel.url) as api:
        served = {game["id"] for game in await api.games()}
        code = await api.create_table("lucky-suit", {"bot_seconds": 0}, seed="wheel")
    assert served == {"lucky-suit", *(p.name for p in (ROOT / "seeds").iterdir() if p.is_dir())}

    async with httpx.AsyncClient(base_url=from_a_wheel.url) as http:
        assert (await http.get("/api/games/genesia/words?lang=fr")).json()
        assert '"language":"fr"' in (await http.get("/api/games")).text

    otter = await new_phone(server=from_a_wheel)
    await otter.join(code)
    await otter.tap("Add a bot", "Start the game")
    # The package's own screen says this.
    await expect(otter.page.get_by_text("17 left")).to_be_visible()
    hand = otter.page.get_by_role("region", name="Your hand").get_by_role("button")
    for cards in count(6):
        await otter.tap("Draw")
        await expect(hand).to_have_count(cards)
        await expect(otter.status).to_contain_text(re.compile("Your move|wins"))
        if "wins" in await otter.status.inner_text():
            break


async def test_an_install_from_a_git_url_plays_a_bundled_game(from_git, new_phone):
    otter = await new_phone(server=from_git)
    async with Server(from_git.url) as api, party(api, "newborn-world", 3, {"eras": 1}) as group:
        await otter.page.goto(f"/t/{group.code}#seat={group.seats[0].token}")
        await otter.tap("Begin the tale")
        await moves.give(otter)
        await group.players[0].until(lambda view: 0 not in view["table"]["waiting"])
        await group.all_reach(group.players[0].seq)
        await group.finish()
    await otter.page.goto(f"/t/{group.code}/summary")
    await expect(otter.page.locator(".proof")).to_be_visible()
