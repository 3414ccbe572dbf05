"""A club, from its making to the standings of three games."""

from pathlib import Path

from playwright.async_api import expect

from longtable_client import Server
from tests.browser import inspection
from tests.browser.history import tables
from tests.support.processes import LongtableServer
from tests.support.webhooks import webhook_receiver

DECREE = Path(__file__).parents[2] / "clubs/decree.py"


def shelf(phone, name):
    return phone.page.get_by_role("list", name=name)


async def finish(site, host, scores):
    code = host.page.url.rsplit("/", 1)[1]
    async with Server(site.url) as api, api.connect(code, await tables.token_of(host)) as seat:
        await seat.act({"type": "table.start"})
        await seat.act({"type": "declare", "scores": scores})


async def test_a_clubs_three_games_give_its_standings(new_phone, tmp_path):
    async with webhook_receiver() as channel:
        with LongtableServer(tmp_path, "--game", DECREE, "--webhook-host", channel.url) as site:
            otter, heron = await new_phone("Otter", site), await new_phone("Heron", site)
            await otter.page.goto("/")
            await otter.page.get_by_role("link", name="Start a club").tap()
            await otter.page.get_by_label("Your name").fill("Otter")
            otter.tolerate("status of 400")
            await otter.tap("Start the club")
            await expect(otter.page.locator(".field").first).to_contain_text("Type a name")
            await otter.page.get_by_label("The club\u2019s name").fill("The Thursday Burrow")
            await inspection.save(otter.page, "phone", "club-start")
            await otter.tap("Start the club", "Members")
            await otter.page.get_by_label("address").fill(f"{channel.url}/services/sesame")
            await otter.tap("Connect", "Invite")
            link = await otter.page.locator(".seat-link").inner_text()
            await inspection.save(otter.page, "phone", "club-invite")
            club = otter.page.url

            await heron.page.goto(f"{link[link.index('/c/') :]}).")
            await heron.page.get_by_label("Your name").fill("Heron")
            await inspection.save(heron.page, "phone", "club-invited")
            await heron.tap("Join the club")
            await expect(heron.page.get_by_text("Nobody is playing")).to_be_visible()
            assert heron.page.url == club

            for scores in ("1 4", "3 2", "0 5"):
                await otter.page.goto(club)
                await otter.tap("Set a table", "Set a table for Decree", "Sit down")
                await otter.reaches("lobby")
                await expect(otter.page.get_by_text("make this game unrated")).to_be_visible()
                await heron.page.goto("/")
                lobby = shelf(heron, "Your clubs").get_by_role("link", name="With Otter")
                await expect(lobby).to_be_visible()
                await inspection.save(heron.page, "phone", "club-home")
                await lobby.tap()
                await expect(heron.page.get_by_text("in the club The Thursday")).to_be_visible()
                await heron.tap("Sit down")
                await heron.reaches("lobby")
                await finish(site, otter, scores)

            await otter.tap("Table menu")
            await otter.page.get_by_role("link", name="The Thursday Burrow").tap()
            past = shelf(otter, "Past games").get_by_role("listitem")
            await expect(past).to_contain_text(["Heron wins", "Otter wins", "Heron wins"])
            await inspection.save(otter.page, "phone", "club-games")
            await otter.tap("Standings")
            cells = otter.page.locator("tbody tr > *")
            # The ratings are 1000 + 40 * ordinal(), from openskill run alone on these results.
            await expect(cells).to_have_text(
                ["1", "Heron", "1175", "3", "2", "2", "Otter", "1006", "3", "1"]
            )
            await otter.inspect("club-standings")
            await otter.tap("Heron")
            await expect(otter.sheet.locator("tbody tr > *")).to_have_text(["Otter", "2", "0", "1"])
            await inspection.save(otter.page, "phone", "club-head-to-head")
            await otter.close_sheet()
            await otter.tap("Members")
            await expect(otter.page.get_by_text("the last post arrived")).to_be_visible()
            await otter.inspect("club-members")
            heron.tolerate("status of 401", "status of 404")
            await heron.page.goto(club)
            await expect(shelf(heron, "Past games")).to_be_visible()
            await otter.tap("Manage Heron", "Remove from the club", "Remove them")
            await expect(shelf(otter, "Members").get_by_role("listitem")).to_have_count(1)
            await expect(heron.page.get_by_text("is for its members")).to_be_visible()
            asked = []
            heron.page.on("request", lambda request: asked.append(request.url))
            await heron.page.wait_for_timeout(1000)
            assert asked == []
            await heron.page.goto(link[link.index("/c/") :])
            await expect(heron.page.get_by_text("has been replaced")).to_be_visible()
            for phone in (otter, heron):
                await phone.page.close()
