"""Whole games at phone size, on an old phone and under translators."""

from playwright.async_api import expect

from longtable.engine import Chance, Sight
from tests.browser.compatibility import handicaps
from tests.browser.flaky_network import flaky_network
from tests.browser.genesia.campaign import Campaign
from tests.browser.genesia.player import Player
from tests.browser.playing import return_to_seat
from tests.games.genesia.scenario import CONTENT, GAME


async def test_three_ages_of_war_by_tapping_over_a_flaky_network(site, api, new_phone):
    async with flaky_network(site, new_phone) as network:
        player = Player(await network.phone("Otter"))
        await handicaps.make_old(player.phone)
        await handicaps.translate(player.phone, "replacing")
        code = await player.start(api, seats=3, seed="three ages")
        network.proxy.misbehave("genesia", every=16)
        campaign = Campaign(player, inspects=["keep", "draft", "final"])
        await campaign.play()
        logged = [move["type"] for move in (await network.moves_applied_once(code))["Otter"]]

    assert (logged.count("pick"), logged.count("attack")) == (15, campaign.attacks)
    turns = {"keep", "draft", "grow", "expand", "move", "prepare", "last-cards", "dawn"}
    assert campaign.scenes >= turns | {"war-or-peace", "reveal", "attack"}
    _, view = await api.view(code)
    names, result = [seat["name"] for seat in view["table"]["seats"]], view["table"]["result"]
    assert await player.totals() == dict(zip(names, result["scores"], strict=True))
    await player.phone.is_told(names[result["winners"][0]])
    await handicaps.assert_handicapped(player.phone, old=True)


async def test_solo_runs_two_peoples_and_ranks_the_lower(api, new_phone):
    """The first age is tapped, and a bot's advice plays the rest."""
    player = Player(await new_phone())
    await handicaps.translate(player.phone, "merging")
    seat = await api.sit(await api.create_table("genesia", seed="alone"), "Otter")
    async with api.connect(seat.code, seat.token) as table:
        await return_to_seat(player.phone, seat.code, seat.token)
        await expect(player.page.get_by_text("Alone, you run two peoples")).to_be_visible()
        await table.act({"type": "table.start"})
        await expect(player.page.get_by_text("the lower of their totals")).to_be_visible()
        await expect(player.peoples.last).to_have_text("Your score: 0 Wanderer")
        await player.phone.inspect("genesia-solo-keep")
        campaign = Campaign(player)
        await campaign.play(until="dawn")
        await table.until(lambda view: view["game"]["age"] == 2)
        async for offers in table.turns():
            view = table.view
            sight = Sight(0, view["table"], view["game"], view["you"]["game"], offers, CONTENT)
            await table.act(dict(GAME.bot(sight, Chance("alone"))))
        result = table.view["table"]["result"]

    assert not campaign.scenes & {"prepare", "war-or-peace", "reveal"}
    await player.phone.is_told(f"Your rank: {result['rank']}")
    totals = await player.totals()
    assert len(totals) == 2
    assert [min(totals.values())] == result["scores"]
    await expect(player.page.locator('[aria-current="true"]')).to_contain_text(result["rank"])
    await player.phone.inspect("genesia-solo-final")
    await player.page.get_by_role("link", name="Summary").tap()
    verdict = player.page.locator(".summary-verdict")
    await expect(verdict).to_contain_text(f"Otter earns the rank of {result['rank']}")
    await expect(verdict).not_to_contain_text("winner")
