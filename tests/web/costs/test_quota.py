"""A store that is nearly full refuses new tables, and lets games in progress finish."""

import shutil

import pytest

from longtable import create_app
from longtable.live.quota import MOST_RESERVED
from longtable.web.settings import BadSetting, store_size
from longtable_client import Refused
from tests.support.edge import edge, refusal, serving
from tests.support.large_exports import ended, scribbled
from tests.support.play import party
from tests.support.scribble import Scribble
from tests.support.wager import Wager

FULL = (507, "store_full")
GAMES = [Wager(), Scribble()]


async def used(store):
    return sum(space.used for space in await store.space())


async def codes(store):
    return {code async for code in store.tables.codes()}


async def test_at_the_quota_nothing_new_is_made_and_a_game_finishes(tmp_path, store, caplog):
    async with edge(tmp_path, games=GAMES, store=store) as site, party(site.api) as group:
        quota, table = site.app.registry.quota, f"/api/tables/{group.code}"
        assert "longtable_store_full 0.0" in (await site.http.get("/metrics")).text
        quota.most_bytes = 1000
        assert "longtable_store_full 1.0" in (await site.http.get("/metrics")).text
        await group.finish()
        export, host = await site.api.export(group.code), group.seats[0].token
        replies = [
            await site.http.post("/api/tables", json={"game": "wager"}),
            await site.http.post("/api/imports", content=export),
            await site.http.post(f"{table}/forks", json={"at": 6}),
            await site.http.post(f"{table}/rematch", headers={"authorization": f"Bearer {host}"}),
        ]
        assert [refusal(reply) for reply in replies] == [FULL] * 4
        with pytest.raises(Refused, match="no room for new tables"):
            await site.api.create_table("wager")
        assert await codes(store) == {group.code}
        assert (await site.http.get("/healthz")).is_success
    assert caplog.text.count("New tables are refused") == 1


async def test_a_copy_that_would_pass_the_quota_leaves_nothing_and_deleting_makes_room(
    tmp_path, store
):
    export = ended(scribbled(200, 10_000))
    most = await used(store) + 3_600_000
    async with edge(tmp_path, games=GAMES, store=store, most_bytes=most) as site:
        code, token = await site.api.import_game(export)
        assert refusal(await site.http.post("/api/imports", content=export)) == FULL
        assert refusal(await site.http.post(f"/api/tables/{code}/forks", json={"at": 200})) == FULL
        assert await codes(store) == {code}
        await site.http.delete(f"/api/tables/{code}", headers={"authorization": f"Bearer {token}"})
        await site.api.import_game(export)


async def test_with_no_quota_the_last_of_the_disk_is_kept(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(total=10**12, free=MOST_RESERVED // 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    async with edge(tmp_path) as site:
        assert refusal(await site.http.post("/api/tables", json={"game": "wager"})) == FULL


async def test_with_no_quota_the_last_of_maxmemory_is_kept(tmp_path, redis_server):
    async with serving(create_app(redis=redis_server.url)) as site:
        client = redis_server.client()
        client.setrange("another program's", 10_000_000, "x")
        client.config_set("maxmemory", int(1.05 * await used(site.app.registry.store)))
        assert refusal(await site.http.post("/api/tables", json={"game": "genesia"})) == FULL
        assert (await site.http.get("/healthz")).is_success


async def test_the_quota_is_a_size_as_people_write_it(tmp_path):
    assert [store_size(size) for size in ("20GB", "1.5 gib", "500M", 2_000_000)] == [
        20e9,
        1.5 * 2**30,
        5e8,
        2e6,
    ]
    for size in ("500", "lots", "1,5GB", "-1GB", "", 0):
        with pytest.raises(BadSetting, match="--max-store"):
            create_app(tmp_path, max_store=size)
    async with serving(create_app(tmp_path, max_store="2MB")) as site:
        assert "longtable_store_quota_bytes 2e+06" in (await site.http.get("/metrics")).text
