"""Whole games at phone size, played only by tapping."""

from playwright.async_api import expect

from tests.browser.genesia.campaign import Campaign
from tests.browser.genesia.player import Player


async def test_three_ages_of_war_against_two_bots(api, new_phone):
    player = Player(await new_phone())
    code = await player.start(api, seats=3, seed="three ages")
    campaign = Campaign(player, inspects=["keep", "draft", "final"])
    await campaign.play()

    turns = {"keep", "draft", "grow", "expand", "move", "prepare", "last-cards", "dawn"}
    assert campaign.scenes >= turns | {"war-or-peace", "reveal", "attack"}
    _, view = await api.view(code)
    names, result = [seat["name"] for seat in view["table"]["seats"]], view["table"]["result"]
    assert await player.totals() == dict(zip(names, result["scores"], strict=True))
    await player.phone.is_told(names[result["winners"][0]])


async def test_solo_runs_two_peoples_and_ranks_the_lower(api, new_phone):
    player = Player(await new_phone())
    code = await player.start(api, seats=1, seed="alone")
    campaign = Campaign(player, inspects=["final"], prefix="solo-")
    await campaign.play()

    assert not campaign.scenes & {"prepare", "war-or-peace", "reveal"}
    _, view = await api.view(code)
    result, totals = view["table"]["result"], await player.totals()
    assert len(totals) == 2
    assert [min(totals.values())] == result["scores"]
    await player.phone.is_told(f"Your rank: {result['rank']}")
    await expect(player.page.locator('[aria-current="true"]')).to_contain_text(result["rank"])
