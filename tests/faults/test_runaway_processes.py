"""What only whole processes can show about runaway code."""

import asyncio
import shutil
import signal
import subprocess
import sys

import httpx
import psutil
import pytest

from longtable_client import Refused, Server
from tests.support import runaway
from tests.support.play import party
from tests.support.processes import ROOT, LongtableServer
from tests.support.waiting import eventually


def python(script):
    imports = "import os, signal, time; from longtable.watchdog import *\n"
    command = [sys.executable, "-c", imports + script]
    return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_code_that_cannot_be_interrupted_ends_the_process_with_its_line():
    with python("import itertools; end_process_if_stuck(0.3)\nsum(itertools.count())") as process:
        assert 'File "<string>", line 3' in process.communicate(timeout=120)[1]
    assert process.returncode == -signal.SIGPROF


async def test_a_paused_process_blames_no_rule():
    script = """end_process_if_stuck(0.5)
until = time.process_time() + 0.12
with TimeLimit(0.4):
    while time.process_time() < until: pass
    os.kill(os.getpid(), signal.SIGSTOP)
    until += 0.06
    while time.process_time() < until: pass
"""
    with python(script) as process:
        await eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_STOPPED)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.7)
        process.send_signal(signal.SIGCONT)
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)


def test_a_starved_process_blames_no_rule():
    script = """os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
server = os.getpid()
for _ in range(4):
    if not os.fork():
        while os.getppid() == server: pass
        os._exit(0)
began, until = time.monotonic(), time.process_time() + 0.15
with TimeLimit(0.3):
    while time.process_time() < until: pass
assert time.monotonic() - began > 0.4
"""
    with python(script) as process:
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)


async def test_sigterm_ends_a_server_whose_rule_loops(tmp_path):
    with LongtableServer(tmp_path, "--game", runaway.__file__) as node:
        server = psutil.Process(node.process.pid)
        async with Server(node.url) as api, party(api, "runaway", 2, {"fault": "regex"}) as group:
            worked = server.cpu_times().user
            move = asyncio.create_task(group.players[0].act({"type": "trip"}))
            await eventually(lambda: server.cpu_times().user > worked + 0.2)
            node.process.terminate()
            assert await asyncio.to_thread(node.process.wait, 60) == 0
            with pytest.raises(Refused, match="fault in the game"):
                await move
        assert f"Table {group.code} ran away: runaway does not return, at " in node.output


async def test_a_table_that_ended_the_server_is_set_aside_until_its_game_changes(tmp_path):
    game = tmp_path / "game.py"
    shutil.copy(runaway.__file__, game)
    impatient = f"""import tempfile; tempfile.tempdir = {str(tmp_path)!r}
from longtable import cli, watchdog
watchdog.end_process_if_stuck.__defaults__ = (2,)
cli.main()"""

    def errors():
        views = [httpx.get(f"{node.url}/api/tables/{code}/view").json() for code in codes]
        return [view.get("error", {}).get("code") for view in views]

    codes = []
    program = [sys.executable, "-c", impatient]
    with LongtableServer(tmp_path, "--game", game, program=program) as node:
        # The first dies in a call too, but without being stuck, as it could by `kill -9`.
        for fault, status in (("die", 1), ("stuck_in_c", -signal.SIGPROF)):
            async with Server(node.url) as api, party(api, "runaway", 2, {"fault": fault}) as group:
                codes.append(group.code)
                move = asyncio.create_task(group.players[0].act({"type": "trip"}))
                assert await asyncio.to_thread(node.process.wait, 60) == status
                move.cancel()
            node.start()
        assert errors() == [None, "table_set_aside"]
        assert node.output.count("ended the server") == 1
        assert f"Table {codes[1]} ended the server" in node.output
        node.restart()
        assert errors() == [None, "table_set_aside"]
        game.write_text(game.read_text().replace("itertools.repeat(0)", "[]"))
        node.restart()
        assert errors() == [None, None]


async def test_a_stuck_worker_dies_with_a_server_that_is_killed(tmp_path, real_workers):
    options = {"fault": "stuck_in_c", "bot_seconds": 0}
    with LongtableServer(tmp_path, "--game", runaway.__file__) as node:
        server = psutil.Process(node.process.pid)
        async with Server(node.url) as api, party(api, "runaway", 1, options, start=False) as group:
            for type in ("table.add_bot", "table.start"):
                await group.act(0, {"type": type})
            assert server.children() == []
            await group.act(0, {"type": "step"})
            await eventually(server.children)
            (worker,) = server.children()
            await eventually(lambda: worker.cpu_times().user > 1.2)
            node.kill()
    # Its own watchdog would end it too, but only after working for much longer.
    await eventually(lambda: has_ended(worker) or worker.cpu_times().user > 5)
    assert has_ended(worker)


def test_workers_do_not_run_the_script_that_made_the_app(tmp_path):
    script = tmp_path / "app.py"
    script.write_text(f"""
import asyncio, sys
sys.path.insert(0, {str(ROOT)!r})
from longtable import create_app
from tests.support.live import act, dealt_table
from tests.support.waiting import eventually

print("started", file=sys.stderr)
app = create_app({str(tmp_path / "data")!r}, game={runaway.__file__!r})

async def main():
    async with app.router.lifespan_context(app):
        registry = app.state.context.registry
        await act(await dealt_table(registry, 1, 1, "runaway"), 0, {{"type": "step"}})
        await eventually(lambda: registry.workers.outcomes)
        print(*registry.workers.outcomes)

asyncio.run(main())
""")
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert (ran.stdout, ran.stderr, ran.returncode) == ("done\n", "started\n", 0)
