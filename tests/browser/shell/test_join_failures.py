"""Each failure to join a table or keep a seat says what happened, and what to do next."""

import pytest
from playwright.async_api import expect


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
    await otter.join(code)
    await otter.page.evaluate("""() => {
        const [claim] = JSON.parse(localStorage["longtable.seats"]);
        localStorage["longtable.seats"] = JSON.stringify([{ ...claim, token: "wrong" }]);
    }""")
    await otter.page.reload()
    await expect(otter.page.get_by_role("heading", name="not yours")).to_be_visible()
    await otter.tap("Back to the table")
    await otter.reaches("join")


async def test_a_removed_player_is_told_and_can_sit_down_again(api, code, new_phone):
    otter, heron = await new_phone("Otter"), await new_phone("Heron")
    await otter.join(code)
    await heron.join(code)
    await otter.tap("Remove Heron")
    await otter.tap("Remove")
    await expect(heron.page.get_by_role("heading", name="You have left")).to_be_visible()
    await heron.tap("Back to the table")
    await heron.sit()
    assert await names_at(api, code) == ["Otter", "Heron"]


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
