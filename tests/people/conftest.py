import pytest

from tests.support.edge import edge


@pytest.fixture
async def site(store, tmp_path):
    async with edge(tmp_path, store=store) as running:
        yield running
