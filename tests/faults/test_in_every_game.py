"""Kinds of fault that could hide in any one game's rules, views or wording."""

import asyncio
import json
from random import Random

import httpx
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable_client import Refused, Server, random_action
from tests.support.flaky_proxy import FlakyProxy
from tests.support.nodes import logged
from tests.support.play import party, raw_socket

each_game = pytest.mark.parametrize("game", Catalogue.discover().offered)

AWKWARD_NAMES = ['<b>{0}</b> %s \\ " ~/', "ثعلب الماء", "🦦" * 24]


async def course_of(api, game, names):
    """Whose turn it is and what they hold, move by move, under one seed and one list of choices."""
    code, random = await api.create_table(game, seed="names"), Random(1)
    tokens = [(await api.sit(code, name)).token for name in names]
    async with (
        api.connect(code, tokens[0]) as first,
        api.connect(code, tokens[1]) as second,
        api.connect(code, tokens[2]) as third,
    ):
        players, course = (first, second, third), []
        seq = await first.act({"type": "table.start"})
        while len(course) < 60:
            views = [await player.until_seq(seq) for player in players]
            waiting = list(views[0]["table"]["waiting"])
            course.append((waiting, [list(view["you"]["game"]["hand"]) for view in views]))
            mover = players[waiting[0]]
            moves = [offer for offer in mover.offers if offer["type"] != "stop"]
            seq = await mover.act(random_action(moves, random))
    assert [seat["name"] for seat in first.view["table"]["seats"]] == names
    return course


@each_game
async def test_names_change_nothing_in_a_game(api, game):
    plain = await course_of(api, game, ["Otter", "Heron", "Moth"])
    assert await course_of(api, game, ["Otter"] * 3) == plain
    assert await course_of(api, game, AWKWARD_NAMES) == plain


@each_game
async def test_a_refused_request_changes_nothing(both, pair, shared_store, game):
    async with party(both, game) as group, httpx.AsyncClient(verify=False, timeout=60) as http:
        code, seat = group.code, group.table["waiting"][-1]
        mover, guest = group.players[seat], group.seats[1].token
        before = await shared_store.tables.copy(code)
        move = random_action(mover.offers)
        for node in pair:
            for method, path, token, body in [
                ("GET", "/view", "wrong", None),
                ("GET", "/view?seat=0", guest, None),
                ("GET", "/log", guest, None),
                ("POST", "/forks", guest, {"at": 5}),
                ("POST", "/seats", None, {"name": "Seat 1"}),
                ("POST", "/claims", None, {"seat": 9}),
                ("POST", "/rematch", guest, {}),
                ("DELETE", "", guest, None),
                ("DELETE", "", "wrong", None),
            ]:
                headers = {"authorization": f"Bearer {token}"} if token else {}
                url = f"{node.url}/api/tables/{code}{path}"
                assert (await http.request(method, url, headers=headers, json=body)).is_client_error
            async with raw_socket(node, code) as raw:
                assert (await raw.ask({"t": "hello", "token": "wrong"}))["code"] == "bad_token"
            async with raw_socket(node, code) as raw:
                await raw.ask({"t": "hello"})
                assert (await raw.ask({"t": "act", "id": "m", "action": move}))["t"] == "error"
        for wrong in ({**move, "prompt": 9999}, {"type": "fly"}, {"type": "table.start"}):
            with pytest.raises(Refused):
                await mover.act(wrong, id="m")
        assert await shared_store.tables.copy(code) == before
        await group.act(seat, move, id="m")
    assert [sum('"t":"state"' in frame for frame in frames) for frames in group.frames] == [1] * 3


@each_game
async def test_over_a_bad_network_each_move_and_line_comes_once(both, pair, shared_store, game):
    """Packets are delayed, held and lost with their socket, both ways."""
    said = []
    async with (
        FlakyProxy(pair[0].port) as network,
        Server(network.url) as flaky,
        party([flaky, both[1]], game, seed="flaky") as group,
    ):
        network.misbehave(game, every=6)
        while not (network.mishaps["cut", "up"] and network.mishaps["cut", "down"]):
            mover = group.players[group.table["waiting"][0]]
            said.append(f"Line {len(said)}.")
            moves = [offer for offer in mover.offers if offer["type"] != "stop"]
            sending = mover.act(random_action(moves, group.random))
            speaker = group.players[len(said) % 3]
            await group.all_reach(max(await asyncio.gather(sending, speaker.chat(said[-1]))))
        network.restore()
        for player, seat in zip(group.players, group.seats, strict=True):
            assert (player.seq, player.view) == await both[1].view(group.code, seat.token)
            news = json.dumps(list(player.news))
            assert [news.count(line) for line in said] == [1] * len(said)
    assert network.websockets > 2
    assert len(await logged(shared_store, group.code)) == 5 + 2 * len(said)
