import pytest
from hypothesis import settings

from longtable.store.redis import RedisStore
from longtable.store.sqlite import SqliteStore
from longtable_client import Server
from tests.support.processes import ROOT, LongtableServer, RedisServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

WAGER = ROOT / "tests" / "support" / "small_games.py"


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def store_kind(request):
    return request.param


@pytest.fixture
async def open_store(store_kind, tmp_path, request):
    """Opens the same store again each time that it is called."""
    url = request.getfixturevalue("redis_server").url if store_kind == "redis" else None
    opened = []

    async def open_one():
        opened.append(await RedisStore.connect(url) if url else SqliteStore(tmp_path / "data"))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


@pytest.fixture
async def store(open_store):
    return await open_store()


@pytest.fixture
def own_node(store_kind, tmp_path, request):
    """A server for one test to kill, on the store that `open_store` opens."""
    redis = (
        ["--redis", request.getfixturevalue("redis_server").url] if store_kind == "redis" else []
    )
    with LongtableServer(tmp_path, "--game", WAGER, *redis) as node:
        yield node


@pytest.fixture(scope="session")
def shared_node(tmp_path_factory):
    with LongtableServer(tmp_path_factory.mktemp("node"), "--game", WAGER) as node:
        yield node
        assert "Traceback" not in node.output


@pytest.fixture
async def api(shared_node):
    async with Server(shared_node.url) as server:
        yield server
