"""The examples with a secret night, and with trading and a race, played to the end by tapping."""

from itertools import count
from pathlib import Path

import pytest
from playwright.async_api import expect

from longtable.testing import deal
from tests.browser import inspection
from tests.browser.table.chat_sheet import has_heard, open_talk, write
from tests.browser.table.party import NAMES, Party
from tests.support.processes import LongtableServer

EXAMPLES = Path(__file__).parents[3] / "examples"
# The server's clock cannot be moved, so the test ends the first night, and the rest are short.
QUICK_NIGHTS = """
Night.seconds_allowed = lambda self, state: 600 if state.day == 1 else 0.2
Night.asides = ("hurry",)
Night.optional_offers = lambda self, state: {11: [offer("hurry", "Hurry")]}


def hurry(self, state, move, flow):
    return self.resolve(state, {0: Move(0, "eat", {"player": 1})}, flow)


Night.aside = hurry
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    games = []
    for name, timing in (("werewolves", QUICK_NIGHTS), ("spice-quay", "SECONDS_IN_PORT = 600")):
        copy = tmp_path_factory.mktemp(name) / "game.py"
        copy.write_text((EXAMPLES / name / "game.py").read_text() + timing)
        games += ["--game", copy]
    with LongtableServer(tmp_path_factory.mktemp("site"), *games) as server:
        yield server


async def seated(api, new_phone, game, seed, names):
    code = await api.create_table(game, {"bot_seconds": 0, "bot_level": "easy"}, seed=seed)
    return Party(api, new_phone, code, {name: (await api.sit(code, name)).token for name in names})


def seed_where(game, seats, holds):
    return next(s for s in map(str, count()) if holds(deal(EXAMPLES / game, seats, s).state))


def news(phone):
    return phone.page.get_by_role("list", name="Latest news")


async def choose(phone, player, move):
    await phone.page.get_by_role("list", name="Players").get_by_role("button", name=player).tap()
    await phone.page.locator("footer").get_by_role("button", name=move).tap()


async def test_werewolves_has_a_secret_night_and_a_chat_for_the_pack(api, new_phone):
    people = [*NAMES, *(f"Guest {letter}" for letter in "ABCDEFGHI")]
    roles = ["wolf", "villager", "wolf"]
    seed = seed_where("werewolves", 12, lambda state: list(map(state.role, range(3))) == roles)
    wolves = [people[seat] for seat in deal(EXAMPLES / "werewolves", 12, seed).state.wolves()]
    party = await seated(api, new_phone, "werewolves", seed, people)
    otter, heron = await party.phone("Otter"), await party.phone("Heron")
    await otter.tap("Start the game")

    await otter.is_told("Your move: Eat")
    await otter.inspect("werewolves-night")
    await choose(otter, "Heron", "Eat")
    await expect(otter.page.get_by_text("Tonight you chose")).to_be_in_viewport()
    await heron.is_told("Nothing to do")
    await expect(heron.page).to_have_title(await otter.page.title())

    await open_talk(otter, "Werewolves")
    await write(otter, "Heron tonight")
    async with api.connect(party.code, party.tokens["Moth"], talk=True) as moth:
        [channel] = (await moth.until(lambda view: view["you"]))["you"]["channels"]
        await moth.say(channel["id"], "Agreed")
    await has_heard(otter, "Heron tonight", "Agreed")
    await otter.close_sheet()
    assert "channels" not in (await party.view("Heron"))["you"]

    await party.move(people[11], "hurry")
    await expect(news(heron)).to_contain_text("Heron has been eaten")

    for wolf in reversed(wolves):
        await otter.is_told("Your move: Accuse")
        await choose(otter, "Guest A" if wolf == "Otter" else wolf, "Accuse")
        await otter.is_told("Waiting for")
        await inspection.save(otter.page, "phone", "werewolves-day")
        for name in (people[seat] for seat in (await party.table())["waiting"]):
            await party.move(name, "accuse", player=0 if name == wolf else people.index(wolf))
    await heron.is_told("Victory for Villagers")
    await inspection.save(heron.page, "phone", "werewolves-end")
    await heron.page.goto(f"/t/{party.code}/summary")
    teams = ["Villagers"] * (12 - len(wolves)) + ["Werewolves"] * len(wolves)
    await expect(heron.page.locator(".seat-list .tag > bdi")).to_have_text(teams)


async def test_spice_quay_has_a_trade_beside_a_turn_and_a_race(api, new_phone):
    def suits(state):
        return state.can_sell(1) and len(set(state.sacks[0] + state.sacks[1])) > 2

    seed = seed_where("spice-quay", 2, suits)
    party = await seated(api, new_phone, "spice-quay", seed, NAMES[:2])
    phones = [await party.phone("Otter"), await party.phone("Heron")]
    otter, heron = phones
    await otter.tap("Start the game")
    held = deal(EXAMPLES / "spice-quay", 2, seed).state.sacks
    gives, wants = held[1][0], next(spice for spice in held[0] if spice != held[1][0])

    await heron.is_told("Waiting for Otter. If you like")
    await heron.page.get_by_role("group", name="Give").get_by_text(gives).tap()
    await party.move("Otter", "bid")
    await heron.page.get_by_role("group", name="Want").get_by_text(wants).tap()
    await heron.page.locator("footer").get_by_role("button", name="Make a bid").tap()
    await expect(otter.button(f"Give {wants}, get {gives}")).to_be_visible()
    await otter.inspect("spice-quay-offered")
    await otter.tap(f"Give {wants}, get {gives}")
    await expect(news(heron)).to_contain_text(f"Otter gives Heron {wants} for {gives}.")

    sales = 0
    async with party.connect("Otter") as watcher:
        while (table := (await watcher.until(lambda view: view))["table"])["status"] == "playing":
            seq = watcher.seq
            if table["waiting"]:
                phone = phones[table["waiting"][0]]
                await phone.is_told("Your move")
                await (
                    phone.page.get_by_role("group", name="Spice").get_by_role("button").first.tap()
                )
                await phone.page.locator("footer").get_by_role("button", name="Unload a sack").tap()
            else:
                phone, sales = phones[not watcher.offers], sales + 1
                await phone.is_told("If you like: Sell")
                if sales == 1:
                    await inspection.save(phone.page, "phone", "spice-quay-race")
                await phone.page.get_by_role("button", name="Sell for").tap()
            await watcher.until_seq(seq + 1)
    assert sales > 0
    await otter.is_told("win")
