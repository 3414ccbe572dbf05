from playwright.async_api import expect

from tests.browser.languages import PSEUDO, english_on, overflows_on

TITLE = "The Newborn World"


async def test_a_choice_of_language_outranks_the_browsers_and_keeps_the_seat(new_phone):
    otter = await new_phone(locale="de-DE")
    code = await otter.host(TITLE)
    page = otter.page
    await expect(page.locator("html")).to_have_attribute("lang", "en")
    await page.get_by_label("Language").select_option(label="Français")
    await expect(page.get_by_label("Langue")).to_have_value("fr")
    await otter.reaches("lobby")
    assert page.url.endswith(code)
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("lang", "fr")


async def test_a_guest_chooses_a_language_before_sitting_down(api, new_phone):
    page = (await new_phone(locale="de-DE")).page
    await page.goto(f"/t/{await api.create_table('newborn-world')}")
    await page.get_by_label("Your name").fill("Íñigo")
    await page.get_by_label("Language").select_option(label="Español")
    await expect(page.get_by_label("Tu nombre")).to_have_value("Íñigo")

    await page.get_by_role("button", name="Sentarse").tap()
    warning = page.get_by_text("Este paquete está en inglés.")
    await expect(warning).to_be_visible()
    await page.get_by_role("button", name="Español").tap()
    await expect(warning).to_have_count(0)


async def test_the_pseudo_language_shows_up_english_and_overflow(new_phone):
    page = (await new_phone(locale=PSEUDO)).page
    await page.goto("/")
    await page.locator(".game-tile").first.wait_for()
    await page.evaluate("""() => {
        const button = document.createElement("button");
        button.append("Otter forgot this");
        Object.assign(button.style, { width: "50px", height: "50px", whiteSpace: "nowrap" });
        document.querySelector("main").append(button);
    }""")
    assert "Otter forgot this" in await english_on(page, ["Otter"])
    assert "Otter forgot this" not in await english_on(page, ["Otter forgot this"])
    assert any("Otter forgot" in fault for fault in await overflows_on(page))
