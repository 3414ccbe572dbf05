import asyncio
import gc
import os
import ssl

import pytest
from hypothesis import settings

from longtable.live.workers.pool import WorkerPool
from longtable.live.workers.process import WorkerProcess
from longtable.store import opening
from longtable_client import Server
from tests.browser.chromium import chromium
from tests.support.nodes import WAGER
from tests.support.processes import LongtableServer, RedisServer
from tests.support.short_reviews import shorten_reviews
from tests.support.thread_worker import use_threads

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

LongtableServer.forks = True
use_threads()
shorten_reviews()

# Each HTTP client takes 20 ms to parse a file of certificates, but reads a folder only on demand.
if certificates := ssl.get_default_verify_paths().capath:
    os.environ.pop("SSL_CERT_FILE", None)
    os.environ["SSL_CERT_DIR"] = certificates


def pytest_collection_finish():
    """Otherwise every full garbage collection walks all the test modules and their imports."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
async def _cancel_leftover_tasks():
    """Tests share an event loop, so a task that one leaves behind would run during the next."""
    before = asyncio.all_tasks()
    yield
    if left := asyncio.all_tasks() - before - {asyncio.current_task()}:
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture
def real_workers(monkeypatch):
    """Bots think in processes, as they do outside the tests."""
    monkeypatch.setenv("TEST_REAL_WORKERS", "1")
    monkeypatch.setattr(WorkerPool, "worker_type", WorkerProcess)


@pytest.fixture(scope="session")
async def shared_browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def browser(shared_browser):
    """This worker's Chromium. The contexts that a test opens are closed after it."""
    yield shared_browser
    for context in shared_browser.contexts:
        await context.close()


@pytest.fixture(scope="session")
def worker_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(request):
    """An empty Redis: the test's own if it uses `redis_server`, or else this worker's."""
    if "redis_server" in request.fixturenames:
        return request.getfixturevalue("redis_server").url
    server = request.getfixturevalue("worker_redis")
    with server.client() as client:
        client.flushall()
    return server.url


@pytest.fixture
def redis_server(tmp_path):
    """A Redis for one test to kill or reconfigure."""
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def store_kind(request):
    return request.param


@pytest.fixture
def store_url(store_kind, request):
    return request.getfixturevalue("redis_url") if store_kind == "redis" else None


@pytest.fixture
def wait_replicas():
    return 0


@pytest.fixture
async def open_store(store_url, wait_replicas, tmp_path):
    """Opens the same store again each time that it is called."""
    opened = []

    async def open_one(url=store_url, wait_replicas=wait_replicas, guest=False):
        data = tmp_path / "data"
        opened.append(await opening.open_store(data, url, wait_replicas=wait_replicas, guest=guest))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


@pytest.fixture
async def store(open_store):
    return await open_store()


@pytest.fixture
def own_node(store_url, tmp_path):
    """A server for one test to kill, on the store that `open_store` opens."""
    redis = ["--redis", store_url] if store_url else []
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
