"""The compose file's commands, settings and proxy configuration, run as plain processes."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from ipaddress import ip_network

import httpx
import pytest

from longtable_client import Server
from tests.conftest import WAGER
from tests.support.caddy import Caddy
from tests.support.play import party
from tests.support.processes import LONGTABLE, ROOT, LongtableServer, RedisServer, deploy_tool
from tests.support.waiting import eventually

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def instruction(name):
    return json.loads(re.search(rf"^{name} [^[]*(\[.*\])$", DOCKERFILE, re.MULTILINE)[1])


def with_environment(values, command):
    return ["env", *(f"{name}={value}" for name, value in values.items()), *command]


@pytest.fixture(scope="module")
def compose(tmp_path_factory):
    """As Compose itself reads and validates it, away from any .env file in the checkout."""
    folder = tmp_path_factory.mktemp("compose")
    alone = deploy_tool("docker-compose")
    program = [alone] if alone else ["docker", "compose"]
    where = ["--file", ROOT / "docker-compose.yml", "--project-directory", folder]
    read = subprocess.run([*program, *where, "config", "--format", "json"], capture_output=True)
    assert (read.returncode, read.stderr) == (0, b"")
    return json.loads(read.stdout.replace(bytes(folder), bytes(ROOT)))


class Store(RedisServer):
    def __init__(self, folder, service):
        program, *arguments = service["command"]
        assert program == "redis-server"
        super().__init__(folder)
        self.arguments = arguments

    def command(self):
        return [RedisServer.command(self)[0], *self.arguments, *self.where()]

    def where(self):
        return ["--bind", "127.0.0.1", "--port", str(self.port)]


class Node(LongtableServer):
    def __init__(self, folder, service, store):
        super().__init__(folder)
        self.service = service
        redis = service["environment"]["LONGTABLE_REDIS"]
        self.settings = service["environment"] | {
            "LONGTABLE_REDIS": redis.replace("redis:6379", f"127.0.0.1:{store.port}"),
            "LONGTABLE_TRUSTED_PROXY": "127.0.0.1",
            "LONGTABLE_HOST": "127.0.0.1",
            "LONGTABLE_PORT": self.port,
            "LONGTABLE_GAME": WAGER,
        }

    def command(self):
        assert instruction("ENTRYPOINT") == ["longtable"]
        return with_environment(self.settings, [*LONGTABLE, *self.service["command"]])

    def passes_health_check(self):
        _, *arguments = instruction("HEALTHCHECK")
        command = with_environment(self.settings, [sys.executable, *arguments])
        return subprocess.run(command, capture_output=True).returncode == 0

    def sockets(self):
        metrics = httpx.get(f"{self.url}/metrics", verify=False, timeout=60).text
        return float(re.search(r"^longtable_sockets (.*)", metrics, re.MULTILINE)[1])


class Proxy(Caddy):
    def __init__(self, folder, service, nodes):
        super().__init__(folder, [nodes[name] for name in service["environment"]["NODES"].split()])
        mounted = {volume["target"]: volume["source"] for volume in service["volumes"]}
        program, *self.arguments = (mounted.get(word, word) for word in service["command"])
        assert program == "caddy"


def test_the_proxy_publishes_the_udp_port_that_it_advertises_for_http3(compose):
    ports = compose["services"]["proxy"]["ports"]
    published = {(int(port["published"]), port["target"], port["protocol"]) for port in ports}
    assert published == {(80, 80, "tcp"), (443, 443, "tcp"), (443, 443, "udp")}


def test_only_the_proxy_is_open_to_the_world_and_only_it_is_believed(compose):
    services = compose["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert not services["proxy"]["networks"].keys() & services["redis"]["networks"].keys()
    (front,) = compose["networks"]["front"]["ipam"]["config"]
    trusted = services["node1"]["environment"]["LONGTABLE_TRUSTED_PROXY"]
    assert ip_network(trusted) == ip_network(front["subnet"])


async def test_a_game_goes_on_through_the_proxy_while_a_node_is_stopped(compose, tmp_path):
    services = compose["services"]
    with ExitStack() as running:
        store = running.enter_context(Store(tmp_path / "redis", services["redis"]))
        nodes = {
            f"{name}:8000": running.enter_context(Node(tmp_path / name, services[name], store))
            for name in ("node1", "node2")
        }
        proxy = running.enter_context(Proxy(tmp_path / "proxy", services["proxy"], nodes))
        async with Server(proxy.url) as api, party(api, size=4) as group:
            busier, other = sorted(nodes.values(), key=Node.sockets, reverse=True)
            assert (busier.sockets(), other.sockets()) == (4, 0)
            assert busier.passes_health_check()
            stored = [await group.act(group.table["waiting"][0]) for _ in range(5)]

            busier.process.send_signal(signal.SIGTERM)
            await eventually(lambda: "Draining" in busier.output)
            assert not busier.passes_health_check()
            # Moves and requests keep coming all through the drain, and none may fail.
            async with httpx.AsyncClient(base_url=proxy.url, verify=False, timeout=60) as http:
                while busier.process.poll() is None:
                    assert (await http.get(f"/api/tables/{group.code}/view")).status_code == 200
                    if len(stored) < 30:
                        stored.append(await group.act(group.table["waiting"][0]))
                    await asyncio.sleep(0.1)
                for path in ("/metrics", "/metrics%0A", "/%6detrics"):
                    assert (await http.get(path)).status_code == 404
            assert busier.process.returncode == 0

            while group.table["status"] != "finished":
                stored.append(await group.act(group.table["waiting"][0]))
            assert other.sockets() == 4
            records = map(json.loads, (await api.export(group.code)).splitlines())
            moves = [
                r["seq"] for r in records if r.get("action", {}).get("type") in ("bid", "call")
            ]
            assert len(moves) == len(stored) == 40

    for node in nodes.values():
        lines = [json.loads(line) for line in node.output.splitlines()]
        # So no warning of a Redis that can lose games, nor of a proxy that is not trusted.
        assert {line["level"] for line in lines} == {"info"}
