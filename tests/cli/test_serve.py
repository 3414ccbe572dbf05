import signal
import socket
import subprocess

import httpx
import pytest
import segno

from longtable.cli.banner import print_banner
from longtable_client import Server
from tests.support.play import party
from tests.support.processes import LONGTABLE, ROOT, clean_environment, free_port, run_longtable


def one_sentence_from(tmp_path, *arguments):
    usual = ["--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "other"]
    run = run_longtable("serve", *usual, *arguments)
    assert (run.returncode, run.stdout) == (1, "")
    (sentence,) = run.stderr.splitlines()
    assert sentence.endswith(".")
    return sentence


def test_a_port_in_use_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in one_sentence_from(tmp_path, "--port", port)


def test_an_unreachable_redis_is_reported_without_its_password(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    sentence = one_sentence_from(tmp_path, "--redis", f"redis://:hunter2@{address}")
    assert sentence == f"Cannot use Redis at {address}: nothing answers there."


def test_an_unwritable_data_folder_is_reported(tmp_path):
    # Under a file, since permissions would not stop root.
    (tmp_path / "file").touch()
    sentence = one_sentence_from(tmp_path, "--data", tmp_path / "file" / "games")
    assert sentence == f"Cannot keep games in {tmp_path}/file/games: Not a directory."


def test_a_second_server_on_one_data_folder_is_refused(tmp_path, shared_node):
    assert "Another Longtable is using" in one_sentence_from(tmp_path, "--data", shared_node.data)
    assert shared_node.answers()


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--redis", "127.0.0.1:1", "looks like redis://"),
        ("--public-url", "games.example.org", "must look like https://"),
        ("--game", "no-such-game.py", "no file or folder called"),
    ],
)
def test_a_bad_flag_is_refused_in_one_sentence(tmp_path, flag, value, words):
    assert words in one_sentence_from(tmp_path, flag, value)


@pytest.mark.parametrize("port_variable", ["LONGTABLE_PORT", "PORT"])
def test_flags_are_also_read_from_the_environment(tmp_path, port_variable):
    port = free_port()
    environment = clean_environment(
        LONGTABLE_HOST="127.0.0.1",
        **{"PORT": "not a port"} | {port_variable: str(port)},
        LONGTABLE_DATA=str(tmp_path),
        LONGTABLE_PUBLIC_URL="https://games.example.org/",
        LONGTABLE_GAME=f"{ROOT}/loadtests/relay.py:{ROOT}/tests/support/wager.py",
    )
    with subprocess.Popen([*LONGTABLE, "serve"], env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline() == b"Longtable is ready at https://games.example.org\n"
            games = httpx.get(f"http://127.0.0.1:{port}/api/games", timeout=60).json()["games"]
            assert {"relay", "wager"} <= {game["id"] for game in games}
            assert (tmp_path / "longtable.sqlite3").exists()
        finally:
            server.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_quietly_with_players_connected(own_node, stop):
    async with Server(own_node.url) as api, party(api) as group:
        own_node.process.send_signal(stop)
        await group.players[0].until(lambda _: not group.players[0].connected)
    assert own_node.process.wait() == 0
    assert own_node.output.endswith("Press Ctrl+C to stop.\n")


def test_the_banner_draws_the_qr_code_of_the_address(capsys):
    url = "http://192.168.1.20:8000"
    print_banner([url, "http://10.0.0.7:8000"], "a folder")
    first, _, *drawn, others, _ = capsys.readouterr().out.splitlines()
    assert url in first
    assert "http://10.0.0.7:8000" in others
    # Each character is two modules, one above the other, and ink is a light one.
    dark = [[mark not in light for mark in line] for line in drawn for light in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr(url, error="m").matrix_iter(border=2)]
    assert dark[: len(expected)] == expected
