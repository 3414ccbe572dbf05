from pathlib import Path

import pytest

from longtable_client import Server
from tests.browser.phone import Phone
from tests.support.processes import LongtableServer

PICNIC = Path(__file__).with_name("picnic.py")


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
