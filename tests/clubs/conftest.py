import pytest

from longtable.push.services import Service
from longtable.push.webhooks import sender
from longtable.web.settings import Settings
from tests.clubs.decree import Decree
from tests.clubs.members import Club
from tests.support.clock import MovableClock
from tests.support.edge import edge
from tests.support.webhooks import webhook_receiver


@pytest.fixture
def clock(monkeypatch):
    return MovableClock(monkeypatch)


@pytest.fixture
async def receiver():
    async with webhook_receiver() as running:
        yield running


@pytest.fixture
def games():
    return [Decree()]


@pytest.fixture
async def site(store, tmp_path, receiver, games, monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.02)
    settings = Settings(webhook_hosts=(Service.named(receiver.url),))
    async with edge(tmp_path, settings, games, store=store) as running:
        yield running


@pytest.fixture
async def club(site):
    return await Club.of(site, "Otter", "Heron", "Moth")
