"""Browsers that are old or too old, input methods, and the worst that a translator may do."""

from playwright.async_api import expect

from tests.browser.compatibility import handicaps
from tests.browser.newborn_world.moves import TITLE
from tests.browser.table import chat_sheet

# Copies in place of elements, in the opposite order, with neighbouring text nodes run together.
_SCRAMBLE = """(element) => {
    element.normalize();
    element.replaceChildren(...[...element.childNodes].reverse().map((n) => n.cloneNode(true)));
}"""


async def test_a_browser_that_is_too_old_is_told_so(new_phone):
    phone = await new_phone()
    await phone.page.add_init_script("CSS.supports = () => false")
    await phone.page.goto("/")
    await expect(phone.page.get_by_text("This browser is too old")).to_be_visible()
    await expect(phone.page.locator(".stage")).to_have_count(0)


async def test_an_old_phone_has_sheets_and_the_styles_that_need_has(new_phone):
    phone = await new_phone()
    await handicaps.make_old(phone)
    await phone.host(TITLE)
    await chat_sheet.open_talk(phone)
    await chat_sheet.write(phone, "Hello")
    await chat_sheet.has_heard(phone, "Hello")
    await expect(phone.sheet.locator(".sheet-body")).to_have_css("padding-top", "0px")
    await phone.inspect("old-phone-chat")
    await phone.page.touchscreen.tap(180, 5)
    await expect(phone.sheet).to_have_count(0)
    await phone.tap("Add a bot")
    await phone.is_told("Invite 1 more player")


async def test_no_field_acts_on_a_key_of_an_input_method(new_phone, api):
    phone = await new_phone()
    keyboard = await phone.page.context.new_cdp_session(phone.page)

    async def confirm_as_safari_does():
        key = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
        await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **key})

    await phone.page.goto(f"/t/{await api.create_table('newborn-world')}")
    await phone.page.get_by_label("Your name").fill("山")
    await confirm_as_safari_does()
    await phone.page.keyboard.type("田\n")
    await expect(phone.page.locator(".seat-list bdi")).to_have_text("山田")
    await chat_sheet.open_talk(phone)
    await chat_sheet.field(phone).fill("今日")
    await confirm_as_safari_does()
    await phone.page.keyboard.type("は\n")
    await chat_sheet.has_heard(phone, "今日は")


async def test_a_translator_redoes_only_what_has_changed_and_leaves_names(new_phone):
    phone = await new_phone()
    await handicaps.translate(phone, "replacing")
    await phone.host(TITLE)
    await expect(phone.status.locator("font font")).to_have_count(1)
    await expect(phone.page.locator(":is(.seat-name bdi, .code) font")).to_have_count(0)
    caption = await phone.button("Add a bot").locator("font").first.element_handle()
    await phone.status.evaluate(_SCRAMBLE)
    await phone.page.locator(".seat-list").evaluate(_SCRAMBLE)
    await phone.tap("Add a bot")
    await expect(phone.status).to_have_text("Invite 1 more player, or add a bot")
    await expect(phone.page.locator(".seat-list bdi")).to_have_text(["Otter", "Abacus"])
    assert await caption.evaluate("(font) => font.isConnected")
