"""The main flows in Firefox and WebKit."""

import asyncio

import pytest
from selenium.webdriver import Keys

from tests.browser.compatibility import engines
from tests.browser.playing import NEXT_STEP

GAMES = ("Genesia", "The World Eater", "The Newborn World")

_PREPARE = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    const send = fetch;
    window.fetch = (url, details) => {
        if (url !== "/api/tables" || !details.body) return send(url, details);
        const asked = JSON.parse(details.body);
        const table = { ...asked, seed: "guided", options: { ...asked.options, bot_seconds: 0 } };
        return send(url, { ...details, body: JSON.stringify(table) });
    };
"""
_PLAY = f"""
    const next = {NEXT_STEP};
    return (async () => {{
        const scenes = [];
        for (let button; (button = next()) !== "over" && !errors.length; ) {{
            if (button) scenes.push(document.querySelector(".stage").dataset.scene);
            button?.click?.();
            await new Promise((done) => setTimeout(done, 30));
        }}
        const {{ scrollWidth, clientWidth }} = document.querySelector("main");
        return {{ scenes, errors, overflow: scrollWidth - clientWidth }};
    }})();
"""


def join_chat_and_reload(window, code):
    window.open(f"/t/{code}")
    window.type(".seat-form input", "Heron", Keys.ENTER)
    window.shows(".seat-list", "Heron")
    window.tap("Chat")
    window.shows("[role=log]", "Welcome")
    window.type("textarea", "Good evening", Keys.ENTER)
    window.until(lambda: window.find("textarea").get_property("value") == "")
    window.type("textarea", "Half a li")
    window.driver.refresh()
    window.tap("Chat")
    window.shows("[role=log]", "Good evening")
    window.type("textarea", Keys.END + "ne", Keys.ENTER)
    window.shows("[role=log]", "Half a line")


def play_guided_game(window, title):
    window.open("/")
    window.driver.execute_script(_PREPARE)
    window.tap(f"Learn to play {title}")
    window.tap("Begin")
    played = window.driver.execute_script(_PLAY)
    assert (played["errors"], played["overflow"]) == ([], 0)
    assert len(set(played["scenes"])) >= 3
    return window.driver.current_url.rsplit("/", 1)[1]


@pytest.fixture(params=["firefox", "webkit"])
def window(request, site, tmp_path):
    with engines.firefox() if request.param == "firefox" else engines.webkit(tmp_path) as driver:
        yield engines.Window(driver, site)


async def test_a_guest_joins_chats_reloads_and_finishes_each_game(window, api):
    """It is one test so that the browser is started once, by one worker."""
    host = await api.sit(await api.create_table("newborn-world"), "Otter")
    async with api.connect(host.code, host.token) as table:
        await table.chat("Welcome")
        await asyncio.to_thread(join_chat_and_reload, window, host.code)
        assert [seat["name"] for seat in table.view["table"]["seats"]] == ["Otter", "Heron"]

    for title in GAMES:
        code = await asyncio.to_thread(play_guided_game, window, title)
        table = (await api.view(code))[1]["table"]
        assert table["status"] == "finished" and "abandoned" not in table["result"]
