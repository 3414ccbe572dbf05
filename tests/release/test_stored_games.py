"""What each release stored opens unchanged, and can be played to the end with its old tokens.

The fixtures are never written again: if this fails, keep the old behaviour or add a migration.
"""

import gzip
import json
import shutil
import tarfile
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from longtable_client import Refused, Server
from tests.release.compatible import breaks
from tests.release.tables import finish, move_at_random, seated, shown
from tests.support.processes import LongtableServer, RedisServer, run_longtable

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def written(release, store):
    return json.loads(gzip.decompress((release / f"{store}.json.gz").read_bytes()))


def export_of(release, table):
    return gzip.decompress((release / table["export"]).read_bytes())


def lines(export):
    return [json.loads(line) for line in export.splitlines()]


@pytest.fixture(params=["sqlite folder", "redis dump", "backup to sqlite", "backup to redis"])
def source(request):
    return request.param


@pytest.fixture
def node(release, source, tmp_path):
    """Today's server, on what the release stored."""
    with ExitStack() as running:
        flags = []
        if "redis" in source:
            redis = RedisServer(tmp_path / "redis", "--appendonly", "no")
            if source == "redis dump":
                shutil.copy(release / "redis.rdb", redis.folder / "dump.rdb")
            flags = ["--redis", running.enter_context(redis).url]
        node = LongtableServer(tmp_path, "--rate-limits", "off", *flags)
        if source == "sqlite folder":
            with tarfile.open(release / "sqlite.tar.gz") as archive:
                archive.extractall(tmp_path, filter="data")
        elif source.startswith("backup"):
            restore = ["restore", release / "backup.jsonl.gz", *(flags or ["--data", node.data])]
            run_longtable(*restore).check_returncode()
        yield running.enter_context(node)
    assert "Traceback" not in node.output


async def test_tables_open_unchanged_and_play_to_the_end(release, source, node):
    stored = written(release, "redis" if source == "redis dump" else "sqlite")
    async with httpx.AsyncClient(verify=False) as http:
        assert (await http.get(f"{node.url}/api/push")).json()["key"] == stored["push"]["key"]
    async with Server(node.url) as api:
        for name, table in stored["tables"].items():
            assert list(breaks(table["shown"], await shown(api, table), name)) == []
            await check_credentials(api, table)
            if "export" in table:
                export = await api.export(table["code"])
                assert list(breaks(lines(export_of(release, table)), lines(export), name)) == []
            else:
                await play_to_the_end(api, table)
            if "deleting_token" in table:
                await api.delete(table["code"], table["deleting_token"])


async def check_credentials(api, table):
    for key, token in zip(table.get("keys", ()), table["tokens"], strict=False):
        assert (await api.sit(table["code"], "Again", key=key)).token == token
    if "revoked" in table:
        with pytest.raises(Refused):
            await api.view(table["code"], table["revoked"])
        async with api.connect(table["code"], table["tokens"][0]) as host:
            resent = await host.act({"type": "table.chat", "text": "Again"}, id="first-chat")
        assert resent == table["seq"], "A command that the release stored was applied twice."


async def play_to_the_end(api, table):
    async with seated(api, table) as party:
        for control in ("table.start", "table.resume"):
            if control in party.players[0].controls:
                await party.act(0, {"type": control})
        for seat, player in enumerate(party.players):
            for request in party.table["requests"] if "table.agree" in player.controls else ():
                await party.act(seat, {"type": "table.agree", "request": request["id"]})
        await move_at_random(party, 3)
        await finish(party)
        assert not party.table["result"].get("abandoned")


async def test_exports_import_as_the_games_that_they_were(release, api):
    for name, table in written(release, "sqlite")["tables"].items():
        if name.endswith("finished"):
            export = export_of(release, table)
            code, _ = await api.import_game(export)
            assert list(breaks(lines(export)[-1], lines(await api.export(code))[-1], name)) == []
            for seat in range(len(table["tokens"])):
                at = table["earlier"][0]
                before = table["shown"][f"seat {seat}"][f"view at {at}"]
                _, view = await api.view(code, at=at, seat=seat)
                assert list(breaks(before["game"], view["game"], name)) == []
                assert list(breaks(before["you"]["game"], view["you"]["game"], name)) == []
