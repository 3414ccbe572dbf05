"""Addresses, passwords, users and TLS, and the warnings about settings."""

import asyncio
import re
import ssl
import tempfile
from datetime import datetime
from urllib.parse import quote

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from longtable.store import Due, StoreUnavailable
from longtable.store.redis.client.url import parse
from tests.support.cluster import ClusterNode
from tests.support.processes import ROOT, RedisServer, free_port
from tests.support.stores import Listener, bodies, retried, write


@pytest.fixture
def store_kind():
    return "redis"


@pytest.mark.parametrize(
    ("url", "nodes", "options"),
    [
        ("redis:///1", ["localhost:6379"], {"db": 1}),
        ("redis://db.example", ["db.example:6379"], {}),
        (" valkey://[::1]:7000/3\n", ["[::1]:7000"], {"db": 3}),
        ("valkeys://me:p%2Fa@ss@db:1/", ["db:1"], {"username": "me", "password": "p/a@ss"}),
        ("unix://:pw@/run/r.sock?db=2", ["/run/r.sock"], {"password": "pw", "db": 2}),
        ("redis://db/1?db=2", ["db:6379"], {"db": 1}),
        ("redis://db/0/?db=two", ["db:6379"], {"db": 0}),
        ("redis://db?db=1&db=2", ["db:6379"], {"db": 2}),
        ("redis://[fe80::1%12]", ["[fe80::1%12]:6379"], {}),
        ("unix:/run/r.sock?db=1&db=2", ["/run/r.sock"], {"db": 2}),
        ("unix:r.sock", ["r.sock"], {}),
        ("redis://db?password=a@b&client_name=games", ["db:6379"], {"password": "a@b"}),
        ("rediss+sentinel://:pw@a,[::1]:2/games/4", ["a:26379", "[::1]:2"], {"db": 4}),
    ],
)
def test_addresses_are_read(url, nodes, options):
    address = parse(url)
    assert list(map(str, address.nodes)) == nodes
    assert {name: address.options[name] for name in options} == options
    assert address.tls == url.startswith(("rediss", "valkeys"))
    assert address.service == ("games" if "sentinel" in url else None)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("db.example:6379", "looks like"),
        ("http://:hunter@db.example", "looks like"),
        ("redis://:hunter@db.example:port", "looks like"),
        ("redis://:hunter@db..example", "looks like"),
        ("redis+sentinel://:hunter@db.example", "looks like"),
        ("redis://otter:12/hunter@db.example", "%2F"),
        ("redis://otter:12?hunter@db.example", "%3F"),
        ("redis://otter:12#hunter@db.example", "%23"),
        ("redis:6379", "looks like"),
        ("redis://db.example?pasword=hunter", "an option that redis-py refuses"),
        ("rediss://:hunter@db.example?ssl_cert_reqs=maybe", "an option that redis-py refuses"),
        ("redis://db.example?ssl_ca_certs=ca.pem", "rediss://"),
        ("rediss://:hunter@db.example?ssl_ca_certs=missing.pem", "missing.pem.*No such file"),
        (f"rediss://db.example?ssl_certfile={__file__}", "access.py.*not a certificate"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(url, cause):
    with pytest.raises(StoreUnavailable, match=cause) as caught:
        parse(url)
    assert "hunter" not in str(caught.value)


async def test_an_address_with_two_databases_opens_its_path_and_warns(
    redis_url, open_store, caplog
):
    await write(await open_store(f"{redis_url}/1?db=1"), "A", b"one")
    assert not caplog.text
    assert await bodies(await open_store(f"{redis_url}/1?db=2"), "A") == [b"one"]
    assert "names two databases. Using 1" in caplog.text


@pytest.mark.parametrize("store_kind", ["redis", "redis_cluster"])
async def test_options_for_other_clients_do_no_harm(store_url, open_store):
    options = "protocol=3&decode_responses=True&max_connections=1&health_check_interval=1"
    url = store_url.replace("//", "//:unneeded@")
    store = await open_store(f"{url}?{options}&socket_keepalive=no&client_name=games")
    await write(store, "A", b"\xff")
    assert await bodies(store, "A") == [b"\xff"]


async def test_a_password_is_used_and_never_repeated(redis_server, open_store):
    redis_server.client().config_set("requirepass", "hunter/2")
    where = f"127.0.0.1:{redis_server.port}"
    await (await open_store(f"redis://:{quote('hunter/2', safe='')}@{where}")).ping()
    for wrong in ("", ":hunter3@", "nobody:hunter%2F2@"):
        with pytest.raises(StoreUnavailable, match="password is missing or wrong") as caught:
            await open_store(f"redis://{wrong}{where}")
        assert "hunter" not in str(caught.value)


@pytest.mark.parametrize("store_kind", ["redis", "valkey_cluster"])
async def test_the_user_in_the_manual_can_do_everything(store_kind, store_url, open_store, request):
    (rules,) = re.findall(r"ACL SETUSER .*", (ROOT / "docs/stores.md").read_text(), re.M)
    single = store_kind == "redis"
    found = request.getfixturevalue("worker_redis" if single else "cluster")
    for node in [found] if single else found.nodes:
        node.client().execute_command(*rules.split())
    url = re.sub("//(.*@)?", "//longtable:PASSWORD@", store_url)
    here, there = await open_store(url), await open_store(url)
    listener = await Listener(there, "A").told_to_reread()
    await write(here, "A", b"one")
    assert await listener.log.get() == 1
    await here.chat.post("A", "red", "key", b"x")
    await here.presence.announce("A", b"Otter")
    assert await there.presence.elsewhere("A") == [b"Otter"]
    await here.schedule.add_due(Due("A", 1))
    assert await here.schedule.claim_due(1, 1, 1) == [Due("A", 1)]
    await asyncio.gather(
        here.schedule.pulse(1, 1), here.ping(), here.blobs.save_pack("hash", b"pack")
    )
    assert [code async for code in here.tables.codes()] == ["A"]
    assert await here.warnings() == []
    copy = await here.tables.copy("A")
    assert await here.tables.delete("A")
    assert await here.tables.install(copy)


async def test_a_user_without_the_keys_is_refused_at_once(redis_server, open_store):
    redis_server.client().execute_command("ACL SETUSER otter on >pw ~other:* +@all")
    with pytest.raises(StoreUnavailable, match="NOPERM"):
        await open_store(f"redis://otter:pw@127.0.0.1:{redis_server.port}")


async def test_tls_checks_both_ends(tmp_path, certificates, open_store):
    with RedisServer(tmp_path / "tls", certificates=certificates) as server:
        await write(await open_store(server.url), "A", b"one")
        by_name = server.url.replace("127.0.0.1", "localhost")
        await open_store(f"{by_name}&ssl_check_hostname=false")
        await open_store(f"rediss://localhost:{server.port}?ssl_cert_reqs=none")
        for url in (server.url.partition("?")[0], by_name):
            with pytest.raises(StoreUnavailable, match="certificate is not trusted"):
                await open_store(url)
        with pytest.raises(StoreUnavailable, match="rediss://"):
            await open_store(f"redis://127.0.0.1:{server.port}")
        server.client().config_set("tls-auth-clients", "yes")
        with pytest.raises(StoreUnavailable):
            await open_store(server.url)
        certified = await open_store(f"{server.url}&ssl_certfile={certificates / 'node.pem'}")
        assert await bodies(certified, "A") == [b"one"]


async def test_a_private_ca_is_trusted_under_the_strict_checks_of_python_3_13(
    tmp_path, open_store, monkeypatch
):
    # Like the certificates that the usual openssl commands make, it has no key usage.
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Our CA")
    validity = datetime(2020, 1, 1), datetime(2120, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *validity)
    builder = builder.add_extension(x509.BasicConstraints(True, None), critical=False)
    builder = builder.add_extension(x509.SubjectKeyIdentifier(b"id"), critical=False)
    authority = trustme.CA.from_pem(
        builder.sign(key, SHA256()).public_bytes(Encoding.PEM),
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
    )
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    node = authority.issue_cert("127.0.0.1")
    node.private_key_and_cert_chain_pem.write_to_path(tmp_path / "node.pem")

    def strict_context(create=ssl.create_default_context):
        context = create()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict_context)
    server = RedisServer(tmp_path / "tls", certificates=tmp_path)
    url = server.url
    # The client that waits for the server to start would refuse this CA.
    server.url += "&ssl_cert_reqs=none"
    with server:
        await write(await open_store(url), "A", b"one")
        with pytest.raises(StoreUnavailable, match="not trusted"):
            await open_store(f"{url}&ssl_include_verify_flags=VERIFY_X509_STRICT")


