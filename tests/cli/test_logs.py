"""The server's log says what went wrong, and holds nothing that would open a seat or a store."""

import json
import logging
import secrets
import signal
import socket

import httpx
import pytest

from longtable.cli.logs import Formatter, LogFormat
from longtable.tokens import new_token
from longtable_client import Refused, Server, random_action
from tests.conftest import WAGER
from tests.support.edge import refusal
from tests.support.processes import LongtableServer, RedisServer
from tests.support.push import push_service, subscribe
from tests.support.waiting import eventually

TOKEN, SEED = new_token("", None), secrets.token_hex(32)

FAULTY = """
class FaultyBid(Bid):
    def resolve(self, state, moves, flow):
        raise ValueError("no bid can be settled")


class Faulty(Wager):
    id, bid = "faulty", FaultyBid()
"""


@pytest.mark.parametrize("style", LogFormat)
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Bearer {TOKEN}", TOKEN),
        (f"Created(seed='{SEED}')", SEED),
        ("redis://me:p@ss-word@127.0.0.1:1/0", "ss-word"),
        ("unix:///run/redis?password=open-up&db=1", "open-up"),
        ("POST https://push.example.org/send/device-address", "device-address"),
        ("AUTH hunter2 \ud800", "hunter2"),
    ],
    ids=["token", "seed", "url", "query", "endpoint", "password"],
)
def test_a_secret_that_a_library_quotes_is_hidden(style, text, secret):
    error = (ValueError, ValueError(text), None)
    record = logging.makeLogRecord({"msg": "%s", "args": (text,), "exc_info": error, "more": text})
    line = Formatter(style, ["hunter2"]).format(record)
    assert secret not in line
    assert line.count("[hidden]") >= 2
    line.encode()


async def test_faults_are_logged_as_json_without_secrets_and_health_follows_the_store(tmp_path):
    password, seed, key, words = (secrets.token_hex(6) for _ in range(4))
    (tmp_path / "faulty.py").write_text(WAGER.read_text() + FAULTY)
    async with push_service() as service, httpx.AsyncClient(timeout=60, verify=False) as http:
        redis = RedisServer(tmp_path / "redis", password=password)
        flags = ["--redis", redis.url, "--game", tmp_path / "faulty.py"]
        flags += ["--push-host", service.url, "--log-format", "json", "--log-level", "info"]
        with redis, LongtableServer(tmp_path / "node", *flags) as node:
            http.base_url = node.url
            async with Server(node.url) as api:
                code = await api.create_table("faulty", seed=seed)
                seats = [await api.sit(code, "Otter", key=key), await api.sit(code, "Heron")]
                phone = service.new_device()
                phone.answers = ["403 Forbidden"]
                await subscribe(http, seats[1], phone)
                async with api.connect(code, seats[0].token) as otter:
                    await otter.act({"type": "table.start"})
                    await otter.chat(words)
                    await otter.act(random_action(otter.offers))
                    await eventually(lambda: "A push to" in node.output)
                async with api.connect(code, seats[1].token) as heron:
                    with pytest.raises(Refused, match="rules_error"):
                        await heron.act(random_action(heron.offers))
            stranger = {"origin": "https://a.example", "authorization": f"Bearer {seats[0].token}"}
            await http.delete(f"/api/tables/{code}?key={key}", headers=stranger)
            with socket.create_connection(("127.0.0.1", node.port)) as not_http:
                not_http.sendall(f"{words}\r\n\r\n".encode())
                not_http.recv(1)

            redis.kill()
            assert refusal(await http.get("/healthz")) == (503, "store_unavailable")
            assert "longtable_store_up 0" in (await http.get("/metrics")).text
            redis.start()
            await eventually(node.answers)
            node.process.send_signal(signal.SIGTERM)
            assert node.process.wait() == 0

    lines = [json.loads(line) for line in node.output.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    told = "\n".join(line["message"] for line in lines)
    for event in ("Ready", "403", "rules of", "“origin”", "not working", "again", "Stopped"):
        assert event in told
    assert any("no bid can be settled" in line.get("exception", "") for line in lines)
    hidden = [password, seed, key, words, "Otter", *(seat.token for seat in seats)]
    hidden += [phone.endpoint.rpartition("/")[2], *phone.subscription["keys"].values()]
    assert [secret for secret in hidden if secret in node.output] == []
