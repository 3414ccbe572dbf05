from contextlib import AsyncExitStack

import pytest
import redis

from longtable.push import reminders
from longtable.push.sender import PushSender
from longtable.push.services import Services
from longtable.push.subscriptions import Subscription
from longtable_client import random_action
from tests.support.edge import edge
from tests.support.push import push_service, subscribe
from tests.support.waiting import eventually


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_a_turn_is_pushed_once_and_never_to_someone_on_another_node(
    open_store, tmp_path, monkeypatch
):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 0.01)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        service = await enter(push_service())
        sites = [
            await enter(edge(tmp_path, service.settings, store=await open_store())) for _ in "ab"
        ]
        here, there = sites
        code = await here.api.create_table("wager")
        seats = [await here.api.sit(code, name) for name in ("Otter", "Moth", "Heron")]
        phones = [service.new_device() for _ in seats]
        for seat, phone in zip(seats, phones, strict=True):
            assert (await subscribe(there.http, seat, phone)).status_code == 200
        otter = await enter(here.api.connect(code, seats[0].token))
        moth = await enter(there.api.connect(code, seats[1].token))
        await eventually(lambda: len(here.app.registry.loaded[code].connected) == 2)

        await moth.until_seq(await otter.act({"type": "table.start"}))
        await eventually(lambda: phones[2].pushes)
        # Now each node has stored a record while Heron owes the same move.
        for player in (moth, otter):
            await player.act(random_action(player.offers))
        for site in sites:
            site.app.reminders.stop_watching()
            await site.app.reminders.close(patience=60)

        assert [len(phone.pushes) for phone in phones] == [0, 0, 1]
        assert phones[2].pushes[0].claims((await there.http.get("/api/push")).json()["key"])


@pytest.mark.parametrize("store_kind", ["redis"])
@pytest.mark.parametrize("first_to_notice", ["old", "new"])
async def test_all_nodes_use_one_key_after_redis_is_emptied(open_store, redis_url, first_to_notice):
    async with push_service() as service:
        services, phone = Services(service.settings.push_services), service.new_device()
        old, new = [PushSender(await open_store(), services, None) for _ in "ab"]
        keys = phone.subscription["keys"]
        device = Subscription("hash", phone.endpoint, **keys, site="https://localhost", at=0)
        await old.deliver(device, {"tag": "A"}, 60)
        before = await old.public_key()
        with redis.Redis.from_url(redis_url) as client:
            client.flushall()
        key = await {"old": old, "new": new}[first_to_notice].public_key()
        await old.deliver(device, {"tag": "A"}, 60)
        await old.close()
    assert await old.public_key() == await new.public_key() == key
    assert phone.pushes[1].claims(key)
    assert (key == before) == (first_to_notice == "old")
