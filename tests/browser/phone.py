"""One person's phone: a browser context of its own, used as a player would use it."""

import re

from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.chromium import HOST

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)

_WATCH_POLICY = """addEventListener("securitypolicyviolation",
    (event) => console.error(`Policy violated: ${event.violatedDirective}`))"""

_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Phone:
    def __init__(self, page, name):
        self.page = page
        self.name = name
        self.errors = []
        self._tolerated = []
        self.status = page.get_by_role("status")
        self.toast = page.locator(".toasts:visible")
        self.sheet = page.get_by_role("dialog").last
        self.banner = page.get_by_text("Reconnecting")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)

    @classmethod
    async def create(cls, browser, server, name, **context_options):
        defaults = {
            "base_url": f"http://{HOST}:{server.port}",
            "viewport": inspection.SIZES["phone"],
            "device_scale_factor": 2 if inspection.SCREENSHOTS else 1,
            "has_touch": True,
            "reduced_motion": "reduce",
        }
        context = await browser.new_context(**defaults | context_options)
        context.set_default_timeout(PATIENCE_MS)
        await context.add_init_script(_WATCH_POLICY)
        return cls(await context.new_page(), name)

    def _hear(self, message):
        if message.type != "error" or message.location["url"].endswith("/healthz"):
            return  # A page that has lost its link asks for /healthz until it is answered.
        if not any(part in message.text for part in self._tolerated):
            self.errors.append(message.text)

    def tolerate(self, *parts):
        """The browser logs each failed request, including those that a test brings about."""
        self._tolerated += parts

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def tap(self, *names):
        for name in names:
            await self.button(name).tap()

    async def ask_why(self, target, reason):
        """Tap something that cannot be used, and be told why."""
        await expect(target).to_have_attribute("aria-disabled", "true")
        await expect(target).not_to_have_attribute("disabled", "")
        # A forced tap does not wait, as others do, for the guard against double taps to lift.
        await self.page.locator(".tap-shield").wait_for(state="detached")
        await target.tap(force=True)
        await expect(self.toast).to_contain_text(reason)

    async def reaches(self, *scenes):
        """Wait for the stage to show one of these scenes, and say which."""
        stage = self.page.locator(".stage")
        await expect(stage).to_have_attribute("data-scene", re.compile(f"^({'|'.join(scenes)})$"))
        return await stage.get_attribute("data-scene")

    async def is_told(self, words):
        await expect(self.status).to_contain_text(words)

    async def host(self, title):
        """Set a table from the home page and sit down at it. Returns its code."""
        await self.page.goto("/")
        await self.tap(f"Set a table for {title}")
        await self.sit()
        return self.page.url.rsplit("/", 1)[1]

    async def join(self, code):
        await self.page.goto(f"/t/{code}")
        await self.sit()

    async def sit(self):
        await self.page.get_by_label("Your name").fill(self.name)
        await self.tap("Sit down")
        await self.reaches("lobby")

    async def hide(self, hidden=True):
        """Switch apps, or come back. Playwright keeps pages in view, so the page is only told."""
        await self.page.evaluate(_SET_HIDDEN, hidden)

    async def close_sheet(self):
        await self.sheet.get_by_role("button", name="Close").tap()

    async def press_by_keyboard(self, target):
        """Tab to `target`, and press Enter."""
        await expect(target).to_be_enabled()
        for _ in range(80):
            if await target.evaluate("(element) => element === document.activeElement"):
                return await self.page.keyboard.press("Enter")
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    async def inspect(self, screen):
        await inspection.inspect(self.page, screen)
