import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.live.registry import TableRegistry
from tests.support.clock import MovableClock
from tests.support.wager import Wager


@pytest.fixture
def clock(monkeypatch):
    return MovableClock(monkeypatch)


@pytest.fixture
async def open_registry(store):
    """Opens a registry on the test's store. Opening another stops the first, as a restart does."""
    registries = []

    def open_one(game=None, **settings):
        for registry in registries:
            registry.stop()
        registries.append(TableRegistry(store, Catalogue([game or Wager()]), **settings))
        return registries[-1]

    yield open_one
    for registry in registries:
        await registry.close()
