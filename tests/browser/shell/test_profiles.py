"""A person keeps their tables across devices, and after losing one."""

import json
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.history import tables

EVERY_SEAT_HAS_A_PROFILE = """(count) => count ===
    JSON.parse(localStorage["longtable.seats"]).filter((s) => s.token && s.profile).length"""


def shelf(phone, name):
    return phone.page.get_by_role("list", name=name)


async def start(api, code, token):
    async with api.connect(code, token) as host:
        await host.act({"type": "table.start"})


@pytest.fixture
def new_device(new_phone):
    return partial(new_phone, "Otter")


async def test_a_link_adds_a_device_and_a_phrase_replaces_a_lost_phone(new_device):
    phone, laptop, spare = await new_device(), await new_device(), await new_device()
    await phone.host("Picnic")
    await phone.tap("Add a bot", "Start the game")
    await phone.is_told("Your move")
    table = phone.page.url
    await phone.page.goto("/")
    reminder = phone.page.get_by_role("link", name="if you lose this device")
    await reminder.tap()
    await phone.tap("Make a recovery phrase", "Make it")
    await expect(phone.page.locator(".phrase li")).to_have_count(8)
    words = await phone.page.locator(".phrase li").all_inner_texts()
    await inspection.save(phone.page, "phone", "profile-phrase")
    await phone.close_sheet()
    await phone.tap("Home page")
    await expect(shelf(phone, "Your tables")).to_be_visible()
    await expect(reminder).to_have_count(0)
    await phone.tap("Your profile", "Add a device")
    link = await phone.page.locator(".seat-link").inner_text()
    await inspection.save(phone.page, "phone", "profile-link")

    await laptop.page.goto(f"{link[link.index('/profile') :]}).")
    await laptop.tap("Add this device")
    await expect(shelf(laptop, "Your tables")).to_contain_text("Your move")
    assert "link" not in laptop.page.url
    await phone.page.goto(table)
    await phone.is_told("Your move")

    spare.tolerate("status of 401")
    await spare.page.goto(table)
    await spare.tap("Take a seat")
    await spare.page.get_by_role("link", name="another device").tap()
    for typed in (" ".join(words[1:]), ", ".join(words).upper()):
        await spare.page.get_by_label("Your recovery phrase").fill(typed)
        await spare.tap("Bring my profile back")
        await expect(spare.page.get_by_text("this has 7").or_(spare.toast).first).to_be_visible()
    await spare.is_told("Your move")
    await spare.page.goto("/")
    await spare.tap("Your profile")
    await expect(shelf(spare, "Your devices").get_by_role("listitem")).to_have_count(3)
    await spare.inspect("profile")
    phone.tolerate("status of 401")
    await shelf(spare, "Your devices").get_by_role("button").first.tap()
    await spare.tap("Sign it out")
    await expect(phone.page.get_by_role("heading", name="been signed out")).to_be_visible()
    await phone.page.goto("/")
    await phone.page.wait_for_function("() => localStorage['longtable.seats'] === '[]'")

    await spare.page.goto(table)
    await spare.tap("Stay at home")
    await expect(shelf(laptop, "Your past games")).to_contain_text("Otter wins")


async def test_two_people_on_a_phone_stay_apart_when_its_storage_is_cleared(api, new_device):
    phone = await new_device()
    code = await phone.host("Picnic")
    await phone.tap("Add a player on this device")
    await phone.page.get_by_label("Their name").fill("Heron")
    await phone.tap("Seat them")
    await phone.page.wait_for_function(EVERY_SEAT_HAS_A_PROFILE, arg=2)
    await start(api, code, await tables.token_of(phone))

    await phone.page.evaluate("localStorage.clear()")
    assert await phone.page.evaluate("document.cookie") == ""
    await phone.page.goto("/")
    await expect(shelf(phone, "Your tables")).to_contain_text("For Otter")
    await shelf(phone, "Your tables").get_by_role("link").tap()
    await phone.reaches("pass")

    await phone.page.goto(f"/t/{await api.create_table('picnic')}")
    await phone.page.get_by_label("Your name").fill("Captain")
    await phone.tap("I am Otter, by another name")
    await inspection.save(phone.page, "phone", "nickname")
    await phone.tap("Sit down")
    await phone.reaches("lobby")
    await phone.page.goto("/profile")
    people = phone.page.get_by_role("group", name="Whose profile").get_by_role("button")
    await expect(people).to_have_count(2)
    await phone.tap("Heron", "Delete this profile", "Delete it")
    await expect(phone.page.get_by_label("Your name")).to_have_value("Otter")


async def test_seats_that_the_release_stored_are_adopted_and_home_is_live(api, new_device):
    phone, seats = await new_device(), []
    for number in range(8):
        code = await api.create_table("picnic")
        token = (await api.sit(code, "Otter")).token
        guest = await api.sit(code, "Zoë" if number == 1 else "Heron")
        seat = {"code": code, "game": "picnic", "name": "Otter", "colour": "red", "token": token}
        seats.append(seat | {"key": f"key{number}", "nonce": "n"})
        if number:
            await start(api, code, token)
            await tables.play(api, code, token)
    await phone.page.goto("/healthz")
    await phone.page.evaluate("(s) => (localStorage['longtable.seats'] = s)", json.dumps(seats))
    await phone.page.goto("/")
    await phone.page.wait_for_function(EVERY_SEAT_HAS_A_PROFILE, arg=8)
    await phone.page.evaluate("localStorage.clear()")
    await phone.page.reload()
    past = shelf(phone, "Your past games").get_by_role("link")
    await expect(past).to_have_count(6)

    await start(api, seats[0]["code"], seats[0]["token"])
    await api.rematch(guest.code, guest.token)
    tags = shelf(phone, "Your tables").locator(".tag")
    await expect(tags).to_have_text(["Rematch", "Your move"])
    await phone.inspect("home-live")
    await phone.tap("Show more: Your past games")
    await expect(past).to_have_count(7)
    await inspection.save(phone.page, "phone", "home-past-games")
    await phone.page.get_by_label("Search your past games").fill("zoe")
    await expect(past).to_contain_text([seats[1]["code"]])
    await expect(past).to_have_count(1)


async def test_the_games_do_not_shift_as_my_tables_load_nor_wait_for_them_forever(new_device):
    phone = await new_device()
    await phone.host("Picnic")
    await phone.page.wait_for_function(EVERY_SEAT_HAS_A_PROFILE, arg=1)
    await phone.page.add_init_script("""window.tops = new Set();
        const later = setTimeout;
        // The test ends the page's patience, which a slow machine would otherwise outlast.
        window.setTimeout = (then, ms) => (ms === 1500 ? (window.giveUp = then) : later(then, ms));
        const look = () => {
            const tile = document.querySelector(".game-tile");
            if (tile?.checkVisibility({ visibilityProperty: true })) tops.add(tile.offsetTop);
            requestAnimationFrame(look);
        };
        look()""")
    await phone.page.goto("/")
    await expect(shelf(phone, "Your tables")).to_be_visible()
    await phone.page.wait_for_function("tops.size > 0")
    assert await phone.page.evaluate("tops.size") == 1

    await phone.page.route("**/api/me/tables*", lambda _: None)
    await phone.page.reload()
    tile = phone.page.locator(".game-tile").first
    await tile.wait_for(state="attached")
    await expect(tile).to_be_hidden()
    await phone.page.evaluate("giveUp()")
    await expect(tile).to_be_visible()
