"""What the Guard is asked, each in a position found by play."""

import re

from playwright.async_api import expect

from tests.browser.inspection import SIZES
from tests.browser.playing import tap_for_reasons
from tests.browser.world_eater import moves
from tests.browser.world_eater.advice import ATLAS, active, choices, name_of, offer_of


def cards(view):
    return view["you"]["game"]["cards"]


def guard_may(type):
    return lambda view: view["you"]["seat"] > 0 and offer_of(view, type)


async def test_orders_picks_and_a_first_walk_that_survives_a_reload(reach):
    match = await reach(guard_may("pick"), players=3)
    otter = await match.phone()
    await expect(otter.page.get_by_role("heading", name="Astral Guard")).to_be_visible()
    await otter.inspect("briefing")
    await otter.tap("Begin the quest")
    await otter.ask_why(otter.button("Choose 2 more"), "Choose 2 more")
    mine = choices(match.view, "pick", "cards")[:2]
    for card in mine:
        await moves.named(otter, "Protagonists", card).tap()
    await otter.inspect("pick")
    assert (await match.after(moves.main(otter)))["pick"]["units"] == mine
    await otter.is_told("Waiting for Moth")
    await otter.ask_why(moves.named(otter, "Protagonists", mine[0]), "Otter has taken")

    await match.act({"type": "pick", "cards": choices(match.view, "pick", "cards")[:2]})
    while not offer_of(match.view, "move"):
        await match.act({"type": "end", "unit": match.view["game"]["turn"]["unit"]})
    walker = name_of(match.view["game"]["turn"]["unit"])
    await otter.is_told(f"{walker}: tap a lit square")
    lit = choices(match.view, "move", "to")
    await expect(otter.page.get_by_role("button", name="can move here")).to_have_count(len(lit))
    await otter.inspect("turn")
    await otter.ask_why(otter.button("Retreat"), "next to an antagonist")
    assert "can move only" in " ".join(await tap_for_reasons(otter, moves.UNLIT))
    (other,) = set(mine) - {match.view["game"]["turn"]["unit"]}
    await moves.square(otter, match.view["game"]["units"][other]["square"]).tap()
    await expect(otter.toast).to_contain_text(f"cannot act now. It is {walker}’s turn.")
    await moves.held(otter, cards(match.view)[0]["card"]).tap()
    await expect(otter.page.locator(".we-note")).to_contain_text("first turn")
    await otter.tap("Cancel")

    await moves.square(otter, lit[0]).tap()
    await otter.page.reload()
    await expect(moves.square(otter, lit[0])).to_have_attribute("aria-pressed", "true")
    await otter.inspect("walk")
    news = await match.after(moves.deed(otter, "Move and end"))
    assert news["move"]["path"][-1] == lit[0]
    await expect(moves.square(otter, lit[0])).to_have_accessible_name(re.compile(walker))

    await match.seats[0].chat("Nice walk.")
    await otter.tap("Undo: Take back my move")
    await otter.is_told(f"{walker}: tap a lit square")
    await expect(moves.square(otter, lit[0])).to_have_accessible_name(re.compile("can move here"))
    await expect(otter.page.locator(".we-tracks polyline, .we-ghost")).to_have_count(0)
    await expect(otter.page.locator(".we-ticker")).not_to_contain_text(re.compile("moves|Nice"))


