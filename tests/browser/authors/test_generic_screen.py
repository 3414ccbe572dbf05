from playwright.async_api import expect


async def test_a_game_without_screens_is_played_through_every_kind_of_chooser(new_phone):
    otter, heron = await new_phone("Otter"), await new_phone("Heron")
    await heron.join(await otter.host("Picnic"))
    await otter.tap("Start the game")
    await heron.is_told("Waiting for Otter")

    send = otter.page.locator("footer").get_by_role("button", name="Plan the picnic")
    await expect(otter.page.get_by_label("Toast")).to_be_in_viewport()
    await otter.ask_why(send, "Place")
    await otter.tap("Old oak", "High", "River", "Raise Boats", "Pie", "Pear", "Cheese")
    await expect(otter.button("High")).to_be_hidden()
    # Five code points, which are six UTF-16 units.
    await otter.page.get_by_label("Toast").fill("Hey \U0001f9a6")
    await otter.page.reload()
    await expect(otter.page.get_by_role("spinbutton")).to_have_value("2")
    await otter.inspect("generic")
    await send.tap()

    await heron.is_told("Otter wins")
    plan = heron.page.get_by_role("definition").last
    for part in ("'boats', 2", "'food.pear', 'food.cheese'", "'place.river'", "Hey \U0001f9a6"):
        await expect(plan).to_contain_text(part)
