"""The screens when choices are taken back, the table pauses, or the clock plays."""

from contextlib import AsyncExitStack
from random import Random

from playwright.async_api import expect

from longtable.table.bots import default_action
from longtable.table.records import Expired
from longtable.testing.simulation import Match
from longtable_client import random_action
from tests.browser.inspection import save
from tests.browser.newborn_world import moves
from tests.browser.playing import return_to_seat, tap_for_reasons
from tests.games.newborn_world.scenario import RULES


async def answer(seats, type, **values):
    for seat in seats:
        await seat.until(lambda view: any(o["type"] == type for o in view["you"]["offers"]))
        offer = next(offer for offer in seat.offers if offer["type"] == type)
        await seat.act(random_action([offer], Random(1)) | values)


async def agree(seats):
    for seat in seats:
        view = await seat.until(lambda view: view["table"]["requests"])
        await seat.act({"type": "table.agree", "request": view["table"]["requests"][0]["id"]})


async def test_screens_follow_a_changed_choice_a_pause_and_an_undo(api, new_phone):
    code, otter = await api.create_table("newborn-world", seed="again"), await new_phone()
    tokens = [(await api.sit(code, name)).token for name in moves.NAMES]
    async with AsyncExitStack() as sockets:
        seats = [await sockets.enter_async_context(api.connect(code, token)) for token in tokens]
        me, heron, moth = seats
        await me.act({"type": "table.start"})
        await return_to_seat(otter, code, tokens[0])
        await otter.tap("Begin the tale")

        given = await moves.give(otter)
        await otter.tap("Undo: Change my choice")
        await expect(otter.button("Give words")).to_be_visible()
        await me.act({"type": "table.pause"})
        await agree([heron, moth])
        await otter.reaches("paused")
        await heron.act({"type": "table.resume"})
        for word in given:
            await expect(otter.button(word)).to_have_attribute("aria-pressed", "true")
        await otter.tap("Give words")
        await answer([heron, moth], "give")

        await moves.tell(otter, "A slip of the thumb.")
        assert await tap_for_reasons(otter) == {"You have told your story of this event."}
        await otter.tap("Undo: Take back my move")
        await expect(otter.page.get_by_role("textbox")).to_have_value("A slip of the thumb.")
        await otter.tap("Tell it")
        await answer([heron, moth], "tell")

        for _ in range(2):
            await answer([heron, moth], "vote", teller=0)
            await otter.tap("Story by Heron", "Vote for Heron")
            await otter.is_told("Your story comes true")
            await moves.move_on(otter, "ascent")
            await otter.tap("Undo: Take back my move")
            await agree([heron, moth])
            await otter.is_told("Vote for the story")


class Deserted(Match):
    def expire(self):
        table, seat = self.table, self.table.waiting[0]
        action = default_action(self.rules, table, seat)
        player = table.players[seat].id
        self._append(Expired(table.seq + 1, table.clock.deadline, player, action and dict(action)))


async def test_a_myth_played_by_the_clock_is_still_readable(api, new_phone):
    match = Deserted(RULES, 3, "deserted", {"eras": 1, "move_seconds": 60})
    while not match.table.position.state.chronicle:
        match.expire()
    first_ascent = match.table.seq
    while match.table.status == "playing":
        match.expire()
    (code, _), phone = await api.import_game(match.export()), await new_phone()

    await phone.page.goto(f"/t/{code}/replay?at={first_ascent}&seat=0")
    await phone.is_told("fate decides")
    await expect(phone.page.get_by_role("main")).to_contain_text("drawn by lot")
    await save(phone.page, "phone", "untold")
    await phone.page.goto(f"/t/{code}/watch")
    await expect(phone.page.get_by_role("main")).to_contain_text("the ending was left untold")
    await phone.page.goto(f"/t/{code}/storybook")
    await expect(phone.page.get_by_text("No teller saw it happen")).to_have_count(4)
    await expect(phone.page.get_by_text("Here the tale breaks off")).to_be_visible()
    await save(phone.page, "phone", "untold-book")