async def test_an_attack_deals_the_forecast_damage_and_everyone_sees_it(reach, new_phone):
    match = await reach(lambda view: guard_may("attack")(view) and view["game"]["auxiliaries"])
    otter, watcher = await match.ready_phone(reduced_motion="no-preference"), await new_phone()
    # A phone tells only the weightiest recent move, which may not be this attack.
    await watcher.page.set_viewport_size(SIZES["laptop"])
    await watcher.page.goto(f"/t/{match.code}/watch")
    card = next(card for card in cards(match.view) if card["targets"])
    target = card["targets"][0]["target"]
    foe = match.view["game"]["units"][target]

    await moves.square(otter, foe["square"]).tap()
    in_reach = otter.page.get_by_role("button", name=f"in reach of {name_of(target)}")
    await expect(in_reach).to_have_count(len(foe["reach"]))
    await otter.inspect("unit")
    await otter.tap(f"Read the card {name_of(target)}")
    await expect(otter.sheet).to_contain_text(f"{foe['life']}/{foe['max_life']}")
    await otter.inspect("unit-card")
    await otter.close_sheet()

    await moves.held(otter, card["card"]).tap()
    await otter.inspect("aim")
    await moves.square(otter, active(match.view)["square"]).tap()
    await expect(otter.toast).to_contain_text("can be aimed only at an enemy")
    forecast = await otter.page.locator(".we-forecast li").all_text_contents()
    told = (await match.after(moves.main(otter)))["attack"]
    assert told["target"] == target
    moves.assert_forecast_came_true(forecast, told["impacts"])
    await expect(watcher.page.locator(".we-ticker")).to_contain_text(told["text"])
    hit = otter.page.locator(".we-figure.dealt", has_text=str(told["impacts"][0]["amount"]))
    await expect(hit.first).to_be_visible()
    await watcher.is_told("Waiting for")
    await watcher.inspect("watching")


async def test_a_card_tapped_on_another_players_turn_says_why_it_must_wait(reach):
    match = await reach(guard_may("move"))
    mastermind, view = await match.phone(0), match.seats[0].view
    await mastermind.tap("Begin the quest")
    await moves.held(mastermind, cards(view)[0]["card"]).tap()
    await expect(mastermind.page.locator(".we-note")).to_contain_text(cards(view)[0]["why_not"])
    await mastermind.inspect("card-between-turns")


async def test_a_walk_and_an_attack_by_keyboard(reach):
    match = await reach(lambda view: view["you"]["game"]["vantages"]["attack"])
    otter = await match.ready_phone()
    unit, to = active(match.view), match.view["you"]["game"]["vantages"]["attack"][0]
    await otter.press_by_keyboard(moves.square(otter, unit["square"]))
    columns = ATLAS.grids[unit["planet"]].columns
    down, across = (
        to // columns - unit["square"] // columns,
        to % columns - unit["square"] % columns,
    )
    keys = ["Down"] * down + ["Up"] * -down + ["Right"] * across + ["Left"] * -across
    for key in keys:
        await otter.page.keyboard.press(f"Arrow{key}")
    await expect(moves.square(otter, to)).to_be_focused()
    await otter.page.keyboard.press("Enter")
    assert (await match.after(otter.page.keyboard.press("Enter")))["move"]["path"][-1] == to

    await moves.catch_up(otter, match.view)
    await otter.press_by_keyboard(otter.button("Attack"))
    strike = otter.page.get_by_role("button", name="Strike for")
    assert "attack" in await match.after(otter.press_by_keyboard(strike))


async def test_magic_that_would_do_nothing_warns_and_an_attack_can_be_swapped(reach):
    def futile(view):
        return next((card for card in cards(view) if card["futile"]), None)

    match = await reach(lambda view: guard_may("discard")(view) and futile(view))
    otter, card = await match.ready_phone(), futile(match.view)
    await expect(moves.held(otter, card["card"])).to_contain_text("No effect")
    await moves.held(otter, card["card"]).tap()
    await expect(otter.page.locator(".we-warning")).to_have_text(card["futile"])
    await expect(otter.button("Cast anyway")).to_be_visible()
    await otter.inspect("futile")
    assert "discard" in await match.after(moves.swap(otter, cards(match.view)[0]["card"]))


async def test_a_dead_protagonist_is_raised(reach):
    def raising(view):
        aims = ((card["card"], aim) for card in cards(view) for aim in card["targets"])
        return [
            (card, aim)
            for card, aim in aims
            if aim["target"] not in view["game"]["units"] and aim["impacts"]
        ]

    match = await reach(raising)
    otter, (card, aim) = await match.ready_phone(), raising(match.view)[-1]
    await moves.aim(otter, match.view, card, aim["target"])
    name, life = name_of(aim["target"]), aim["impacts"][0]["amount"]
    await expect(otter.page.locator(".we-forecast")).to_contain_text(f"{name} returns with {life}")
    await otter.inspect("resurrect")
    await match.after(moves.main(otter))
    assert aim["target"] in match.view["game"]["units"]