async def test_a_cluster_is_found_through_a_unix_socket(tmp_path, open_store):
    with (
        tempfile.TemporaryDirectory() as short,
        ClusterNode(tmp_path / "node", "--unixsocket", f"{short}/s") as node,
    ):
        with pytest.raises(StoreUnavailable, match="not been given its slots"):
            await open_store(node.url)
        node.run("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        store = await retried(lambda: open_store(f"unix://{short}/s"))
        await write(store, "A", b"one")


async def test_a_unix_socket_and_a_numbered_database(tmp_path, open_store):
    with (
        tempfile.TemporaryDirectory() as short,
        RedisServer(tmp_path / "unix", "--unixsocket", f"{short}/s", password="pw") as server,
    ):
        await write(await open_store(f"unix://{short}/s?db=2&password=pw"), "A", b"one")
        found = [await bodies(await open_store(f"{server.url}/{n}"), "A") for n in (0, 2)]
        assert found == [[], [b"one"]]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "not Redis"),
        (
            b"-ERR unknown command `HELLO`, with args beginning with: `hunter`\r\n",
            "Redis 7 or later",
        ),
        (b"*2\r\n$7\r\nversion\r\n$6\r\n6.2.14\r\n", "Redis 7 or later"),
    ],
)
async def test_a_server_that_is_not_a_recent_redis_is_refused(open_store, answer, cause):
    async def reply(reader, writer):
        while received := await reader.read(9999):
            writer.write(answer if b"HELLO" in received else b"+OK\r\n" * received.count(b"*"))
        writer.close()

    async with await asyncio.start_server(reply, "127.0.0.1", port := free_port()):
        with pytest.raises(StoreUnavailable, match=cause) as caught:
            await open_store(f"redis://:hunter@127.0.0.1:{port}")
    assert "hunter" not in str(caught.value)


