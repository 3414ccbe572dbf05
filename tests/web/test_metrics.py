import asyncio

import pytest
from prometheus_client.parser import text_string_to_metric_families

from longtable.engine import Channel
from longtable.store import StoreUnavailable
from longtable_client import Refused
from tests.support.edge import edge, refusal
from tests.support.play import party
from tests.support.wager import Wager


class Whispers(Wager):
    def channels(self, seats):
        return [Channel("allies", "Allies", (1, 2))]


async def figures(site):
    families = text_string_to_metric_families((await site.http.get("/metrics")).text)
    samples = (sample for family in families for sample in family.samples)
    return {
        " ".join([sample.name.removeprefix("longtable_"), *sample.labels.values()]): sample.value
        for sample in samples
    }


async def test_metrics_count_what_happened_and_name_no_table(tmp_path):
    async with edge(tmp_path) as site, party(site.api) as group:
        before = await figures(site)
        for seat in range(3):
            await group.act(seat)
        with pytest.raises(Refused) as refused:
            await group.act(1, {"type": "table.start"})
        await site.greeting(group.code, {"origin": "https://stranger.example.org"})
        await site.http.get("/api/nothing")
        after = await figures(site)
        assert group.code not in (await site.http.get("/metrics")).text
    for name in ("moves_total", "append_seconds_count", "fan_out_seconds_bucket +Inf"):
        assert after[name] - before[name] == 3
    expected = {"tables": 1, "sockets": 3, "store_up": 1, "draining": 0, "conflicts_total": 0}
    expected |= {f"refusals_total {refused.value.code}": 1, "limited_total origin": 1}
    assert after.items() >= (expected | {"api_replies_total 404": 1}).items()


async def test_metrics_show_overload(tmp_path):
    async with edge(tmp_path) as site:
        assert (await figures(site))["overloaded"] == 0
        for _ in range(3):
            site.app.registry.overload.note(lag_seconds=1, over_seconds=1)
        assert (await figures(site))["overloaded"] == 1


async def test_no_metric_moves_when_a_side_channel_is_used(tmp_path):
    async with (
        edge(tmp_path, games=[Whispers()]) as site,
        party(site.api) as group,
        site.socket(group.code) as ally,
    ):
        await ally.ask({"t": "hello", "token": group.seats[1].token, "talk": True})
        before = await figures(site)
        for id, text in (("a", "Bid low"), ("b", "x" * 501)):
            await ally.send({"t": "say", "id": id, "channel": "allies", "text": text})
        heard = ""
        while not ("Bid low" in heard and "'error'" in heard):
            heard += str(await ally.receive())
        assert await figures(site) == before


async def test_health_follows_the_store_and_shares_its_probes(tmp_path, monkeypatch):
    probes = []

    async def full_disk():
        probes.append(None)
        raise StoreUnavailable("the disk is full")

    async with edge(tmp_path) as site:
        with monkeypatch.context() as patched:
            patched.setattr(site.app.registry.store, "ping", full_disk)
            assert not any(await asyncio.gather(*(site.app.health.store_works() for _ in range(9))))
            assert len(probes) == 1
            assert refusal(await site.http.get("/healthz")) == (503, "store_unavailable")
            assert (await figures(site))["store_up"] == 0
        assert (await site.http.head("/healthz")).status_code == 200
