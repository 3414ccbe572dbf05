"""What the tests of each game's screens share."""

import pytest

_NO_TAP_GUARD = """const later = setTimeout;
window.setTimeout = (then, ms, ...rest) => later(then, ms === 300 ? 0 : ms, ...rest)"""

# What a newcomer would do next, in order: read, press what is lit, go on, or ask for a hint.
NEXT_STEP = """() => {
    const usable = (each) => each.checkVisibility() && !each.matches("[aria-disabled], :disabled");
    const find = (selector, root = document) => [...root.querySelectorAll(selector)].find(usable);
    const sheet = find("dialog[open]");
    if (document.querySelector(".tap-shield")) return null;
    if (sheet) return find("[data-hinted]", sheet) ?? find(".button.main", sheet);
    const lesson = find(".lesson .next");
    if (lesson) return lesson;
    if (find(".afterword")) return "over";
    const isMoment = find(".actions > .main:only-child") && !find(".notice.hint")
        && !find(".hint-button");
    return find("footer [data-hinted]") ?? find("main [data-hinted]")
        ?? (find(".notice.hint") || (isMoment && !document.querySelector("[aria-busy=true]"))
            ? find(".actions > .main:only-child")
            : find(".hint-button"));
}"""

_TAP_EACH = """async (targets) => {
    const said = [];
    for (const target of targets.filter((each) => each.checkVisibility())) {
        const shown = () => [...document.querySelectorAll(".toasts p")].at(-1);
        const before = shown();
        await new Promise((done) => setTimeout(done, 2));
        target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        // A reason may have to be fetched.
        const patience = performance.now() + 300;
        do await new Promise((done) => setTimeout(done));
        while ((!shown() || shown() === before) && performance.now() < patience);
        const name = target.ariaLabel ?? target.textContent;
        said.push([name, shown() && shown() !== before ? shown().textContent : ""]);
    }
    return said;
}"""


@pytest.fixture
def new_phone(new_phone):
    """Removes the 300 ms guard against double taps, a minute over a whole game."""

    async def make(*arguments, **options):
        phone = await new_phone(*arguments, **options)
        await phone.page.add_init_script(_NO_TAP_GUARD)
        return phone

    return make


async def return_to_seat(phone, code, token):
    await phone.page.goto(f"/t/{code}#seat={token}")


async def tap_for_reasons(phone, others=":not(*)"):
    """Tap each greyed control, and all that `others` selects. Each must say more than its name."""
    targets = phone.page.locator(f":is(main, footer) :is([aria-disabled=true], {others})")
    # A page fetches some reasons, so a tap has none while the link is being cut or is slow.
    for _ in range(10):
        said = await targets.evaluate_all(_TAP_EACH)
        reasons = [words.removeprefix(name).strip() for name, words in said]
        if all(reasons):
            break
        await phone.page.wait_for_timeout(500)
    for (name, words), reason in zip(said, reasons, strict=True):
        assert reason, f"A tap on “{name}” gives no reason."
        assert "undefined" not in words
    return set(reasons)
