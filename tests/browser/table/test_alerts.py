"""Being told that it is your turn: in the tab, by sound and touch, and by a push."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.chromium import chromium
from tests.browser.picnic import Picnic
from tests.people.person import Person
from tests.support.edge import edge
from tests.support.push import push_service
from tests.support.waiting import eventually

_COUNT_NUDGES = """() => {
    window.nudges = { notes: 0, buzzes: 0 };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { nudges.notes++; start.call(this, at) };
    navigator.vibrate = () => nudges.buzzes++;
}"""

# Chromium can subscribe only at its maker's service, so it is handed a mock's subscription.
_SUBSCRIBE_AT_MOCK = """(json) => {
    let current = null;
    PushManager.prototype.getSubscription = async () => current;
    PushManager.prototype.subscribe = async (options) => current = {
        ...json, options, toJSON: () => json, unsubscribe: async () => current = null,
    };
}"""

_NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, data }) => [title, data.url]);
}"""


@pytest.fixture(scope="module")
async def shared_browser():
    """The headless shell that other tests share has no notifications."""
    async with chromium(whole=True) as browser:
        yield browser


@pytest.fixture
async def service():
    async with push_service() as service:
        yield service


@pytest.fixture
def path():
    return ""


@pytest.fixture
async def site(service, tmp_path, path):
    settings = replace(service.settings, public_url=path and f"https://example.org{path}")
    async with edge(tmp_path, settings, [Picnic()]) as server:
        yield server


@pytest.fixture
def api(site):
    return site.api


def switch(phone, name):
    return phone.page.get_by_role("switch", name=name)


async def until_shown(page, notifications, deliver=None):
    """Chromium on a busy machine can lose a push, so `deliver` is repeated until one shows."""
    for attempt in range(300):
        if deliver and attempt % 20 == 0:
            await deliver()
        if (shown := await page.evaluate(_NOTIFICATIONS)) == notifications:
            return
        await page.wait_for_timeout(100)
    assert shown == notifications


async def test_on_plain_http_each_enabled_alert_fires_once_for_a_turn_or_request(gather):
    party = await gather("picnic", people=2, deal=False)
    otter = await party.phone("Otter")
    await otter.page.evaluate(_COUNT_NUDGES)
    await otter.tap("Table menu")
    push = switch(otter, "Notify me")
    await expect(push).to_be_disabled()
    await expect(push).to_have_accessible_description(re.compile("only over HTTPS"))
    await switch(otter, "Play a chime").tap()
    await otter.page.wait_for_function("() => nudges.notes === 2")
    await otter.inspect("alerts")
    await otter.page.keyboard.press("Escape")

    await party.use("Otter", "start")
    await expect(otter.page).to_have_title(re.compile("^● Your move"))
    await party.use("Heron", "pause")
    await expect(otter.page).to_have_title(re.compile("^● Do you agree"))
    await otter.tap("Decline")
    await expect(otter.page).to_have_title(re.compile("^● Your move"))
    assert await otter.page.evaluate("nudges") == {"notes": 6, "buzzes": 2}

    await otter.tap("Table menu")
    for name in ("Mark the tab", "Play a chime", "Vibrate"):
        await switch(otter, name).tap()
    await otter.page.reload()
    await otter.page.evaluate(_COUNT_NUDGES)
    await otter.is_told("Your move")
    await party.use("Heron", "pause")
    await otter.tap("Decline")
    await expect(otter.page).to_have_title(re.compile("^Picnic"))
    assert await otter.page.evaluate("nudges") == {"notes": 0, "buzzes": 0}


@pytest.mark.parametrize("path", ["", "/games"])
async def test_a_push_reaches_a_closed_tab_and_the_site_can_be_installed(
    gather, site, service, path
):
    party = await gather("picnic", people=2, deal=False)
    origin, device = f"http://localhost:{site.port}", service.new_device()
    otter = await party.phone("Otter", base_url=origin, permissions=["notifications"])
    await otter.page.evaluate(_SUBSCRIBE_AT_MOCK, device.subscription)
    await otter.tap("Table menu")
    for method in ("PUT", "DELETE", "PUT"):
        async with otter.page.expect_response(f"**/{party.code}/push") as answer:
            await switch(otter, "Notify me").tap()
        response = await answer.value
        assert (response.request.method, response.ok) == (method, True)

    home = await otter.page.context.new_page()
    await home.goto(f"{path}/")
    await otter.page.close()
    devtools, workers = await home.context.new_cdp_session(home), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: workers.extend(event["registrations"]),
    )
    await devtools.send("ServiceWorker.enable")
    await party.use("Otter", "start")
    await eventually(lambda: device.pushes and workers)
    (push,) = device.pushes
    delivery = {"registrationId": workers[0]["registrationId"], "data": json.dumps(push.message)}
    deliver = partial(
        devtools.send, "ServiceWorker.deliverPushMessage", {"origin": origin, **delivery}
    )
    await until_shown(home, [["Your turn in Picnic", f"{origin}{path}/t/{party.code}"]], deliver)

    obstacles = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    # Every context that Playwright makes is a private window.
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    manifest = await devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert (await site.http.get(icon["src"])).headers["content-type"] == icon["type"]

    await home.evaluate(_SUBSCRIBE_AT_MOCK, device.subscription)
    await home.get_by_role("link", name="As Otter").tap()
    await until_shown(home, [])


async def test_home_asks_for_pushes_at_a_table_that_this_device_has_never_opened(
    gather, new_phone, site, service
):
    party, device = await gather("picnic", people=2, deal=False), service.new_device()
    otter = await Person.new(site, "Otter")
    await otter.do("PUT", f"/api/me/tables/{party.code}/seat", {"token": party.tokens["Otter"]})
    origin = f"http://localhost:{site.port}"
    laptop = await new_phone("Otter", base_url=origin, permissions=["notifications"])
    await laptop.page.add_init_script(f"({_SUBSCRIBE_AT_MOCK})({json.dumps(device.subscription)})")
    cookie = {"name": f"longtable-profile-{otter.id}", "value": otter.token, "url": origin}
    await laptop.page.context.add_cookies([cookie])
    await laptop.page.add_init_script(
        """localStorage.setItem("longtable.alerts", '{"push":true}')"""
    )
    async with laptop.page.expect_response(f"**/{party.code}/push"):
        await laptop.page.goto("/")
    await party.use("Otter", "start")
    await eventually(lambda: device.pushes)


async def test_home_asks_for_pushes_at_every_table_and_again_after_they_were_off(
    site, service, api, new_phone
):
    origin, device = f"http://localhost:{site.port}", service.new_device()
    otter = await new_phone(base_url=origin, permissions=["notifications"])
    subscription = json.dumps(device.subscription)
    await otter.page.add_init_script(f"({_SUBSCRIBE_AT_MOCK})({subscription})")
    code = await api.create_table("picnic")
    heron = await api.sit(code, "Heron")
    await otter.join(code)
    other = await otter.host("Picnic")
    for taps in (1, 2):
        await otter.tap("Table menu")
        for _ in range(taps):
            async with otter.page.expect_response(f"**/{other}/push"):
                await switch(otter, "Notify me").tap()
        async with otter.page.expect_response(
            lambda reply: reply.url.endswith(f"/{code}/push") and reply.request.method == "PUT"
        ):
            await otter.page.get_by_role("link", name="Home page").tap()
        await otter.page.get_by_role("link", name=other).tap()

    async with api.connect(code, heron.token) as host:
        await host.act({"type": "table.start"})
        await host.act({"type": "table.abandon"})
        await eventually(lambda: device.pushes)
    assert code in json.dumps(device.pushes[0].message)