async def test_travel_is_proposed_voted_on_and_brings_an_auxiliary(reach):
    def leaving(view):
        return offer_of(view, "travel") and view["game"]["round"] > 1

    match = await reach(leaving, players=3)
    leader, planet = await match.ready_phone(), match.view["game"]["travel"]["next_planet"]
    await moves.deed(leader, "Travel")
    await expect(moves.planet(leader, planet)).to_have_attribute("aria-pressed", "true")
    await leader.inspect("travel")
    await moves.planet(leader, match.view["game"]["guard_planet"]).tap()
    await expect(leader.toast).to_contain_text("already")
    assert (await match.after(moves.main(leader)))["proposal"]["planet"] == planet

    voter = await match.ready_phone()
    await leader.is_told(f"Waiting for {voter.name} to vote")
    await voter.is_told(f"{leader.name} proposes {name_of(planet)}")
    await voter.inspect("vote")
    auxiliary = (await match.after(moves.main(voter)))["revealed"]["card"]
    await leader.is_told(f"{name_of(auxiliary)} offers to join")
    await expect(voter.page.get_by_role("heading", level=1)).to_contain_text(name_of(planet))
    await leader.inspect("recruit")
    await match.after(moves.main(leader))
    assert auxiliary in match.view["game"]["auxiliaries"]


async def test_a_journey_can_be_voted_down(reach):
    match = await reach(guard_may("stay"), players=3)
    news = await match.after(moves.deed(await match.ready_phone(), "Stay here"))
    assert not news["vote"]["carried"]


async def test_an_auxiliary_can_be_declined(reach):
    match = await reach(guard_may("decline"))
    assert "declined" in await match.after(moves.deed(await match.ready_phone(), "Decline"))


async def test_the_guard_walks_together_and_ends_all_its_turns(reach):
    def leads(view):
        return guard_may("march")(view) and view["game"]["turn"]["unit"] == view["game"]["order"][0]

    match = await reach(leads)
    otter, to = await match.ready_phone(), choices(match.view, "march", "to")[0]
    await moves.deed(otter, "Together")
    await otter.ask_why(otter.button("Walk together"), "Tap a square")
    await moves.square(otter, to).tap()
    await otter.inspect("march")
    assert "move" in await match.after(moves.main(otter))

    round = match.view["game"]["round"]
    while match.view["game"]["round"] == round:
        await match.act({"type": "end_all"})
    await moves.catch_up(otter, match.view)
    await match.after(moves.end_all(otter))
    assert match.view["you"]["seat"] == 0


async def test_a_retreat_flips_the_coin(reach):
    match = await reach(guard_may("retreat"))
    otter, to = await match.ready_phone(), choices(match.view, "retreat", "to")[0]
    await moves.deed(otter, "Retreat")
    await otter.ask_why(otter.button("Flip and retreat"), "lit squares")
    assert "can move only" in " ".join(await tap_for_reasons(otter, moves.UNLIT))
    await moves.square(otter, to).tap()
    await otter.inspect("retreat")
    news = await match.after(moves.main(otter))
    await expect(otter.page.locator(".we-ticker")).to_contain_text(news["retreat"]["coin"])


async def test_a_dead_link_leaves_no_tap_unanswered_and_a_late_reason_is_dropped(reach):
    match = await reach(guard_may("move"))
    otter, to = await match.ready_phone(), choices(match.view, "move", "to")[0]
    unlit = otter.page.locator(moves.UNLIT).first
    await otter.page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (frame) { held.push(() => send.call(this, frame)); };
        window.release = () => {
            WebSocket.prototype.send = send;
            held.forEach((each) => each());
        };
    }""")
    await unlit.tap()
    await expect(otter.toast).to_have_text("That cannot be chosen now.", timeout=3000)
    await moves.square(otter, to).tap()
    await otter.page.evaluate("release()")
    await otter.page.wait_for_timeout(300)
    assert await otter.page.locator(".toasts p").count() == 0
    await unlit.tap()
    await expect(otter.toast).to_contain_text("can move only")
