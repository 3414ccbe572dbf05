import re

from playwright.async_api import expect

from tests.browser.history import tables
from tests.browser.history.viewing import look_through, news_at, shows_move, timeline
from tests.browser.newborn_world import moves

MYTH = "newborn-world"
STRETCHES = re.compile(r"/api/tables/\w+/replay")


async def test_any_game_replays_on_its_own_screens(game, finished, site, new_phone):
    over, phone = await finished(game), await new_phone()
    first = (await timeline(site, over.code))["first"]
    middle = (first + over.last) // 2
    await phone.page.goto(f"/t/{over.code}/replay?at={middle}&seat=0")
    await shows_move(phone, middle)
    await expect(phone.button("Whose eyes: Otter")).to_be_visible()
    await phone.reaches(".+")
    await phone.inspect(f"replay-{game}")

    await phone.tap("Step forward")
    await shows_move(phone, middle + 1)
    await look_through(phone, "Public")
    await expect(phone.page).to_have_url(re.compile(rf"at={middle + 1}&seat=public$"))
    for tenth in range(11):
        seq = first + (over.last - first) * tenth // 10
        await phone.page.get_by_role("slider", name="Position").fill(str(seq))
        await shows_move(phone, seq)
    told = await news_at(site, over.code, over.last)
    await phone.page.get_by_role("button", name="What has happened").tap()
    await expect(phone.sheet.get_by_role("listitem").first).to_have_text(told[-1]["text"])


async def test_a_replay_as_one_seat_shows_the_hand_that_it_held(finished, api, site, new_phone):
    over, phone = await finished(MYTH), await new_phone()
    at = (await timeline(site, over.code))["first"] + 1
    pack = await api.pack(over.table["packs"][0])
    words = {word["id"]: word["text"] for word in pack["words"]}
    await phone.page.goto(f"/t/{over.code}/replay?at={at}")
    await phone.reaches("select")
    await expect(phone.page.get_by_role("group", name="Your hand")).to_have_count(0)
    for seat, player in enumerate(over.table["seats"]):
        _, view = await api.view(over.code, at=at, seat=seat)
        await look_through(phone, player["name"])
        hand = [words[card] for card in view["you"]["game"]["hand"]]
        await expect(phone.page.locator(".nw-hand b")).to_have_text(hand)


async def test_a_replayed_draft_shows_what_every_seat_took(finished, api, site, new_phone):
    over, phone = await finished("genesia"), await new_phone()
    at = (await timeline(site, over.code))["first"] + 7
    pack = await api.pack(over.table["packs"][0])
    names = {card["id"]: card["name"] for card in pack["cards"]}
    await phone.page.goto(f"/t/{over.code}/replay?at={at}")
    for seat, player in enumerate(over.table["seats"]):
        own = (await api.view(over.code, at=at, seat=seat))[1]["you"]["game"]
        cards = [*own["peoples"][0]["cards"], *filter(None, [own["chosen"]])]
        assert cards
        taken = phone.page.get_by_role("region", name=player["name"]).get_by_role("button")
        await expect(taken).to_have_text([names[card] for card in cards])
    await phone.inspect("replay-draft")
    await phone.tap("Show every hand")
    await expect(taken).to_have_count(0)


async def test_stepping_does_not_wait_for_the_network(finished, new_phone):
    over, phone = await finished("world-eater"), await new_phone()
    # The server is asked for 40 records at a time, so this crosses into the next 40 both ways.
    at, reach = 60, 25
    assert over.last > at + reach
    async with (
        phone.page.expect_request_finished(lambda request: "at=1&steps" in request.url),
        phone.page.expect_request_finished(lambda request: "at=81&steps" in request.url),
    ):
        await phone.page.goto(f"/t/{over.code}/replay?at={at}")
    await phone.reaches(".+")
    await phone.page.route("**/api/**", lambda route: None)

    for key, steps, seq in (("Right", reach, at + reach), ("Left", 2 * reach, at - reach)):
        for _ in range(steps):
            await phone.page.keyboard.press(f"Arrow{key}")
        await shows_move(phone, seq)


