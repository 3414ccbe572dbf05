import json

import pytest
from websockets.exceptions import ConnectionClosed

from longtable.table.limits import LARGEST_MESSAGE
from longtable.web.limits import LARGEST_FRAME_READ
from longtable_client import Refused, random_action
from tests.support.play import party, raw_socket


def hello(seat=None, **more):
    return {"t": "hello", **({"token": seat.token} if seat else {}), **more}


async def test_frames_are_compact_with_t_first_and_one_patch_for_each_record(api):
    async with party(api) as group:
        await group.finish()
    for frames in group.frames:
        parsed = [json.loads(frame) for frame in frames]
        assert [json.dumps(f, separators=(",", ":"), ensure_ascii=False) for f in parsed] == frames
        assert all(frame.startswith('{"t":"') for frame in frames)
        assert [frame["t"] for frame in parsed] == ["state"] + ["patch"] * 33
        assert [frame["seq"] for frame in parsed] == list(range(4, 38))


async def test_an_ack_goes_only_to_the_socket_that_sent_the_command(api):
    async with party(api) as group:
        twin_frames = []
        async with api.connect(
            group.code, group.seats[0].token, on_frame=twin_frames.append
        ) as twin:
            await twin.until_seq(await group.act(0, id="mine"))
            assert twin.view == group.players[0].view
    assert json.loads(group.frames[0][-1])["acks"] == ["mine"]
    assert "mine" not in twin_frames[-1] + group.frames[1][-1]


async def test_a_repeated_id_on_another_socket_is_only_acknowledged(api, shared_node):
    async with party(api) as group, raw_socket(shared_node, group.code) as raw:
        action = random_action(group.players[0].offers)
        seq = await group.act(0, action, id="once")
        await raw.ask(hello(group.seats[0]))
        reply = await raw.ask({"t": "act", "id": "once", "action": action})
        assert reply == {"t": "patch", "seq": seq, "ops": [], "acks": ["once"]}
        assert await raw.ask({"t": "ping"}) == {"t": "pong", "seq": seq}


async def test_a_burst_of_commands_is_answered_in_order(api, shared_node):
    async with party(api, start=False) as group, raw_socket(shared_node, group.code) as raw:
        await raw.ask(hello(group.seats[0]))
        move = {"type": "table.move_seat", "player": group.table["seats"][1]["player"], "to": 2}
        for n in range(200):
            await raw.send({"t": "act", "id": str(n), "action": {"type": "no"} if n % 2 else move})
        replies = [await raw.receive() for _ in range(200)]
    assert [r.get("id") or r["acks"][0] for r in replies] == [str(n) for n in range(200)]
    assert [r["t"] for r in replies] == ["patch", "error"] * 100


async def test_a_hello_with_since_gets_only_later_news(api, shared_node):
    async with party(api) as group:
        await group.play_until(lambda _: group.players[0].seq == 13)
        live = [item for item in group.players[0].news if item["seq"] > 8]
        async with raw_socket(shared_node, group.code) as raw:
            assert (await raw.ask(hello(group.seats[0], since=8)))["news"] == live
    assert [item["type"] for item in live] == ["called", "won", "called"]


async def test_a_spectator_follows_the_game_and_cannot_move(api):
    async with party(api) as group, api.connect(group.code.lower()) as spectator:
        with pytest.raises(Refused, match="watching"):
            await spectator.act(random_action(group.players[0].offers))
        await group.finish()
        await spectator.until_seq(group.players[0].seq)
        assert spectator.view == group.players[0].view | {"you": None}


async def test_a_move_out_of_turn_is_refused_and_changes_nothing(api):
    async with party(api) as group:
        await group.play_until(lambda view: view["table"]["waiting"] == [0])
        before = await api.view(group.code)
        with pytest.raises(Refused, match="It is not your turn"):
            await group.players[1].act({"type": "call", "number": 1})
        assert await api.view(group.code) == before


