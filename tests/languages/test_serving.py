import json

import httpx
import pytest
from websockets.asyncio.client import connect

from longtable.web.routes.languages import _NOTICES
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


@pytest.mark.parametrize("bad", ["", "de", "../es", "%00", "x" * 2000], ids=lambda bad: bad[:9])
async def test_a_language_that_the_server_lacks_changes_nobodys_choice(shared_node, bad):
    async with httpx.AsyncClient(base_url=shared_node.url, headers={"accept-language": "es"}) as c:
        for choice, language in (("", "es"), ("?lang=fr", "fr"), ("?lang=en-GB", "en")):
            for query in (choice, f"?lang={bad}", ""):
                assert f'<html lang="{language}"' in (await c.get(f"/{query}")).text


async def test_a_page_says_in_its_language_what_its_scripts_cannot(shared_node, api):
    path = f"/t/{await api.create_table('wager')}"
    async with httpx.AsyncClient(base_url=shared_node.url) as client:
        english, spanish = [(await client.get(path + query)).text for query in ("", "?lang=es")]
    assert all(notice in " ".join(english.split()) for notice in _NOTICES.values())
    assert not any(notice in " ".join(spanish.split()) for notice in _NOTICES.values())
    assert 'content="Ven a jugar a Wager"' in spanish


async def test_a_watch_link_is_masked_and_an_old_moment_is_read_in_any_language(api, shared_node):
    async with party(api) as group, httpx.AsyncClient(base_url=shared_node.url) as client:
        id = (await client.get(f"/api/tables/{group.code}/watch-link")).json()["id"]
        replay = (await client.get(f"/api/tables/{id}/replay?at=2&lang=fr")).text
        async with connect(f"{shared_node.url.replace('http', 'ws')}/ws/{id}?lang=fr") as socket:
            await socket.send(json.dumps({"t": "hello"}))
            state = await socket.recv()
    for seen in (replay, state):
        assert "Seat 0 s’assoit." in seen and group.code not in seen


async def test_a_clubs_table_gets_its_makers_pack_like_any_other(api, shared_node):
    async with httpx.AsyncClient(base_url=shared_node.url) as http:
        me = (await http.post("/api/profiles", json={"name": "Otter"})).json()
        http.headers["authorization"] = f"Bearer {me['token']}"
        club = (await http.post("/api/clubs", json={"name": "Burrow"})).json()["id"]
        packs = []
        for route in ("tables", "tables?lang=es", f"clubs/{club}/tables?lang=es"):
            made = await http.post(f"/api/{route}", json={"game": "newborn-world"})
            packs.append((await api.view(made.json()["code"]))[1]["table"]["pack"])
    assert packs[0] != packs[1] == packs[2]
