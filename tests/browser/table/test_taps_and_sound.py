"""What the kit does for every game: double taps, the Back button, sound and reading aloud."""

from playwright.async_api import expect

# Counts notes and collects speech. It also stretches the guard against double taps until
# `lift()`, so that a slow machine's second tap is still a double tap.
_PROBES = """
window.notes = 0;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at) };
window.spoken = [];
speechSynthesis.speak = ({ text }) => spoken.push(text);
const later = setTimeout;
window.hold = () => {
    window.setTimeout = (then, ms, ...rest) =>
        ms === 300 ? void (window.held = then) : later(then, ms, ...rest);
};
window.lift = () => { window.setTimeout = later; held() };
"""


async def probed(phone):
    await phone.page.add_init_script(_PROBES)
    await phone.page.reload()
    return phone


async def double_tap(phone, name):
    await phone.button(name).tap(trial=True)
    box = await phone.button(name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await phone.page.evaluate("hold()")
    await phone.page.touchscreen.tap(x, y)
    await phone.page.touchscreen.tap(x + 6, y - 6)
    await phone.page.evaluate("lift()")


async def test_a_double_tap_does_one_thing_and_back_closes_one_thing(gather):
    party = await gather()
    otter = await probed(await party.phone("Otter"))
    table = otter.page.url
    await double_tap(otter, "Begin the tale")
    await otter.reaches("select")
    await expect(otter.toast.get_by_text("Tap two words")).to_have_count(0)
    await double_tap(otter, "The gods")
    await expect(otter.sheet).to_be_visible()

    await otter.sheet.get_by_role("button", name="Zanzi").tap()
    for still_open in (1, 0):
        await otter.page.go_back()
        await expect(otter.page.get_by_role("dialog")).to_have_count(still_open)

    await otter.tap("Redraw")
    await otter.page.get_by_role("group", name="Your hand").get_by_role("button").first.tap()
    await otter.tap("Throw 1 away")
    await double_tap(otter, "Not yet")
    await expect(otter.page.get_by_role("dialog")).to_have_count(0)
    await otter.is_told("Tap the words to throw away")
    await otter.page.go_back()
    await otter.is_told("Choose two words")
    assert otter.page.url == table
    await otter.page.evaluate("history.back()")
    await expect(otter.page).not_to_have_url(table)


async def test_news_is_heard_and_read_out_as_it_happens_and_never_on_catching_up(gather, new_phone):
    party = await gather()
    otter, tv = await probed(await party.phone("Otter")), await new_phone()
    await tv.page.add_init_script(_PROBES)
    await tv.page.goto(f"/t/{party.code}/tv")
    await tv.tap("Read aloud")
    await tv.page.wait_for_function("() => spoken.join().includes('blank')")
    await otter.tap("Begin the tale", "Table menu")
    await otter.page.get_by_role("switch", name="Game sounds").tap()
    await otter.close_sheet()
    assert await otter.page.evaluate("notes") == 0
    await party.move("Heron", "throw")
    await otter.page.wait_for_function("() => notes === 1")

    await otter.hide()
    await party.move("Moth", "throw")
    await otter.hide(False)
    await expect(otter.page.get_by_text("Moth throws words").first).to_be_visible()
    assert await otter.page.evaluate("notes") == 1

    await tv.page.reload()
    await expect(tv.button("Read aloud")).to_have_attribute("aria-pressed", "true")
    assert await tv.page.evaluate("[spoken, notes]") == [[], 0]
    for name in ("Otter", "Heron", "Moth"):
        await party.move(name, "give")
    await party.move("Otter", "tell", story="It rained soup.")
    await tv.page.wait_for_function("() => spoken.join().includes('It rained soup.')")

    await tv.page.goto(f"/t/{party.code}/watch")
    await tv.tap("Step back")
    await expect(tv.page.get_by_role("slider")).to_be_visible()
    await tv.page.go_back()
    await expect(tv.page.get_by_role("slider")).to_have_count(0)
    await tv.reaches("tell-read")
