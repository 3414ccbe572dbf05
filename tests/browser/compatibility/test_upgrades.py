"""The server changes its build under an open tab."""

import re
import shutil

from playwright.async_api import expect

from tests.browser.newborn_world import moves
from tests.browser.table import chat_sheet
from tests.support.processes import LONGTABLE, ROOT

NEXT_BUILD = "script[src$='.next.js']"
_HASHED = re.compile(r"(-[\w-]{8})\.(js|css)\b")


def renamed(text):
    return _HASHED.sub(r"\1.next.\2", text)


def install_next_build(server, folder):
    """A copy of the server in which every script and style sheet has another name."""
    static = shutil.copytree(ROOT / "server/longtable", folder / "server/longtable") / "web/static"
    (folder / "seeds").symlink_to(ROOT / "seeds")
    for file in [static / "index.html", *static.glob("assets/*.js"), *static.glob("assets/*.css")]:
        file.write_text(renamed(file.read_text("utf-8")), "utf-8")
        file.rename(file.with_name(renamed(file.name)))
    server.program = ["env", f"PYTHONPATH={folder / 'server'}", *LONGTABLE]


async def test_an_open_tab_takes_up_the_new_build_and_loses_nothing(own_site, new_phone, tmp_path):
    otter, visitor = await new_phone("Otter", own_site), await new_phone("Moth", own_site)
    for phone in (otter, visitor):
        phone.tolerate("WebSocket connection", "Failed to load resource")
    code = await otter.host(moves.TITLE)
    await otter.tap("Add a bot", "Add a bot")
    await moves.begin([otter])
    chosen = await moves.choose_words(otter)
    await visitor.page.goto("/")
    await visitor.page.get_by_label("table code").fill(code[:3])

    own_site.kill()
    await expect(otter.banner).to_be_visible()
    await chat_sheet.open_talk(otter, "Table")
    await chat_sheet.write(otter, "Sent in the gap")
    await chat_sheet.field(otter).fill("Half a li")
    install_next_build(own_site, tmp_path)
    own_site.start()
    await visitor.hide(False)

    await expect(otter.page.locator(NEXT_BUILD)).to_be_attached()
    for word in chosen:
        await expect(otter.button(word)).to_have_attribute("aria-pressed", "true")
    await chat_sheet.open_talk(otter, "Table")
    await chat_sheet.has_heard(otter, "Sent in the gap")
    await expect(chat_sheet.field(otter)).to_have_value("Half a li")

    # No draft keeps a half-typed code, so that page waits until the field is done with.
    await expect(visitor.page.get_by_label("table code")).to_have_value(code[:3])
    await visitor.page.get_by_label("table code").clear()
    await expect(visitor.page.locator(NEXT_BUILD)).to_be_attached()


async def test_nodes_with_different_builds_cause_no_loop_and_no_blank_page(new_phone):
    otter, loads = await new_phone(), []
    otter.tolerate("Failed to load resource")
    await otter.host(moves.TITLE)
    await otter.tap("Add a bot", "Add a bot")
    otter.page.on("load", loads.append)

    async def miss_until_next_load(pattern):
        before = len(loads)
        await otter.page.route(
            pattern,
            lambda route: route.fulfill(status=404) if len(loads) == before else route.fallback(),
        )

    async def answer_from_other_node(route):
        html = (ROOT / "server/longtable/web/static/index.html").read_text("utf-8")
        await route.fulfill(content_type="text/html", body=renamed(html))

    # Asked for its build, the server always names another. The reload then finds half of this one.
    await otter.page.route(re.compile(r":\d+/$"), answer_from_other_node)
    await miss_until_next_load("**/assets/index-*.js")
    await otter.hide(False)
    await expect(otter.page.get_by_text("Part of this page did not arrive")).to_be_visible()
    await otter.reaches("lobby")
    await otter.page.wait_for_load_state()  # The lobby can show before its load is counted.
    await miss_until_next_load("**/assets/screen-*.js")
    await otter.tap("Start the game")
    await otter.tap("Begin the tale")
    await otter.page.wait_for_timeout(4000)
    assert len(loads) == 3
