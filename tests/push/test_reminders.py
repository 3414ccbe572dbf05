import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from email.utils import formatdate

import pytest

from longtable.push import reminders
from longtable.push.subscriptions import MOST_DEVICES
from longtable_client import random_action
from tests.support.edge import edge, refusal
from tests.support.push import push_service, subscribe
from tests.support.waiting import eventually


class Night:
    """Otter is connected and Heron, whose phone is subscribed, is not. Both bid at the deal."""

    async def open(self, stack, site, service):
        self.site, self.service, self.reminders = site, service, site.app.reminders
        self.code = await site.api.create_table("wager")
        self.seats = [await site.api.sit(self.code, name) for name in ("Otter", "Heron")]
        self.otter = await stack.enter_async_context(self.connect(0))
        self.phone = await self.new_device(1)
        return self

    def connect(self, seat):
        return self.site.api.connect(self.code, self.seats[seat].token)

    async def new_device(self, seat):
        device = self.service.new_device()
        assert (await subscribe(self.site.http, self.seats[seat], device)).status_code == 200
        return device

    async def deal(self):
        await self.otter.act({"type": "table.start"})

    async def settled(self, seat=1):
        """Wait until nothing more is going to be sent to a seat that is away."""

        def is_watched():
            player = self.otter.view["table"]["seats"][seat]["player"]
            watches = self.reminders._watches.get(self.code, ())
            return self.reminders._unexamined or any(key[0] == player for key in watches)

        await eventually(lambda: not is_watched() and not self.reminders._tasks)

    async def endpoints(self, code=None):
        return [one.endpoint for one in await self.reminders.subscriptions.at(code or self.code)]


@pytest.fixture
async def night(tmp_path, monkeypatch):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(reminders, "RETRY_SECONDS", (0.01, 0.01))
    async with AsyncExitStack() as stack:
        service = await stack.enter_async_context(push_service())
        site = await stack.enter_async_context(edge(tmp_path, service.settings))
        yield await Night().open(stack, site, service)


async def test_only_an_absent_player_is_told_and_only_once_a_turn(night):
    otters, tablet = await night.new_device(0), await night.new_device(1)
    await night.deal()
    await night.settled()
    await night.otter.act(random_action(night.otter.offers))
    await night.otter.chat("Are you there?")
    await night.settled()
    assert (len(otters.pushes), len(tablet.pushes)) == (0, 1)
    (push,) = night.phone.pushes
    assert push.message == {
        "title": "Your turn in Wager",
        "body": f"Table {night.code} is waiting for you.",
        "url": f"/t/{night.code}",
        "tag": night.code,
    }
    claims = push.claims((await night.site.http.get("/api/push")).json()["key"])
    assert (claims["aud"], claims["sub"]) == (
        night.service.url,
        f"https://127.0.0.1:{night.site.port}",
    )
    assert 0 < claims["exp"] - time.time() < 24 * 3600
    assert night.code not in str(push.headers)

    async with night.connect(1) as heron:
        await night.otter.until_seq(await heron.act(random_action(heron.offers)))
    await night.otter.act(random_action(night.otter.offers))
    await night.settled()
    assert len(night.phone.pushes) == 2


async def test_each_device_is_told_in_its_own_language(night):
    tablet = night.service.new_device()
    await subscribe(night.site.http, night.seats[1], tablet, query="?lang=es")
    await night.deal()
    await night.settled()
    titles = [device.pushes[0].message["title"] for device in (night.phone, tablet)]
    assert titles == ["Your turn in Wager", "Te toca en Wager"]


async def test_a_phone_that_sleeps_just_after_its_turn_began_is_told(night):
    async with night.connect(1):
        await night.deal()
        await asyncio.sleep(5 * reminders.POLL_SECONDS)
        assert not night.phone.pushes
    await eventually(lambda: night.phone.pushes)


async def test_a_player_who_moves_and_then_leaves_is_not_told(night):
    async with night.connect(1) as heron:
        await night.deal()
        await heron.until(lambda _: heron.offers)
        await heron.act(random_action(heron.offers))
    await night.settled()
    assert not night.phone.pushes


async def test_a_connected_player_is_not_watched_after_the_time_limit(night, monkeypatch):
    monkeypatch.setattr(reminders, "WATCH_SECONDS", 0)
    async with night.connect(1):
        await night.deal()
        await eventually(lambda: not night.reminders._next_poll)
    assert not night.phone.pushes


async def test_a_request_that_needs_an_answer_is_pushed(night):
    await night.deal()
    await night.settled()
    await night.otter.act({"type": "table.abandon"})
    await night.settled()
    assert [push.message["body"] for push in night.phone.pushes[1:]] == [
        "Somebody asks to abandon the game."
    ]


async def test_a_push_is_kept_no_longer_than_the_clock_runs(night):
    await night.otter.act({"type": "table.set_clock", "seconds": 600})
    await night.deal()
    await night.settled()
    assert 0 < int(night.phone.pushes[0].headers["ttl"]) <= 600


