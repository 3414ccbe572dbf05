"""What one seat or socket may send. Past a limit it is refused, and nobody else is."""

import pytest

from longtable.live.limits import Limits
from longtable.table.limits import LONGEST_ID, LONGEST_SECRET
from longtable.web import limits
from longtable.web.limits import LONGEST_ENDPOINT
from tests.support.edge import edge, refusal
from tests.support.play import party
from tests.support.table_driver import Pottering

TWO_ONLY = (0.0001, 2)


async def test_a_socket_that_never_says_hello_is_closed(tmp_path, monkeypatch):
    async with edge(tmp_path) as site, party(site.api) as group:
        monkeypatch.setattr(limits, "HELLO_SECONDS", 0.05)
        async with site.socket(group.code) as silent:
            assert (await silent.receive())["code"] == "bad_frame"
            await silent.socket.wait_closed()
        assert silent.socket.close_code == 1013
        await group.act(0)


@pytest.mark.parametrize(
    ("limit", "allowed", "another_kind"),
    [
        ("moves", ["walk", "walk"], "table.lock"),
        ("controls", ["table.lock", "table.unlock"], "walk"),
    ],
)
async def test_a_seats_moves_and_controls_have_separate_rate_limits(
    tmp_path, limit, allowed, another_kind
):
    # The deal takes one of the host's controls.
    limits = Limits(**{limit: (0.0001, 2 + (limit == "controls"))})
    async with (
        edge(tmp_path, games=[Pottering()], table_limits=limits) as site,
        party(site.api, "pottering") as group,
        party(site.api, "pottering") as others,
        site.socket(group.code) as second_device,
    ):
        for type in allowed:
            seq = await group.act(0, {"type": type})
        await second_device.ask({"t": "hello", "token": group.seats[0].token})
        error = await second_device.ask({"t": "act", "id": "a", "action": {"type": allowed[0]}})
        assert (error["code"], error["id"]) == ("rate_limited", "a")
        assert await group.act(0, {"type": another_kind}) == seq + 1
        await others.act(0, {"type": allowed[0]})


@pytest.mark.parametrize(
    ("limit", "outcomes"),
    [
        ("chat", ["said", "said", "error", "said"]),
        ("crowd_chat", ["said", "said", "error", "error"]),
    ],
)
async def test_spectator_chat_is_limited_for_each_and_for_all_together(tmp_path, limit, outcomes):
    async with (
        edge(tmp_path, table_limits=Limits(**{limit: TWO_ONLY})) as site,
        party(site.api) as group,
        site.socket(group.code) as first,
        site.socket(group.code) as second,
    ):
        for watcher in (first, second):
            await watcher.ask({"t": "hello"})
        heard = [
            await watcher.ask({"t": "say", "id": str(n), "channel": "spectators", "text": "Oh"})
            for n, watcher in enumerate((first, first, first, second))
        ]
        assert [frame["t"] for frame in heard] == outcomes
        assert heard[2]["code"] == "rate_limited"
        await group.players[0].chat("The players still can")


async def test_a_command_id_over_the_limit_is_refused(tmp_path):
    async with edge(tmp_path) as site, party(site.api) as group, site.socket(group.code) as socket:
        await socket.ask({"t": "hello", "token": group.seats[0].token})
        chat = {"t": "act", "action": {"type": "table.chat", "text": "x" * 500}}
        assert (await socket.ask(chat | {"id": "é" * (LONGEST_ID + 1)}))["code"] == "bad_frame"
        assert (await socket.ask(chat | {"id": "é" * LONGEST_ID}))["acks"]


@pytest.mark.parametrize(
    ("method", "path", "body", "field", "longest"),
    [
        ("POST", "", {"game": "wager"}, "seed", LONGEST_SECRET),
        ("POST", "/{}/seats", {"name": "Moth"}, "nonce", LONGEST_SECRET),
        ("POST", "/{}/seats", {"name": "Moth"}, "key", LONGEST_SECRET),
        ("DELETE", "/{}/push", {}, "endpoint", LONGEST_ENDPOINT),
    ],
)
async def test_a_request_field_over_its_limit_is_refused(
    tmp_path, method, path, body, field, longest
):
    async with edge(tmp_path) as site:
        seat = await site.api.sit(await site.api.create_table("wager"), "Otter")
        site.http.headers["authorization"] = f"Bearer {seat.token}"
        url = "/api/tables" + path.format(seat.code)
        over, within = [
            await site.http.request(method, url, json=body | {field: "😀" * length})
            for length in (longest + 1, longest)
        ]
    assert refusal(over) == (400, "bad_request")
    assert field in over.text
    assert within.status_code == 200
