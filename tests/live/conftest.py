import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.live.registry import TableRegistry
from tests.support.wager import Wager


@pytest.fixture
async def open_registry(store):
    """A server's insides, on the test's store. A second one is the same server, restarted."""
    registries = []

    def open_one(game=None, **settings):
        for registry in registries:
            registry.stop()
        registries.append(TableRegistry(store, Catalogue([game or Wager()]), **settings))
        return registries[-1]

    yield open_one
    for registry in registries:
        await registry.close()
