"""Each failure to join a table or keep a seat says what happened, and what to do next."""

import pytest
from playwright.async_api import expect

from tests.browser import inspection


@pytest.fixture
async def code(api):
    """An empty table for two."""
    return await api.create_table("picnic")


async def names_at(api, code):
    _, view = await api.view(code)
    return [seat["name"] for seat in view["table"]["seats"]]


async def test_an_unknown_code_can_be_corrected(code, new_phone):
    otter = await new_phone()
    await otter.page.goto("/t/AAAAAA")
    await expect(otter.page.get_by_role("heading", name="No such table")).to_be_visible()
    await otter.inspect("unknown-table")
    await otter.page.get_by_label("table code").fill(code)
    await otter.tap("Join")
    await otter.reaches("join")


async def test_a_latecomer_watches_a_full_or_started_table(code, new_phone):
    otter, late = await new_phone("Otter"), await new_phone("Moth")
    await otter.join(code.lower())
    await otter.tap("Add a bot")
    await otter.is_told("Start when")
    await late.page.goto(f"/t/{code}")
    await expect(late.toast).to_contain_text("full, so you are watching")
    await late.is_told("Waiting for Otter to start")
    await otter.tap("Start the game")
    await otter.is_told("Your move")
    await late.page.reload()
    await expect(late.toast).to_contain_text("has begun, so you are watching")
    await late.is_told("Waiting for Otter")


async def test_a_wrong_token_can_be_given_up(code, new_phone):
    otter = await new_phone()
    otter.tolerate("status of 401")
    await otter.join(code)
    await otter.page.evaluate("""() => {
        const [claim] = JSON.parse(localStorage["longtable.seats"]);
        localStorage["longtable.seats"] = JSON.stringify([{ ...claim, token: "wrong" }]);
    }""")
    await otter.page.reload()
    await expect(otter.page.get_by_role("heading", name="not yours")).to_be_visible()
    await otter.tap("Back to the table")
    await otter.reaches("join")


async def test_a_removed_player_is_told_and_cannot_sit_straight_back_down(api, code, new_phone):
    otter, heron = await new_phone("Otter"), await new_phone("Heron")
    await otter.join(code)
    await heron.join(code)
    await otter.tap("Remove Heron")
    await otter.tap("Remove")
    await expect(heron.page.get_by_role("heading", name="has removed you")).to_be_visible()
    await heron.page.reload()
    await expect(heron.page.locator(".panel")).to_contain_text("again in a few minutes")
    await inspection.save(heron.page, "phone", "removed")
    assert await names_at(api, code) == ["Otter"]


# The retry's timer is kept, so that the test can fire it just after the reply has come.
_KEEP_RETRY = """{
    const set = setTimeout;
    window.retries = [];
    window.setTimeout = (run, ms) => (ms >= 1500 && retries.push(run), set(run, ms));
}"""


async def test_a_late_retry_takes_no_second_seat_and_a_namesake_is_numbered(api, code, new_phone):
    await api.sit(code, "Otter")
    otter, asked = await new_phone("Otter"), []

    async def answer_once_the_timer_is_set(route):
        asked.append(route)
        await otter.page.wait_for_function("retries.some((run) => /\\.catch/.test(run))")
        await route.continue_()

    await otter.page.add_init_script(_KEEP_RETRY)
    await otter.page.route("**/seats", answer_once_the_timer_is_set)
    await otter.join(code)
    await expect(otter.page.locator("main .seat-list bdi")).to_have_text(["Otter", "Otter (2)"])
    await inspection.save(otter.page, "phone", "namesakes")
    await otter.page.evaluate("""async () => {
        retries.filter((run) => /\\.catch/.test(run)).forEach((run) => run());
        await new Promise((done) => setTimeout(done, 300));
    }""")
    assert len({route.request.post_data_json["key"] for route in asked}) == 1


async def test_a_refused_name_says_why(code, new_phone):
    otter = await new_phone()
    otter.tolerate("status of 400")
    await otter.page.goto(f"/t/{code}")
    for name, reason in ((" ", "Type a name"), ("O" * 25, "up to 24 characters")):
        await otter.page.get_by_label("Your name").fill(name)
        await otter.tap("Sit down")
        await expect(otter.page.get_by_text(reason)).to_be_visible()
    await otter.sit()


async def test_a_lost_reply_recovers_the_last_seat(api, site, code, new_phone):
    await api.sit(code, "Heron")
    otter = await new_phone("Otter")
    otter.tolerate("ERR_FAILED")

    async def lose_the_reply(route):
        await route.fetch(url=f"{site.url}/api/tables/{code}/seats")
        await route.abort()

    await otter.page.route("**/seats", lose_the_reply, times=1)
    await otter.join(code)
    await expect(otter.page.get_by_text("you", exact=True)).to_be_visible()
    assert await names_at(api, code) == ["Heron", "Otter"]


async def test_a_browser_that_blocks_storage_can_still_play(code, new_phone):
    otter = await new_phone()
    await otter.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    await otter.join(code)
    await otter.tap("Add a bot", "Start the game", "Stay at home")
    await otter.is_told("Otter wins")