BAD_FRAMES = {
    "empty": ("", None),
    "not json": ("{nope", None),
    "not an object": ("[1]", None),
    "binary": (b"\xff\x00", None),
    "too deep": ("[" * 20_000, None),
    "no t": ("{}", None),
    "unknown t": ('{"t":"dance"}', None),
    "t is an object": ('{"t":{}}', None),
    "second hello": ('{"t":"hello"}', None),
    "no id": ('{"t":"act","action":{"type":"bid"}}', None),
    "numeric id": ('{"t":"act","id":1,"action":{"type":"bid"}}', None),
    "surrogate id": ('{"t":"act","id":"\\ud800","action":{"type":"bid"}}', None),
    "no action": ('{"t":"act","id":"x"}', "x"),
    "no type": ('{"t":"act","id":"x","action":{"type":[]}}', "x"),
    "odd prompt": ('{"t":"act","id":"x","action":{"type":"bid","prompt":{}}}', "x"),
    "not a number": ('{"t":"act","id":"x","action":{"type":"bid","card":NaN}}', "x"),
    "lone surrogate": ('{"t":"act","id":"x","action":{"type":"bid","card":"\\ud800"}}', "x"),
}


@pytest.mark.parametrize(("frame", "id"), BAD_FRAMES.values(), ids=BAD_FRAMES)
async def test_a_malformed_frame_gets_an_error_and_the_socket_goes_on(api, shared_node, frame, id):
    seat = await api.sit(await api.create_table("wager"), "Otter")
    async with raw_socket(shared_node, seat.code) as raw:
        await raw.ask(hello(seat))
        error = await raw.ask(frame)
        assert (error["t"], error["code"], error.get("id")) == ("error", "bad_frame", id)
        assert await raw.ask({"t": "ping"}) == {"t": "pong", "seq": 2}


async def test_an_oversized_frame_is_refused_and_a_huge_one_closes_the_socket(api, shared_node):
    async with party(api) as group, raw_socket(shared_node, group.code) as raw:
        await raw.ask(hello(group.seats[0]))
        action = {"type": "bid", "card": "x" * LARGEST_MESSAGE}
        error = await raw.ask({"t": "act", "id": "big", "action": action})
        assert (error["code"], error["id"]) == ("too_large", "big")
        with pytest.raises(ConnectionClosed) as closed:
            await raw.ask("x" * (LARGEST_FRAME_READ + 1))
        # Closing on unread bytes can reset the connection before the close frame is read.
        assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
        assert await group.act(0) == 6


@pytest.mark.parametrize(
    ("code", "first", "error"),
    [
        ("AAAAAA", {"t": "hello"}, "unknown_table"),
        (None, {"t": "hello", "token": "wrong"}, "bad_token"),
        (None, {"t": "hello", "token": ""}, "bad_token"),
        (None, {"t": "hello", "since": "x"}, "bad_frame"),
        (None, {"t": "ping"}, "bad_frame"),
    ],
)
async def test_a_bad_hello_gets_an_error_and_closes_the_socket(
    api, shared_node, code, first, error
):
    async with raw_socket(shared_node, code or await api.create_table("wager")) as raw:
        reply = await raw.ask(first)
        assert (reply["t"], reply["code"], reply["final"]) == ("error", error, True)
        await raw.socket.wait_closed()
        assert raw.socket.close_code == 1008


async def test_a_removed_player_is_told_and_the_others_move_up(api):
    async with party(api, start=False) as group:
        host, removed, last = group.players
        action = {"type": "table.remove_seat", "player": group.table["seats"][1]["player"]}
        await last.until_seq(await host.act(action))
        assert last.view["you"]["seat"] == 1
        with pytest.raises(Refused, match="no longer have a seat"):
            await removed.until_seq(host.seq)
        with pytest.raises(Refused, match="bad_token"):
            await api.view(group.code, group.seats[1].token)


async def test_a_seat_may_ask_for_details_and_a_spectator_may_not(api, shared_node):
    async with (
        party(api) as group,
        raw_socket(shared_node, group.code) as seat,
        raw_socket(shared_node, group.code) as spectator,
    ):
        state = await seat.ask(hello(group.seats[0], brief=True))
        assert await seat.ask({"t": "details"}) == {"t": "details", "seq": state["seq"], "game": {}}
        await spectator.ask(hello(brief=True))
        assert (await spectator.ask({"t": "details"}))["code"] == "spectator"