async def test_a_seat_that_changes_hands_stops_pushing_to_its_old_devices(night):
    async with night.connect(1) as heron:
        await night.deal()
        claim = await night.site.api.claim(night.code, 1)
        for player in (night.otter, heron):
            await player.until(lambda view: view["table"]["requests"])
        await night.otter.act({"type": "table.agree", "request": claim.request})
        await night.site.app.registry.loaded[night.code].act(
            heron.view["table"]["seats"][1]["player"],
            "agreed",
            {"type": "table.agree", "request": claim.request},
        )
    await night.settled()
    assert not night.phone.pushes
    old = await subscribe(night.site.http, night.seats[1], night.phone)
    assert refusal(old) == (401, "bad_token")
    night.seats[1] = await night.site.api.granted(claim)
    new = await night.new_device(1)
    assert await night.endpoints() == [new.endpoint]


async def test_the_services_status_decides_whether_to_retry_or_unsubscribe(night):
    elsewhere = night.service.new_device()
    answers = {
        "missing": ["404 Not Found"],
        "gone": ["410 Gone"],
        "busy": ["503 Busy", "429 Too Many"],
        "moved": [f"307 Moved\r\nlocation: {elsewhere.endpoint}"],
    }
    devices = {name: await night.new_device(1) for name in answers}
    for name, device in devices.items():
        device.answers = answers[name]
    await night.deal()
    await night.settled()
    assert [len(device.pushes) for device in (*devices.values(), elsewhere)] == [1, 1, 3, 1, 0]
    kept = (night.phone, devices["busy"], devices["moved"])
    assert set(await night.endpoints()) == {device.endpoint for device in kept}
    assert night.reminders.deliveries == {"sent": 2, "gone": 2, "busy": 2, "failed": 1}


async def test_a_retry_waits_as_long_as_the_service_asks(night):
    delays = ("1", "86400", formatdate(time.time() + 86400, usegmt=True), "9" * 999, "soon")
    devices = [night.phone, *[await night.new_device(1) for _ in delays[1:]]]
    for device, delay in zip(devices, delays, strict=True):
        device.answers = [f"429 Too Many\r\nretry-after: {delay}"]
    began = time.monotonic()
    await night.deal()
    await eventually(lambda: len(night.phone.pushes) == 2)
    assert time.monotonic() - began >= 1
    await night.settled()
    assert [len(device.pushes) for device in devices] == [2, 1, 1, 1, 2]
    assert night.reminders.deliveries["dropped"] == 3


async def test_the_reason_for_a_refusal_is_logged_as_one_short_line(night, caplog):
    edge_browser = await night.new_device(1)
    edge_browser.answers = ["401 No\r\nx-wns-error-description: Token expired"]
    night.phone.answers = ["403 Forbidden"]
    night.phone.reason = b"BadJwtToken %s\n\x1b[2J\xff" + b"x" * 100_000
    await night.deal()
    await night.settled()
    short, long = sorted((line for line in caplog.messages if "A push" in line), key=len)
    assert short.endswith("status 401, 'Token expired'.")
    assert "status 403, 'BadJwtToken %s" in long
    assert long.isprintable()
    assert len(long) < 400


async def test_a_service_that_never_answers_holds_up_no_table(night):
    night.phone.answers = [None]
    await night.deal()
    await eventually(lambda: night.phone.pushes)
    await night.otter.act(random_action(night.otter.offers))
    (sending,) = night.reminders._tasks
    sending.cancel()


async def test_a_seats_devices_are_limited_and_can_unsubscribe(night):
    devices = [await night.new_device(1) for _ in range(MOST_DEVICES)]
    await subscribe(night.site.http, night.seats[1], devices[-1])
    assert set(await night.endpoints()) == {device.endpoint for device in devices}
    await subscribe(night.site.http, night.seats[0], devices[0], "DELETE")
    await subscribe(night.site.http, night.seats[1], devices[1], "DELETE")
    assert set(await night.endpoints()) == {d.endpoint for d in (devices[0], *devices[2:])}


async def test_bad_subscriptions_are_refused(night):
    http, heron = night.site.http, night.seats[1]
    async with push_service() as unlisted:
        assert refusal(await subscribe(http, heron, unlisted.new_device())) == (
            400,
            "push_not_allowed",
        )
    device = night.service.new_device()
    assert refusal(await subscribe(http, replace(heron, token="x"), device)) == (401, "bad_token")
    good = device.subscription["keys"]
    for bad in ({"p256dh": "B" + "A" * 86}, {"p256dh": ""}, {"auth": "AAAA"}, {"auth": "é"}):
        device.subscription["keys"] = good | bad
        assert refusal(await subscribe(http, heron, device)) == (400, "bad_subscription")
    assert await night.endpoints() == [night.phone.endpoint]


async def test_a_subscription_follows_its_seat_to_a_rematch(night):
    await night.deal()
    await night.otter.act({"type": "table.abandon"})
    async with night.connect(1) as heron:
        (request,) = heron.view["table"]["requests"]
        await heron.act({"type": "table.agree", "request": request["id"]})
    again = await night.site.api.rematch(night.code, night.seats[0].token)
    async with night.site.api.connect(again, night.seats[0].token) as otter:
        await otter.act({"type": "table.start"})
        await eventually(lambda: again in [push.message["tag"] for push in night.phone.pushes])


async def test_shutdown_notifies_absent_players_but_not_those_it_disconnects(night, monkeypatch):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 3600)
    otters = await night.new_device(0)
    await night.deal()
    night.site.server.stop(hurry=True)
    await eventually(lambda: not night.otter.connected and night.phone.pushes)
    await night.settled(seat=0)
    assert not otters.pushes
