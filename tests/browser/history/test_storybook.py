import asyncio

from playwright.async_api import expect

from tests.browser.history import tables
from tests.browser.history.viewing import link

MYTH = "newborn-world"
MARKUP = "</blockquote></style><img src=x onerror=alert(1)><script>alert(2)</script> & so on"
STORY = f"{MARKUP}\n\n\nSecond paragraph."
NAME = "<i>Otter</i>"


async def told_by_everyone(api):
    """A myth in which every story, and so every true one, is markup."""
    code = await tables.set_table(api, MYTH)
    seats = [await api.sit(code, name) for name in (NAME, "Heron", "Moth")]
    async with api.connect(code, seats[0].token) as host:
        await host.act({"type": "table.start"})
    await asyncio.gather(*(tables.play(api, code, seat.token, story=STORY) for seat in seats))
    return code


async def test_the_storybook_shows_and_prints_every_chapter(finished, api, new_phone):
    over, phone = await finished(MYTH), await new_phone()
    _, view = await api.view(over.code)
    await phone.page.goto(f"/t/{over.code}/summary")
    await link(phone, "Storybook").tap()
    chapters = phone.page.get_by_role("article")
    await expect(chapters).to_contain_text([c["story"]["text"] for c in view["game"]["chronicle"]])
    await expect(chapters.locator(".nw-medallion")).to_have_count(4)
    await expect(phone.page.get_by_role("main")).to_contain_text(view["game"]["ending"])
    await phone.inspect("storybook")

    await phone.page.emulate_media(media="print")
    await expect(phone.button("Print")).to_be_hidden()
    assert (await phone.page.pdf()).count(b"/Type /Page\n") > 2


async def test_the_saved_file_stands_alone_and_holds_only_text(api, new_phone, tmp_path):
    code, phone = await told_by_everyone(api), await new_phone()
    await phone.page.goto(f"/t/{code}/storybook")
    async with phone.page.expect_download() as saving:
        await phone.tap("Save as a file")
    download = await saving.value
    await download.save_as(file := tmp_path / download.suggested_filename)

    reader, requests = await new_phone(offline=True), []
    reader.page.on("request", lambda request: requests.append(request.url))
    await reader.page.goto(file.as_uri())
    await expect(reader.page.get_by_role("article").get_by_text(MARKUP)).to_have_count(4)
    await expect(reader.page.get_by_role("heading", name=NAME)).to_be_visible()
    await expect(reader.page.locator("script, img, button, a")).to_have_count(0)
    await expect(reader.page.locator(".nw-medallion").first).to_have_css("width", "64px")
    fonts = await reader.page.evaluate("document.fonts.load('italic 500 1em Alegreya')")
    assert len(fonts) == 1
    story = reader.page.locator("blockquote").first
    await expect(story).to_have_css("font-family", "Alegreya, Georgia, serif")
    await expect(story.locator("p")).to_have_text([MARKUP, "Second paragraph."])
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]


async def test_there_is_no_book_before_the_end_or_for_a_game_without_one(finished, api, new_phone):
    phone, seat = await new_phone(), await tables.begun(api, MYTH)
    await phone.page.goto(f"/t/{seat.code}/storybook")
    await expect(phone.page.get_by_text("bound when the game ends")).to_be_visible()
    await phone.page.goto(f"/t/{(await finished('picnic')).code}/storybook")
    await expect(phone.page.get_by_text("does not end as a book")).to_be_visible()