async def test_a_failed_request_is_made_again(finished, new_phone):
    over, phone = await finished(MYTH), await new_phone()
    phone.tolerate("ERR_FAILED")
    await phone.page.route(STRETCHES, lambda route: route.abort())
    await phone.page.goto(f"/t/{over.code}/replay?at=9")
    await expect(phone.page.locator(".caption")).to_contain_text("Still trying")
    await phone.page.unroute(STRETCHES)
    await shows_move(phone, 9)


async def test_keys_marks_and_playing_move_through_the_game(finished, site, new_phone):
    over, phone = await finished(MYTH), await new_phone()
    course, press = await timeline(site, over.code), phone.page.keyboard.press
    turn = next(mark for mark in course["marks"] if mark["kind"] == "turning_point")
    await phone.page.goto(f"/t/{over.code}/replay")
    await shows_move(phone, course["first"])
    await expect(phone.page.locator(".counter span")).to_have_text(
        f"0/{over.last - course['first']}"
    )
    await expect(phone.page.locator(".scrubber i")).to_have_count(len(course["marks"]))

    await press("Shift+ArrowRight")
    await shows_move(phone, turn["seq"])
    await phone.reaches("ascent")
    await expect(phone.page.locator(".caption")).to_contain_text(turn["label"])
    await press("ArrowRight")
    await phone.reaches("select", "back")
    await press("ArrowLeft")
    await phone.reaches("ascent")
    await press("End")
    await phone.reaches("over")

    await phone.tap("Turning points")
    await phone.inspect("replay-turning-points")
    await phone.sheet.get_by_role("button", name=turn["label"]).first.tap()
    await shows_move(phone, turn["seq"])
    await phone.page.get_by_role("slider").fill(str(over.last - 3))
    for _ in range(3):
        await press("s")
    await expect(phone.button("Speed: 8×")).to_be_visible()
    await press("Space")
    await shows_move(phone, over.last)
    await expect(phone.button("Play")).to_be_visible()


async def test_a_replay_link_holds_the_move_and_seat_and_a_bad_one_is_explained(
    finished, site, new_phone
):
    over, phone = await finished(MYTH), await new_phone()
    first = (await timeline(site, over.code))["first"]
    await phone.page.goto(f"/t/{over.code}/replay?at=9999&seat=7")
    await expect(phone.toast).to_contain_text(f"which has {over.last - first}")
    await shows_move(phone, over.last)
    await phone.tap("Step back")
    await look_through(phone, "Otter")
    await phone.tap("Share, play on and more")
    await expect(phone.sheet).to_contain_text(f"/t/{over.code}/replay?at={over.last - 1}&seat=0")
    await phone.inspect("replay-moment")


async def test_during_a_game_a_player_replays_only_their_own_past(api, new_phone):
    otter, code = await new_phone(), await tables.set_table(api, MYTH)
    await otter.join(code)
    await tables.start(api, code, await tables.token_of(otter))
    await otter.tap("Begin the tale")
    await otter.is_told("Choose two words")
    await expect(otter.page.get_by_role("img", name="still to act")).to_have_count(1)
    chosen = await moves.choose_words(otter)
    seq, _ = await api.view(code)

    await otter.page.goto(f"/t/{code}/replay?at={seq}&seat=1")
    await expect(otter.toast).to_contain_text("secret until the game is over")
    await otter.tap("Whose eyes: Otter")
    await otter.ask_why(otter.sheet.get_by_role("button", name="Abacus"), "secret until")
    await otter.close_sheet()
    pressed = otter.page.locator(".nw-hand [aria-pressed=true]")
    others = [w for w in await moves.labels(moves.cards(otter, "Your hand")) if w not in chosen]
    await expect(pressed).to_have_count(0)
    await otter.tap(*others[:2])
    await expect(otter.button("Give words")).to_have_count(0)

    await otter.tap("Return to live")
    await expect(otter.button("Give words")).to_be_visible()
    assert sorted(await moves.labels(pressed)) == sorted(chosen)
    assert (await api.view(code))[0] == seq
