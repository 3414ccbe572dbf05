"""What must hold on every screen in the pseudo-language, whose words all end in “ø”."""

import re

from longtable.catalogue.languages.folders import PSEUDO
from tests.browser import inspection
from tests.support.languages import ENGLISH_WORD

__all__ = ["PSEUDO", "english_on", "inspect_language", "overflows_on"]

_UNTRANSLATED = ("Longtable", "Genesia", "The Newborn World", "The World Eater")

_TEXTS = """() => [...document.body.querySelectorAll("*")]
    .filter((e) => e.checkVisibility() && !e.closest("[translate=no], style, script"))
    .flatMap((e) => [
        ...[...e.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "aria-description", "placeholder", "title", "alt"]
            .map((name) => e.getAttribute(name) ?? ""),
    ]).concat(document.title)"""

_OVERFLOWS = """() => [...document.body.querySelectorAll("*")].flatMap((e) => {
    const words = [...e.childNodes].filter((node) => node instanceof Text && node.data.trim());
    if (!words.length || e.closest("svg, .unseen") || !e.checkVisibility()) return [];
    if (getComputedStyle(e).clipPath === "inset(50%)") return []; // Only for screen readers.
    const boxes = words.map((node) => {
        const range = document.createRange();
        range.selectNode(node);
        return range.getBoundingClientRect();
    });
    const most = (side, of) => Math[of](...boxes.map((box) => box[side]));
    const text = { left: most("left", "min"), right: most("right", "max") };
    text.bottom = most("bottom", "max");
    const fault = (how) => [`${how}: ${e.outerHTML.slice(0, 120)}`];
    for (let box = e; box; box = box.parentElement) {
        const style = getComputedStyle(box), edge = box.getBoundingClientRect();
        // What scrolls, pans or ends in an ellipsis is meant to be longer than its box.
        const scrolls = /auto|scroll/.test(style.overflowX) && box.scrollWidth > box.clientWidth;
        if (scrolls || style.textOverflow === "ellipsis" || box.matches(".board-viewer")) return [];
        const holds = style.overflowX !== "visible" || box.matches("button, .button, html");
        if (holds && (text.left < edge.left - 1 || text.right > edge.right + 1))
            return fault("too wide");
        if (box.matches("button, .button") && text.bottom > edge.bottom + 3)
            return fault("too tall");
    }
    return [];
})"""


async def english_on(page, allowed=()):
    """Texts with a word of English in them. Codes, addresses and Roman numerals are none."""
    names = sorted([*allowed, *_UNTRANSLATED], key=len, reverse=True)
    ignored = re.compile("|".join([*map(re.escape, names), r"\S*(://|:\d{4})\S*"]))
    texts = dict.fromkeys(await page.evaluate(_TEXTS))
    return [text for text in texts if ENGLISH_WORD.search(ignored.sub(" ", text))]


async def overflows_on(page):
    return [*await inspection.layout_faults(page), *await page.evaluate(_OVERFLOWS)]


async def inspect_language(page, screen, allowed=()):
    """At the page's own size. In a real language, only overflow is looked for."""
    faults = await overflows_on(page)
    language = await page.get_attribute("html", "lang")
    if language == PSEUDO:
        faults += [f"English: {text}" for text in await english_on(page, allowed)]
    await inspection.save(page, language, screen)
    assert not faults, "\n".join([f"On the screen “{screen}”:", *faults])
