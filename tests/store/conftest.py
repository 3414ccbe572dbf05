import pytest
import redis
import trustme

from tests.support.cluster import RedisCluster
from tests.support.processes import server_program


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    node = authority.issue_cert("127.0.0.1")
    node.private_key_and_cert_chain_pem.write_to_path(folder / "node.pem")
    return folder


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def valkey():
    if not server_program("valkey"):
        pytest.skip("valkey-server is not installed")
    return "valkey"


@pytest.fixture(scope="session")
def valkey_cluster(tmp_path_factory, certificates, valkey):
    """With everything turned on: TLS, a password, and stores that wait for replicas."""
    options = {"program": valkey, "password": "hunter2", "certificates": certificates}
    with RedisCluster(tmp_path_factory.mktemp("cluster"), **options) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis", "redis_cluster", "valkey_cluster"])
def store_kind(request):
    return request.param


@pytest.fixture
def cluster(store_kind, request):
    """A shared cluster, whole and empty whatever the last test did to it."""
    cluster = request.getfixturevalue(store_kind)
    cluster.heal()
    cluster.flush()
    return cluster


@pytest.fixture
def store_url(store_kind, request):
    if store_kind == "sqlite":
        return None
    if store_kind == "redis":
        return request.getfixturevalue("redis_url")
    return request.getfixturevalue("cluster").url


@pytest.fixture
def wait_replicas(store_kind):
    return int(store_kind == "valkey_cluster")


@pytest.fixture
def redis_client(redis_url):
    """For reading and changing keys behind the store's back."""
    with redis.Redis.from_url(redis_url, protocol=2) as client:
        yield client
