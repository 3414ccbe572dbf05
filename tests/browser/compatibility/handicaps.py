"""Makes a phone's Chromium behave as an old iPhone does, or as one that translates its pages."""

import re
from pathlib import Path

from tests.support.processes import ROOT

_STATIC = ROOT / "server/longtable/web/static"
_NEWER_CSS = re.compile(
    r"has\(|focus-visible|color-mix\(|light-dark\(|okl(ch|ab)\(|(?<=\d)[dsl]v[hw]|(?<=@)container"
    r"|(?<=@)layer|(?<=overflow:)clip|(?<=overflow-wrap:)anywhere|(?<=\()(width|height)(?=[<>])"
    r"|(?<=[{;])(contain|field-sizing|text-wrap|accent-color)(?=:)"
)


async def _inject(phone, script, argument=""):
    source = Path(__file__).with_name(script).read_text(encoding="utf-8")
    await phone.page.add_init_script(f"{{ const run = {source} run({argument!r}); }}")


async def translate(phone, style):
    """`style` is "replacing", like Chrome's translator, or "merging", like Firefox's."""
    await _inject(phone, "translator.js", style)


async def make_old(phone):
    """Newer CSS is misspelt on its way in, so that it is dropped as Safari 15.0 would drop it."""

    async def misspell(route):
        css = (_STATIC / "assets" / route.request.url.rsplit("/", 1)[1]).read_text(encoding="utf-8")
        await route.fulfill(content_type="text/css", body=_NEWER_CSS.sub(r"no-\g<0>", css))

    await phone.page.route("**/assets/*.css", misspell)
    await _inject(phone, "ios15.js")


async def assert_handicapped(phone, *, old=False):
    """Shows that a test which has passed did so under the translator, and on the polyfills."""
    assert await phone.page.evaluate("translated") > 20
    polyfilled = await phone.page.locator("link[href*=polyfills]").count()
    assert bool(polyfilled) == old
