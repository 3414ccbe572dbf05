"""`backup`, `restore` and the store's flags of `serve`, as an operator runs them."""

import subprocess
from asyncio import to_thread
from functools import partial
from pathlib import Path

import httpx
import pytest

from longtable.cli.backups import backup, restore
from longtable.cli.failure import Failure
from longtable_client import Server, random_action
from tests.conftest import WAGER
from tests.support.cluster import wait_until
from tests.support.play import party
from tests.support.processes import LONGTABLE, LongtableServer, RedisServer, clean_environment
from tests.support.stores import files_cannot_grow_past

OLD_BACKUP = Path(__file__).parent / "backups" / "version-1.jsonl.gz"


def longtable(*arguments, **options):
    command = [*LONGTABLE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=clean_environment(), **options)


@pytest.fixture
def data(tmp_path, capsys):
    """A folder with one table."""
    restore(OLD_BACKUP, tmp_path / "data", game=[WAGER])
    assert capsys.readouterr().out == f"Restored to {tmp_path / 'data'}: 1 table added.\n"
    return tmp_path / "data"


@pytest.mark.parametrize("store_kind", ["valkey_cluster"])
async def test_a_laptops_games_move_to_a_cluster_with_their_seats(cluster, tmp_path):
    there = ("--redis", cluster.url, "--wait-replicas", 1)
    with (
        LongtableServer(tmp_path / "laptop") as laptop,
        LongtableServer(tmp_path / "node", *there) as node,
    ):
        async with (
            Server(laptop.url) as old,
            party(old, "newborn-world", options={"move_seconds": 600}) as group,
            httpx.AsyncClient() as http,
            Server(node.url) as new,
        ):
            await group.act(group.table["waiting"][0])
            push_key = (await http.get(f"{laptop.url}/api/push")).json()
            taken = await to_thread(longtable, "backup", "-", "--data", laptop.data)
            assert taken.stderr.startswith(b"Backed up 1 table from")
            put = await to_thread(longtable, "restore", "-", *there, input=taken.stdout)
            assert (put.stdout, put.stderr) == (b"Restored to Redis: 1 table added.\n", b"")

            assert (await http.get(f"{node.url}/api/push")).json() == push_key
            seat = group.table["waiting"][0]
            async with new.connect(group.code, group.seats[seat].token) as moved:
                assert moved.view["game"] == group.players[seat].view["game"]
                assert moved.offers == group.players[seat].offers
                await moved.act(random_action(moved.offers, group.random))
        assert "WARNING" not in node.output


def test_a_backup_is_private_and_replaces_a_file_only_when_told_to(data, tmp_path, capsys):
    file = tmp_path / "games.jsonl.gz"
    file.write_text("precious")
    with pytest.raises(Failure, match="already exists"):
        backup(file, data)
    assert file.read_text() == "precious"
    backup(file, data, overwrite=True)
    assert file.stat().st_mode & 0o777 == 0o600
    restore(file, tmp_path / "unused", check=True)
    assert capsys.readouterr().out.endswith(f"{file} is whole, and holds 1 table.\n")
    assert sorted(tmp_path.iterdir()) == [data, file]


def test_a_backup_that_fails_leaves_the_last_one(redis_url, tmp_path):
    restore(OLD_BACKUP, redis=redis_url, game=[WAGER])
    file = tmp_path / "games.jsonl.gz"
    file.write_text("the last one")
    with pytest.raises(Failure) as caught, files_cannot_grow_past(100):
        backup(file, redis=redis_url, overwrite=True)
    assert str(caught.value) == f"Cannot write the backup to {file}: File too large."
    assert file.read_text() == "the last one"
    assert sorted(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("file", "folder", "words"),
    [
        ("games.gz", "mistyped", "No games can be read in"),
        ("mistyped/games.gz", "data", "No such file or directory"),
        ("data", "data", "is not a file"),
    ],
)
def test_a_backup_of_or_to_the_wrong_place(data, tmp_path, file, folder, words):
    with pytest.raises(Failure, match=words):
        backup(tmp_path / file, tmp_path / folder, overwrite=True)
    assert list(tmp_path.iterdir()) == [data]


def test_a_file_that_is_not_whole_changes_nothing(tmp_path):
    file = tmp_path / "cut.gz"
    with pytest.raises(Failure, match="cannot be read: No such file"):
        restore(file, tmp_path / "data")
    file.write_bytes(OLD_BACKUP.read_bytes()[:-1])
    with pytest.raises(Failure, match=r"cut\.gz is cut short\.$"):
        restore(file, tmp_path / "data", game=[WAGER])
    assert list(tmp_path.iterdir()) == [file]


def test_what_is_left_out_is_named_with_its_remedy(redis_url, redis_client, capsys):
    client, again = redis_client, partial(restore, OLD_BACKUP, redis=redis_url)
    client.hset("longtable:settings", "vapid", "its own")
    with pytest.raises(Failure, match=r"Left out \w{6}, as its game, wager, is not .* --game\.$"):
        again()
    assert "keeps its own push key" in capsys.readouterr().err
    again(game=[WAGER])
    client.xdel(*client.keys("*:log"), "2-0")
    with pytest.raises(Failure, match=r"Left out \w{6}, as the store has other .* --replace"):
        again(game=[WAGER])
    again(game=[WAGER], replace=True)
    assert capsys.readouterr().out.endswith("Restored to Redis: 1 table replaced.\n")


def test_serve_warns_of_what_can_lose_games_and_waits_for_replicas(tmp_path):
    careless = ("--appendfsync", "everysec", "--maxmemory-policy", "allkeys-lru")
    with (
        RedisServer(tmp_path / "primary", *careless) as primary,
        RedisServer(tmp_path / "replica", "--replicaof", "127.0.0.1", str(primary.port)) as replica,
        LongtableServer(tmp_path, "--redis", primary.url, "--wait-replicas", 1) as node,
    ):
        for setting in ("appendfsync everysec", "maxmemory-policy allkeys-lru"):
            assert f"WARNING Redis at 127.0.0.1:{primary.port} has {setting}" in node.output
        replica.kill()
        wait_until(lambda: not node.answers())
        replica.start()
        wait_until(node.answers)


def test_restoring_says_when_watch_links_change(redis_url, redis_client, tmp_path, capsys):
    file, key = tmp_path / "backup", ("longtable:settings", "server_key")
    redis_client.hset(*key, "the first")
    backup(file, redis=redis_url)
    restore(file, redis=redis_url)
    assert "watch links" not in capsys.readouterr().err
    redis_client.hset(*key, "another")
    restore(file, redis=redis_url)
    assert "new watch links" in capsys.readouterr().err
