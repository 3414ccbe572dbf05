import json

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.support.play import party


async def frame_with(socket, key):
    while key not in (frame := json.loads(await socket.recv())):
        pass
    return frame


async def test_people_at_one_table_each_read_their_own_language(api, shared_node):
    async with party(api) as group:
        url = f"{shared_node.url.replace('http', 'ws')}/ws/{group.code}"
        async with connect(f"{url}?lang=es-MX") as player, connect(f"{url}?lang=fr") as watcher:
            await player.send(json.dumps({"t": "hello", "token": group.seats[0].token}))
            await watcher.send(json.dumps({"t": "hello"}))
            await frame_with(player, "view"), await frame_with(watcher, "view")
            await player.send(
                json.dumps({"t": "act", "id": "a", "action": {"type": "table.pause"}})
            )
            spanish, french = await frame_with(player, "news"), await frame_with(watcher, "news")
        await group.players[1].until_seq(spanish["seq"])
    assert spanish["acks"] == ["a"]
    assert spanish["news"][-1]["text"] == "Seat 0 pide pausar la partida."
    assert french["news"][-1]["text"] == "Seat 0 demande une pause."
    assert json.loads(group.frames[1][-1])["news"][-1]["text"] == "Seat 0 asks to pause the game."


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("es-419,en;q=0.8", "es"),
        ("de, en;q=0.5, fr;q=0.7", "fr"),
        ("en-US,fr", "en"),
        (";q=x", "en"),
    ],
)
async def test_a_page_follows_the_browser_and_a_route_only_its_query(shared_node, header, language):
    async with httpx.AsyncClient(
        base_url=shared_node.url, headers={"accept-language": header}
    ) as c:
        assert f'<html lang="{language}"' in (await c.get("/")).text
        assert "Este servidor" in (await c.get("/api/games/none/words?lang=es")).text
        assert "This server" in (await c.get("/api/games/none/words")).text
