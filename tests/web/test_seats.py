"""Seats changing hands, and chat, over real sockets."""

import asyncio
import json

import httpx
import pytest

from longtable_client import Refused, Server
from tests.support.play import party, raw_socket


async def agree(group, claim, *seats):
    for seat in seats:
        await group.players[seat].until(lambda view: view["table"]["requests"])
        await group.players[seat].act({"type": "table.agree", "request": claim.request})


async def test_a_claim_sees_nothing_until_agreed_and_then_the_old_token_sees_nothing(api):
    async with party(api) as group:
        old, hand = group.seats[1], group.players[1].view["you"]["game"]["hand"]
        claim = await api.claim(group.code, 1, key="secret")
        assert await api.claim(group.code, 1, key="secret") == claim
        await agree(group, claim, 0, 2)
        with pytest.raises(Refused, match="bad_token"):
            await api.view(group.code, claim.token)
        await agree(group, claim, 1)
        with pytest.raises(Refused, match="seat_passed"):
            await group.players[1].until(lambda _: False)
        assert (await api.view(group.code, claim.token))[1]["you"]["game"]["hand"] == hand
        for attempt in (api.view(group.code, old.token), api.rematch(group.code, old.token)):
            with pytest.raises(Refused, match="bad_token"):
                await attempt
        assert group.players[0].news[-1]["type"] == "table.seat_passed"


async def test_a_claim_names_its_asker_and_can_be_withdrawn(api):
    async with party(api) as group:
        claim = await api.claim(group.code, 1, by=group.seats[0].token)
        with pytest.raises(Refused, match="not_offered"):
            await agree(group, claim, 0)
        assert group.players[0].view["table"]["requests"][0]["by"] == 0
        await api.withdraw(claim)
        with pytest.raises(Refused, match="declined"):
            await api.granted(claim)
        with pytest.raises(Refused, match="bad_token"):
            await api.take_back(group.code, claim.token)


async def test_the_key_of_a_revoked_seat_cannot_recover_it(api):
    code = await api.create_table("wager")
    host, guest = await api.sit(code, "Otter"), await api.sit(code, "Heron", key="k")
    async with api.connect(code, host.token) as player, api.connect(code, guest.token) as leaver:
        await player.act({"type": "table.start"})
        await leaver.act({"type": "table.leave"})
        with pytest.raises(Refused, match="unseated"):
            await leaver.until(lambda _: False)
        with pytest.raises(Refused, match="table_started"):
            await api.sit(code, "Heron", key="k")


@pytest.mark.parametrize(
    "body", [{}, {"seat": -1}, {"seat": 3}, {"seat": "1"}, {"seat": 1, "name": " "}]
)
async def test_an_invalid_claim_is_refused_without_asking_the_table(api, shared_node, body):
    async with party(api) as group, httpx.AsyncClient(base_url=shared_node.url) as http:
        assert (await http.post(f"/api/tables/{group.code}/claims", json=body)).status_code == 400
        assert (await api.view(group.code))[0] == group.players[0].seq


async def test_the_same_tokens_play_a_rematch_in_another_game(api):
    async with party(api) as group:
        await group.finish()
        with pytest.raises(Refused, match="unknown_game"):
            await api.rematch(group.code, group.seats[0].token, "chess")
        code = await api.rematch(group.code, group.seats[2].token, "genesia")
    async with api.connect(code, group.seats[2].token) as host:
        assert [seat["name"] for seat in host.view["table"]["seats"]] == [
            f"Seat {n}" for n in range(3)
        ]
        await host.act({"type": "table.start"})
        assert host.view["table"]["game"] == "genesia"


async def test_chat_comes_once_after_any_gap_and_outlasts_the_games_news(api, shared_node):
    async with party(api) as group:
        await group.players[0].act({"type": "table.chat", "text": "one"}, id="same")
        since = await group.players[0].act({"type": "table.chat", "text": "one"}, id="same")
        with pytest.raises(Refused, match="from 1 to 500"):
            await group.players[0].chat("x" * 501)
        await group.all_reach(await group.players[1].chat("two"))
        await group.finish()
        export = await api.export(group.code)
        await group.players[1].chat("three")
    for after, lines in ((0, ["one", "two", "three"]), (since, ["two", "three"])):
        async with raw_socket(shared_node, group.code) as raw:
            news = (await raw.ask({"t": "hello", "since": after}))["news"]
        assert [item["text"] for item in news if item["type"] == "table.chat"] == lines
        assert news == sorted(news, key=lambda item: item["seq"])
    assert await api.export(group.code) == export


async def test_a_flood_of_frames_closes_only_its_own_socket(api, shared_node):
    async with party(api) as group, raw_socket(shared_node, group.code) as raw:
        await raw.ask({"t": "hello"})

        async def flood():
            for _ in range(20_000):
                await raw.send({"t": "ping"})
                await asyncio.sleep(0)

        flooding = asyncio.create_task(flood())
        while (frame := await raw.receive())["t"] == "pong":
            pass
        await asyncio.gather(flooding, return_exceptions=True)
        assert frame["code"] == "rate_limited"
        await group.act(0)


async def test_requests_stand_ins_undo_and_chat_survive_a_kill(own_node):
    async with Server(own_node.url) as api, party(api, options={"move_seconds": 600}) as group:
        await group.players[0].chat("hello")
        for seat in range(3):
            await group.act(seat)
        await group.act(1, {"type": "table.stand_in", "player": 3})
        request = await group.act(2, {"type": "table.undo"})
        await group.act(0, {"type": "table.agree", "request": request})
        await asyncio.to_thread(own_node.restart)
        await group.act(1, {"type": "table.agree", "request": request})
        assert {0, 2} <= set(group.table["waiting"]) and group.table["seats"][1]["stand_in"]
        news = [item for frame in group.frames[2] for item in json.loads(frame).get("news", ())]
        assert [item["text"] for item in news].count("hello") == 1


async def test_a_newcomer_may_use_an_id_that_the_last_holder_did(api):
    async with party(api) as group:
        await group.act(1, {"type": "table.chat", "text": "Bye"}, id="1")
        claim = await api.claim(group.code, 1)
        await agree(group, claim, 0, 2, 1)
        async with api.connect(group.code, claim.token) as newcomer:
            for _ in range(2):
                await newcomer.act({"type": "table.chat", "text": "Hello"}, id="1")
            chat = [item["text"] for item in newcomer.news if item["type"] == "table.chat"]
    assert chat == ["Bye", "Hello"]
