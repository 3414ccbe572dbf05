"""Getting in: the home page, joining and the lobby."""

from playwright.async_api import expect

GAME, TITLE = "newborn-world", "The Newborn World"


def seats(phone):
    return phone.page.locator("main .seat-list bdi")


async def test_a_host_sets_a_table_and_a_guest_joins_by_its_code(new_phone):
    otter, heron = await new_phone("Otter"), await new_phone("Heron")
    code = await otter.host(TITLE)
    assert not await otter.page.evaluate("isSecureContext")
    await otter.is_told("Invite 2 more players")
    await otter.ask_why(otter.button("Start the game"), "2 more players")

    await heron.page.goto("/")
    await expect(heron.page.locator(".cover svg").first).to_be_visible()
    await heron.inspect("home")
    await heron.page.get_by_label("table code").fill("abc")
    await heron.tap("Join")
    await expect(heron.page.get_by_text("A code has six")).to_be_visible()
    await heron.page.get_by_label("table code").fill(f" {code.lower()} ")
    await heron.tap("Join")
    await heron.ask_why(heron.button("Red"), "Otter has that colour")
    await heron.tap("Teal")
    await heron.inspect("join")
    await heron.sit()

    await otter.tap("Add a bot")
    await expect(seats(heron)).to_have_text(["Otter", "Heron", "Abacus"])
    await heron.is_told("Waiting for Otter to start")
    await otter.inspect("lobby")
    await otter.tap("Move Heron earlier")
    await expect(seats(heron)).to_have_text(["Heron", "Otter", "Abacus"])
    await otter.tap("One era")
    await expect(heron.button("One era")).to_have_attribute("aria-pressed", "true")
    await heron.ask_why(heron.button("Spoken"), "Only the host")

    await heron.button("How to play").first.tap()
    await expect(heron.sheet).to_contain_text("Give two words")
    await heron.inspect("how-to-play")
    await heron.sheet.get_by_text("Full rules").tap()
    await expect(heron.sheet.get_by_role("heading", name="Corruption")).to_be_visible()

    await otter.page.goto("/")
    await expect(otter.page.get_by_role("link", name=TITLE)).to_be_visible()
    await otter.inspect("home-again")
    await otter.page.get_by_role("link", name=TITLE).tap()
    await otter.is_told("Start when everyone is here")


async def test_the_link_is_copied_without_a_secure_context(new_phone):
    otter = await new_phone()
    await otter.host(TITLE)
    link = otter.page.url
    await otter.tap("Copy link")
    await otter.page.goto("/")
    field = otter.page.get_by_label("table code")
    await field.press("ControlOrMeta+v")
    await expect(field).to_have_value(link)


async def test_the_lobby_is_reached_in_under_150_kb(new_phone):
    otter = await new_phone()
    requests = []
    otter.page.on("request", lambda request: requests.append(request))
    await otter.host(TITLE)
    await expect(otter.button("Copy link")).to_be_enabled()
    await otter.page.evaluate("document.fonts.ready")

    sizes = [await request.sizes() for request in list(requests)]
    transferred = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 20_000 < transferred < 150_000, "\n".join(
        f"{size['responseBodySize']} + {size['responseHeadersSize']} {request.url}"
        for request, size in zip(requests, sizes, strict=False)
    )
    assert not [r.url for r in requests if "/api/packs/" in r.url or "/assets/screen" in r.url]
