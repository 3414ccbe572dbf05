"""Past capacity: what is refused, who is still served, and that it passes."""

import asyncio
import time

from longtable.live import overload
from longtable.live import registry as registry_module
from longtable.live.overload import OverloadMonitor
from longtable.web.settings import Settings
from tests.support.edge import edge, refusal
from tests.support.play import party
from tests.support.waiting import eventually

NEW_TABLE = {"game": "wager"}


async def test_a_busy_server_refuses_what_is_new_and_serves_its_players(tmp_path, monkeypatch):
    monkeypatch.setattr(overload, "SUSTAINED_SECONDS", 1e9)
    async with edge(tmp_path) as site, party(site.api) as group:
        code, token = group.code, group.seats[0].token
        site.app.registry.overload.overloaded = True
        refused = await site.http.post("/api/tables", json=NEW_TABLE)
        assert refusal(refused) == (429, "overloaded")
        assert int(refused.headers["retry-after"]) > 0
        assert refusal(await site.http.get(f"/api/tables/{code}/view?at=2")) == (429, "overloaded")
        assert refusal(await site.http.put(f"/api/tables/{code}/pack")) == (429, "overloaded")
        for needed in ("pack", "faces"):
            assert (await site.http.get(f"/api/tables/{code}/{needed}")).status_code == 200
        async with site.api.connect(code), site.api.connect(code) as tv:
            turned_away = await site.greeting(code)
            assert turned_away["code"] == "overloaded"
            assert "final" not in turned_away
            assert (await site.greeting(code, token=token))["t"] == "state"
            await tv.until_seq(await group.act(0))
            site.app.registry.overload.overloaded = False
            assert (await site.greeting(code))["t"] == "state"
        assert (await site.http.post("/api/tables", json=NEW_TABLE)).is_success


async def test_the_last_sockets_are_kept_for_seated_players(tmp_path):
    async with edge(tmp_path, Settings(most_sockets=1)) as site:
        seat = await site.api.sit(await site.api.create_table("wager"), "Otter")
        assert (await site.greeting(seat.code))["code"] == "overloaded"
        async with site.api.connect(seat.code, seat.token):
            assert (await site.greeting(seat.code, token=seat.token))["code"] == "overloaded"
            assert refusal(await site.http.post("/api/tables", json=NEW_TABLE))[1] == "overloaded"


async def test_tables_in_memory_are_limited_and_empty_ones_are_unloaded_first(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(registry_module, "_BRIEFLY_IDLE_SECONDS", 0)
    async with edge(tmp_path) as site:
        first, second = [await site.api.create_table("wager") for _ in range(2)]
        site.app.registry._most_tables = 1
        async with site.api.connect(first):
            assert (await site.greeting(second))["code"] == "overloaded"
            assert refusal(await site.http.get(f"/api/tables/{second}/view")) == (429, "overloaded")
            assert refusal(await site.http.post("/api/tables", json=NEW_TABLE))[1] == "overloaded"
        await eventually(site.app.registry.has_room)
        assert (await site.greeting(second))["t"] == "state"
        assert list(site.app.registry.loaded) == [second]


def test_overload_starts_and_ends_only_after_a_sustained_change():
    gauge, states = OverloadMonitor(), []
    for lag in [30, 0, 0, 0, 0, 1, 1, 1, 0, 1, *[0] * 11]:
        gauge.note(lag, lag + overload.SAMPLE_SECONDS)
        states.append(gauge.overloaded)
    assert states[:7] == [False] * 7
    assert states[7:18] == [True] * 11
    assert not states[-1]


async def test_the_monitor_notices_a_busy_event_loop_and_its_recovery(monkeypatch):
    for name, seconds in {"SAMPLE": 0.005, "TOO_LATE": 0.01, "SUSTAINED": 0.05}.items():
        monkeypatch.setattr(overload, f"{name}_SECONDS", seconds)
    gauge = OverloadMonitor()
    watching = asyncio.create_task(gauge.watch())
    async with asyncio.timeout(60):
        while not gauge.overloaded:
            until = time.thread_time() + 0.02
            while time.thread_time() < until:
                pass
            await asyncio.sleep(0)
    busy = gauge.busy
    await eventually(lambda: not gauge.overloaded and gauge.busy < busy / 2)
    watching.cancel()
