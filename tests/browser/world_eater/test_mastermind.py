"""What the mastermind is asked, each in a position found by play."""

import re

from playwright.async_api import expect

from tests.browser.playing import tap_for_reasons
from tests.browser.world_eater import moves
from tests.browser.world_eater.advice import ATLAS, active, choices, name_of, offer_of


def may(type):
    return lambda view: offer_of(view, type)


def summon_the_largest(view):
    if not offer_of(view, "summon"):
        return None
    card = max(choices(view, "summon", "card"), key=lambda card: ATLAS.units[card].population)
    to = choices(view, "summon", "to")[0]
    return {"type": "summon", "unit": ATLAS.mastermind, "card": card, "to": to}


def retreat(view):
    if not offer_of(view, "retreat"):
        return None
    to = choices(view, "retreat", "to")[0]
    return {"type": "retreat", "unit": view["game"]["turn"]["unit"], "to": to}


async def test_the_cap_refuses_a_summons_until_some_are_dismissed(reach):
    def too_large(view):
        affordable = choices(view, "summon", "card") if offer_of(view, "summon") else ()
        return [card for card in view["game"]["reserve"] if card not in affordable]

    def can_make_room(view):
        return (
            offer_of(view, "dismiss")
            and len(choices(view, "dismiss", "cards")) > 1
            and too_large(view)
        )

    match = await reach(can_make_room, steer=summon_the_largest)
    heron, card = await match.ready_phone(), too_large(match.view)[0]
    leaving = choices(match.view, "dismiss", "cards")[:2]
    await moves.deed(heron, "Summon")
    await heron.inspect("reserve")
    await heron.ask_why(moves.named(heron, "In reserve", card), "cap")
    await heron.close_sheet()
    dismissal = moves.make(heron, match.view, {"type": "dismiss", "cards": leaving})
    assert (await match.after(dismissal))["dismiss"]["units"] == leaving

    await moves.catch_up(heron, match.view)
    await moves.deed(heron, "Summon")
    await moves.named(heron, "In reserve", card).tap()
    await heron.inspect("summon")
    (reason,) = await tap_for_reasons(heron, moves.UNLIT)
    assert "next to the mastermind" in reason
    assert (await match.after(moves.main(heron)))["summon"]["unit"] == card

    while match.view["you"]["seat"] == 0:
        await match.act({"type": "end_all"})
    await heron.is_told("Waiting for Otter")
    assert await tap_for_reasons(heron, moves.UNLIT) == {"It is not your turn. Waiting for Otter."}


async def test_ending_for_all_asks_first_if_others_could_still_fight(reach):
    def others_face_the_guard(view):
        game = view["game"]
        planets = [u["planet"] for u in game["units"].values() if u["rank"] == "antagonist"]
        is_his_turn = offer_of(view, "end_all") and game["turn"]["unit"] == ATLAS.mastermind
        return is_his_turn and game["guard_planet"] in planets

    match = await reach(others_face_the_guard)
    heron, round = await match.ready_phone(), match.view["game"]["round"]
    await heron.tap("End all")
    await expect(heron.sheet).to_contain_text("could still act against the Guard")
    await match.after(heron.tap("End for all"))
    assert match.view["game"]["round"] == round + 1


async def test_the_mastermind_chooses_a_planet_and_lands_on_its_edge(reach):
    match = await reach(may("fly"))
    heron, planet = await match.ready_phone(), choices(match.view, "fly", "planet")[0]
    edge = offer_of(match.view, "fly")["choose"]["planet"]["then"][planet]["to"]["one"]
    await moves.deed(heron, "Travel")
    await moves.planet(heron, planet).tap()
    await expect(heron.page.get_by_role("button", name="can be chosen")).to_have_count(len(edge))
    await moves.square(heron, edge[0]).tap()
    await heron.inspect("land")
    (reason,) = await tap_for_reasons(heron, moves.UNLIT)
    assert "the planet’s edge" in reason
    told = (await match.after(moves.main(heron)))["fly"]
    assert (told["planet"], told["square"]) == (planet, edge[0])


async def test_opening_a_chest_adds_to_the_masterminds_artifacts(reach):
    def on_a_chest(view):
        return may("open")(view) and active(view)["square"] in his_chests(view)

    def his_chests(view):
        if view["game"]["turn"]["unit"] != ATLAS.mastermind:
            return []
        return view["game"]["planets"][active(view)["planet"]]["artifact_chests"]

    def stop_on_a_chest(view):
        """A bot would walk and open in one move."""
        near = may("move")(view) and set(his_chests(view)) & set(choices(view, "move", "to"))
        return near and {"type": "move", "unit": ATLAS.mastermind, "to": min(near)}

    match = await reach(on_a_chest, steer=stop_on_a_chest)
    heron, held = await match.ready_phone(), len(match.view["game"]["race"]["mastermind"])
    found = (await match.after(moves.deed(heron, "Open chest")))["artifact"]["card"]
    await heron.page.get_by_role("button", name=f"the mastermind holds {held + 1} of").tap()
    await expect(heron.sheet.get_by_role("heading", name=name_of(found))).to_be_visible()
    await heron.inspect("race")


async def test_a_parting_blow_deals_the_forecast_damage(reach):
    match = await reach(may("blow"), steer=retreat)
    heron = await match.ready_phone()
    await heron.inspect("blow")
    (reason,) = await tap_for_reasons(heron, moves.UNLIT)
    assert "or let them go" in reason
    forecast = await heron.page.locator(".we-forecast li").all_text_contents()
    told = (await match.after(moves.main(heron)))["blow"]
    moves.assert_forecast_came_true(forecast, told["impacts"])


async def test_those_who_flee_can_be_spared(reach):
    match = await reach(may("spare"), steer=retreat)
    assert "spared" in await match.after(moves.deed(await match.ready_phone(), "Let them go"))


async def test_the_boss_stage_the_summoning_and_the_world_eaters_arrival(reach):
    def at_once(view):
        game = view["game"]
        return offer_of(view, "begin_summoning") and game["boss"]["began"] == game["round"] - 1

    def stand_idle(view):
        turn = view["game"]["turn"]
        is_guard = view["you"]["seat"] > 0 and offer_of(view, "end")
        return {"type": "end", "unit": turn["unit"]} if is_guard else None

    match = await reach(at_once, steer=stand_idle)
    heron = await match.phone()
    await heron.reaches("boss")
    await heron.inspect("boss")
    await moves.catch_up(heron, match.view)
    await match.after(moves.make(heron, match.view, {"type": "begin_summoning"}))
    await expect(heron.page.get_by_role("button", name="Summoning: 1 of")).to_be_visible()
    while match.view["game"]["summoning"]["turn"] < 2 or match.view["you"]["seat"] == 0:
        await match.act({"type": "end_all"})
    alarm = heron.page.locator(".we-ticker .alarm")
    await expect(alarm).to_contain_text(re.compile("last chance.*shield stops the first"))
    await expect(alarm).to_be_in_viewport(ratio=1)
    await heron.inspect("summoning")

    while match.asked:
        await match.act(stand_idle(match.view) or {"type": "end_all"})
    await heron.is_told("You win!")
    await expect(heron.page.get_by_text("finished the summoning unhurt")).to_be_visible()
    await heron.inspect("ending")
    await heron.tap("See the field")
    await expect(moves.square(heron, 0)).to_be_visible()
