"""A player who knows only what the screen says, and checks that each move does what it showed."""

import re

from playwright.async_api import expect

from tests.browser.playing import tap_for_reasons

_UNTIL_ASKED = """() => new Promise((done) => {
    const look = () => {
        const stage = document.querySelector(".stage");
        const isAsked = stage.querySelector(".status.mine") || stage.dataset.scene === "final";
        const isSending = stage.querySelector("footer").textContent.includes("Sending");
        if (isAsked && !isSending) done(stage.dataset.scene);
        else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
})"""

_UNTIL_ENABLED = """(button) => new Promise((done) => {
    const look = () => (button.disabled ? requestAnimationFrame(look) : done());
    look();
})"""


def number(pattern, words):
    """The number that a pattern's group finds, or 0 where there is none, as in “for free”."""
    found = re.search(pattern, words)
    return int(found[1]) if found else 0


class Player:
    def __init__(self, phone):
        self.phone = phone
        self.page = phone.page
        self.map = self.page.get_by_role("group", name="Map", exact=True)
        self.hand = self.page.get_by_role("group", name="Your hand").get_by_role("button")
        self.pack = self.page.get_by_role("group", name="The pack").get_by_role("button")
        self.peoples = self.page.get_by_role("group", name="Peoples").get_by_role("button")
        self.order = self.page.get_by_role("region", name="Your order")
        self.main = self.page.locator("footer .actions > .main")
        self.purse = self.page.get_by_role("button", name="Your purse")

    async def start(self, api, seats, seed):
        """Sit down at a new table, fill it with bots and begin. Returns its code."""
        code = await api.create_table("genesia", {"bot_seconds": 0}, seed=seed)
        await self.phone.join(code)
        for seated in range(1, seats):
            await self.phone.tap("Add a bot")
            await expect(self.page.get_by_text("bot", exact=True)).to_have_count(seated)
        await self.phone.tap("Start the game")
        await expect(self.page.locator(".ge-table")).to_be_visible()
        return code

    async def asked(self):
        """Wait until the game wants something of me or is over, and say which scene that is."""
        return await self.page.evaluate(_UNTIL_ASKED)

    async def confirm(self):
        """Press the main action, and return what it said."""
        # Playwright's own retries would wait twice as long as the button stays disabled.
        await self.main.evaluate(_UNTIL_ENABLED)
        words = await self.main.inner_text()
        await self.main.tap()
        return words

    def regions(self, words):
        """The regions whose description has these words."""
        return self.map.locator(f'[aria-label*="{words}"]')

    def region(self, name):
        return self.map.locator(f'[aria-label^="{name}, worth"]')

    async def described(self, words):
        """Each such region's name, with its description."""
        labels = await self.regions(words).evaluate_all("(all) => all.map((r) => r.ariaLabel)")
        return {label.split(",")[0]: label for label in labels}

    async def tap_region(self, name):
        await self.phone.tap("Show the whole board")
        await self.region(name).tap()

    async def reasons(self):
        """What is said on tapping each greyed control, and each region that is not lit."""
        return await tap_for_reasons(self.phone, ".ge-region:not([aria-pressed])")

    async def clans(self, region, owner):
        label = await self.region(region).get_attribute("aria-label")
        return number(rf"{owner} has (\d+) clan", label)

    async def coins(self, name=None):
        """Mine, or another people's."""
        holder = self.peoples.filter(has_text=name) if name else self.purse
        return number(r"(\d+) coin", await holder.aria_snapshot())

    async def can(self, action):
        return await self.phone.button(action).count() > 0

    async def keep(self):
        await self.page.locator(".ge-keep").get_by_role("button").first.tap()
        await self.confirm()

    async def play_card(self, card):
        """Open a card and play it, on the first region that fits if it needs one."""
        name = await card.locator(".ge-card-name").inner_text()
        await card.tap()
        play = self.phone.sheet.locator(".main")
        needs_region = await play.inner_text() == "Choose where"
        await play.tap()
        if needs_region:
            await self.phone.reaches("aim")
            if fitting := await self.described("Play the card here"):
                await self.tap_region(next(iter(fitting)))
            await self.confirm()
        await expect(self.page.locator(".ge-hand").get_by_text(name, exact=True)).to_have_count(0)

    async def discard(self, card):
        before = await self.coins()
        await card.tap()
        discard = self.phone.sheet.get_by_role("button", name="Discard")
        gain = number(r"(\d+)", await discard.inner_text())
        await discard.tap()
        await expect(self.purse).to_have_accessible_name(f"Your purse: {before + gain} coins")

    async def recruit(self, people, clans):
        """As many as `clans`, if the purse allows."""
        await self.phone.tap("Recruit")
        region = (await self.order.locator("b").first.inner_text()).removeprefix("Recruit in ")
        await self.raise_count(clans - 1)
        before, coins = await self.clans(region, people), await self.coins()
        promise = await self.confirm()
        await self.asked()
        assert await self.clans(region, people) == before + number(r"Recruit (\d+)", promise)
        assert await self.coins() == coins - number(r"for (\d+)", promise)

    async def raise_count(self, steps):
        more = self.phone.button("One clan more")
        for _ in range(steps):
            if not await more.get_attribute("aria-disabled"):
                await more.tap()

    async def send_clans(self, people):
        """Confirm the move on screen, whose ends and count have been chosen."""
        ends = (await self.order.locator("b").first.inner_text()).split(" to ")
        before, coins = [await self.clans(end, people) for end in ends], await self.coins()
        promise = await self.confirm()
        await self.asked()
        sent = number(r"Move (\d+)", promise)
        assert [await self.clans(end, people) for end in ends] == [
            before[0] - sent,
            before[1] + sent,
        ]
        assert await self.coins() == coins - number(r"for (\d+)", promise)

    async def attack(self):
        """Confirm the attack on screen. Returns the news that its preview promises."""
        status = await self.phone.status.inner_text()
        target, origin = re.match(r"Attack (.+) from (.+) with", status).groups()
        sides = await self.order.locator(".ge-losses").all_text_contents()
        (me, lost), (foe, slain) = (re.match(r"(.+) loses (\d+)", side).groups() for side in sides)
        await self.confirm()
        clans = "clan" if lost == "1" else "clans"
        return (
            f"{me} attacks {target} from {origin} and loses {lost} {clans};"
            f" {foe} loses {'none' if slain == '0' else slain}."
        )

    async def finish(self, button="Pass"):
        """Press a button that ends my turn, and agree if it asks."""
        await self.page.locator("footer").get_by_role("button", name=button).tap()
        if await self.can("Yes, finish"):
            await self.phone.tap("Yes, finish")

    async def totals(self):
        """The final score's totals by name, each checked against its column of sources."""
        rows = await self.page.get_by_role("list", name="Totals").locator("li").all_text_contents()
        totals = {name: int(total) for name, total in (row.rsplit(" ", 1) for row in rows)}
        for column, total in enumerate(totals.values(), start=1):
            cells = await self.page.locator(f"td:nth-of-type({column})").all_inner_texts()
            assert sum(map(int, cells)) == total
        return totals
