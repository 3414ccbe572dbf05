"""A user of the site in docs/recipes/your-site.md, in a browser."""

from playwright.async_api import expect

from tests.support.host_site import hosting, recipes_site


async def on_the_site(phone, button):
    """In a tab of its own, so that the game's page stays open."""
    tab = await phone.page.context.new_page()
    await tab.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    await tab.goto("/")
    async with tab.expect_navigation():
        await tab.get_by_role("button", name=button).click()
    await tab.close()


async def test_a_seat_follows_its_user_and_leaves_with_them(new_phone, tmp_path, monkeypatch):
    async with hosting(recipes_site(tmp_path, monkeypatch).app) as site:
        phone, laptop = await new_phone("Otter", site), await new_phone("Otter", site)
        await on_the_site(phone, "Sign in as Otter")
        await phone.page.goto("/games/")
        await phone.tap("Set a table for Genesia")
        await expect(phone.page.get_by_label("Your name")).to_have_value("Otter")
        await phone.page.get_by_label("Your name").fill("Ottie")
        await phone.tap("Sit down")
        await phone.reaches("lobby")
        table = phone.page.url

        await on_the_site(laptop, "Sign in as Otter")
        await laptop.page.goto(table)
        await laptop.reaches("lobby")
        await laptop.page.goto("/games/profile")
        await expect(laptop.page.get_by_text("Signed in as Otter")).to_be_visible()
        await expect(laptop.page.locator(".profile").get_by_role("button")).to_have_count(0)
        await laptop.inspect("profile-of-a-sites-user")

        await on_the_site(laptop, "Sign in as Heron")
        await laptop.page.goto(table)
        await expect(laptop.page.get_by_label("Your name")).to_have_value("Heron")

        phone.tolerate("401")
        await phone.hide()
        await on_the_site(phone, "Sign out")
        await phone.hide(False)
        await phone.page.wait_for_function("() => localStorage['longtable/games:seats'] === '[]'")
        await phone.reaches("join")
        await expect(phone.page.get_by_label("Your name")).to_have_value("")
        for each in (phone, laptop):
            await each.page.close()
