"""A streamed game: the TV and a spectator come by a watch link, from a private server."""

from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.history import tables
from tests.browser.history.viewing import TELEVISION
from tests.support.processes import LongtableServer


async def test_an_audience_reacts_and_votes_and_never_sees_the_code(api, new_phone):
    otter, moth, tv = await new_phone(), await new_phone("Moth"), await new_phone(**TELEVISION)
    code, seen = await tables.set_table(api, "newborn-world"), []
    await otter.page.goto(f"/t/{code.lower()}).?utm_source=chat")
    await otter.sit()
    await otter.tap("Link for an audience")
    first = await api.watch_id(code)
    await expect(otter.sheet).to_contain_text(f"/t/{first}")
    await otter.tap("Replace this link")
    await inspection.save(otter.page, "phone", "audience-link-replacing")
    async with otter.page.expect_response("**/watch-link"):
        await otter.tap("Replace it")
    id = await api.watch_id(code)
    assert id != first
    await expect(otter.sheet).to_contain_text(f"/t/{id}")
    await inspection.save(otter.page, "phone", "audience-link")
    await otter.close_sheet()

    for viewer, page in ((moth, "."), (tv, "/tv")):
        viewer.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: seen.append(f))
        )
        viewer.page.on("request", lambda request: seen.append(request.url))
        await viewer.page.goto(f"/t/{id}{page}")
        await viewer.reaches("lobby")
        await expect(viewer.page.get_by_text("Scan to watch")).to_be_visible()
        await expect(viewer.page.get_by_text("Take a seat")).to_have_count(0)
        seen.append(await viewer.page.content())
    await inspection.save(tv.page, "television", "audience-lobby")

    token = await tables.token_of(otter)
    await tables.start(api, code, token)
    await tables.play(api, code, token, moves=2, story="So it went.")
    await moth.reaches("vote")
    ballot = moth.page.get_by_role("group", name="Whose story is your favourite?")
    await ballot.get_by_role("button", name="Otter").tap()
    await moth.inspect("audience-ballot")
    await moth.tap("Laugh", "Applaud")
    for viewer in (otter, tv):
        await expect(viewer.page.locator(".cheer").first).to_be_visible()
        await expect(viewer.page.get_by_text("Audience favourite")).to_have_count(0)
    await inspection.save(tv.page, "television", "audience-reaction")

    await tables.play(api, code, token, moves=1)
    for viewer in (otter, moth, tv):
        await expect(viewer.page.get_by_text("favourite: Otter, with 1 of 1 vote")).to_be_visible()
    await moth.tap("Wow")
    await expect(otter.page.locator(".cheer").first).to_be_visible()
    await inspection.save(otter.page, "phone", "audience-favourite")
    await inspection.save(tv.page, "television", "audience-favourite")

    await tables.play(api, code, token)
    rematch = await api.rematch(code, token)
    for viewer, page in ((moth, ""), (tv, "/tv")):
        await viewer.page.wait_for_url(f"**/t/{await api.watch_id(rematch)}{page}")
        await viewer.reaches("lobby")
        seen.append(await viewer.page.content())
    assert any(id in each and '"state"' in each for each in seen)
    assert [each for each in seen if code in each or rematch in each] == []


async def test_a_private_server_asks_a_browser_once(new_phone, tmp_path):
    password = "señor 合言葉"
    with LongtableServer(tmp_path, "--password", password) as site:
        otter, guest = await new_phone(server=site), await new_phone("Moth", site)
        otter.tolerate("401")
        await otter.page.goto("/")
        await otter.tap("Set a table for Genesia")
        field = otter.sheet.get_by_label("Password")
        await field.fill("senor")
        await field.press("Enter")
        await expect(otter.sheet).to_contain_text("not this server")
        await otter.inspect("password")
        await field.fill(password)
        await otter.tap("Continue")
        await otter.page.get_by_label("Your name").wait_for()
        await guest.join(await otter.host("Genesia"))
        readable = "document.cookie + JSON.stringify([localStorage, sessionStorage])"
        kept = await otter.page.evaluate(readable)
        assert "señor" not in kept and "longtable_password" not in kept
