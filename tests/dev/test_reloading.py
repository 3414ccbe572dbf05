"""The command itself, with real saves."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import pytest

from tests.support.dev import DevServer, edit
from tests.support.processes import LONGTABLE, clean_environment, run_longtable


def snapshot_when(server, is_wanted):
    deadline, seen = time.monotonic() + 30, 0
    while time.monotonic() < deadline:
        try:
            now = httpx.get(f"{server.url}/dev/api/snapshot?seen={seen}", timeout=30).json()
        except httpx.TransportError:
            continue
        if is_wanted(now):
            return now
        seen = now["version"]
    raise AssertionError(f"The problems stayed {now['problems']}.\n{server.output}")


def titled(title):
    return lambda now: now["game"] and now["game"]["title"] == title


@pytest.fixture
def home():
    """Not under `tmp_path`, which can be too long for the Unix socket that is made in TMPDIR."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


def test_it_follows_every_file_and_outlives_every_fault(source, tmp_path, home, monkeypatch):
    (library := tmp_path / "library").mkdir()
    (outside := library / "shared_words.py").write_text('WORD = "Count"')
    (sibling := source.with_name("names.py")).write_text("from shared_words import WORD WORD")
    edit(source, '"Count"', "names.WORD")
    edit(source, "MOST = 3", "from . import names\nMOST = 3")
    (pack := tmp_path / "seeds/count/cards.toml").parent.mkdir(parents=True)
    pack.write_text("n = 1")
    for name in ("HOME", "XDG_DATA_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("PYTHONPATH", str(library))

    def fault():
        return snapshot_when(server, lambda now: now["problems"])["problems"][0]

    with DevServer(tmp_path / "run", source.parent) as server:
        assert (fault()["places"][0]["file"], fault()["places"][0]["line"]) == (str(sibling), 1)
        edit(sibling, "WORD WORD", "WORD")
        snapshot_when(server, titled("Count"))
        httpx.post(f"{server.url}/dev/api/bot", json={}).raise_for_status()
        code = httpx.post(f"{server.url}/api/tables", json={"game": "count"}).json()["code"]

        # As many editors save: to another file, which then takes the name.
        (draft := outside.with_suffix(".tmp")).write_text('WORD = "Tally"')
        draft.replace(outside)
        snapshot_when(server, titled("Tally"))
        (game,) = httpx.get(f"{server.url}/api/games").json()["games"]
        assert game["title"] == "Tally"

        pack.write_text("n = ")
        assert "cards.toml" in fault()["message"]
        pack.write_text("n = 2")
        snapshot_when(server, titled("Tally"))

        line = edit(source, "MOST = 3", "import os; os.abort()")
        assert fault()["places"][0]["line"] == line
        edit(source, "import os; os.abort()", "MOST = 3")
        assert snapshot_when(server, titled("Tally"))["at"] == 1
        assert httpx.get(f"{server.url}/api/tables/{code}/view").is_success
        children = psutil.Process(server.process.pid).children(recursive=True)

    assert server.process.returncode == 0
    psutil.wait_procs(children, timeout=2)
    assert [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE] == []
    assert server.output.startswith(f"Open {server.url}/dev\n")
    assert [*home.iterdir(), *source.parent.glob("__pycache__")] == []


def test_it_warns_when_it_is_not_on_loopback(source):
    command = [*LONGTABLE, "dev", source, "--host", "0.0.0.0", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=clean_environment()) as process:
        first_line = process.stderr.readline()
        process.terminate()
    assert first_line.startswith(b"Warning: this is not loopback.")


@pytest.mark.parametrize(("path", "said"), [("typo", "no file or folder"), (".", "not a Python")])
def test_a_path_without_a_game_is_refused(tmp_path, path, said):
    told = run_longtable("dev", path, cwd=tmp_path)
    assert told.returncode == 1
    assert said in told.stderr
