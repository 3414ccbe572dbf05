import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from longtable.web.pages import STATIC
from longtable_client import Server
from tests.browser.phone import HOST, Phone
from tests.support.processes import LongtableServer

MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
PICNIC = Path(__file__).with_name("picnic.py")


def find_chromium():
    """None leaves Playwright to use its own."""
    names = ("chromium", "chromium-browser", "google-chrome", MAC_CHROME)
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@pytest.fixture
async def browser():
    assert (STATIC / "index.html").is_file(), "Build the web client first."
    async with async_playwright() as playwright:
        # Under any name but localhost a page is not a secure context, as on a real phone.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        flags = [rules, "--no-proxy-server", "--disable-gpu"]
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        await browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A server with the bundled games, and one that has no screens."""
    with LongtableServer(tmp_path_factory.mktemp("site"), "--game", PICNIC) as server:
        yield server


@pytest.fixture
def own_site(tmp_path):
    """A server for one test to kill."""
    with LongtableServer(tmp_path / "site") as server:
        yield server


@pytest.fixture
async def api(site):
    async with Server(site.url) as server:
        yield server


@pytest.fixture
async def new_phone(browser, site):
    """Makes phones that share nothing. An error in any one's console fails the test."""
    phones = []

    async def make(name="Otter", server=site, **context_options):
        phones.append(await Phone.create(browser, server, name, **context_options))
        return phones[-1]

    yield make
    assert [error for phone in phones for error in phone.errors] == []