async def test_sqlite_has_no_replicas_to_wait_for(open_store):
    with pytest.raises(StoreUnavailable, match="--redis"):
        await open_store(None, wait_replicas=1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "allkeys-lru"),
    ],
)
async def test_each_setting_that_can_lose_games_is_warned_of(store, redis_server, name, value):
    assert await store.warnings() == []
    redis_server.client().config_set(name, value)
    (warning,) = await store.warnings()
    assert f"has {name} " in warning


async def test_warnings_do_without_config_and_say_what_they_cannot_see(store, redis_server):
    client = redis_server.client()
    client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    client.execute_command("ACL SETUSER default -config")
    hidden, persistence, eviction = await store.warnings()
    assert hidden.endswith("check that appendfsync is always.")
    assert "appendonly off" in persistence
    assert "allkeys-lru" in eviction
    client.execute_command("ACL SETUSER default -info")
    (hidden,) = await store.warnings()
    assert "appendonly is yes" in hidden


@pytest.mark.parametrize("store_kind", ["valkey_cluster"])
async def test_every_node_of_a_cluster_is_inspected(cluster, store):
    last = cluster.nodes[-1]
    last.run("CONFIG", "SET", "appendfsync", "no", "cluster-require-full-coverage", "yes")
    try:
        found = await store.warnings()
    finally:
        last.run("CONFIG", "SET", "appendfsync", "always", "cluster-require-full-coverage", "no")
    assert [warning.split()[2:5:2] for warning in found] == [
        [f"127.0.0.1:{last.port}", "appendfsync"],
        [f"127.0.0.1:{last.port}", "cluster-require-full-coverage"],
    ]
