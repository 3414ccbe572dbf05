"""Nothing that comes by a watch link holds a table's code, or helps in guessing it."""

import io
import json
import re
from contextlib import AsyncExitStack

import pytest
import segno

from longtable import create_app
from longtable.web.routes import API_ROUTES
from longtable.web.watching.masking import MASK
from longtable.web.watching.routes import WATCHABLE
from longtable_client import Refused
from tests.support.edge import coming_from, edge, refusal, serving
from tests.support.nodes import WAGER
from tests.support.play import party


async def every_reply(site, id):
    """Each route and page of a table, asked in good ways and bad, with the reply's headers."""
    routes = [(r.method, r.path, r.query) for r in API_ROUTES if "{code}" in r.path]
    pages = [("GET", f"/t/{{code}}{page}", None) for page in ("", "/tv", "/replay", "/summary")]
    replies = {}
    for method, path, takes_a_query in (*routes, *pages):
        for query in ("", "?at=1&steps=200", "?seat=0", "?at=99999") if takes_a_query else ("",):
            url = path.replace("{code}", id) + query
            reply = await site.http.request(method, url, json={"name": "Moth", "seat": 0, "at": 2})
            replies[method, path, query] = reply
    return replies


def bytes_of(replies):
    return [f"{reply.headers} {reply.text}" for reply in replies.values()]


def found_in(texts, codes):
    return {code for code in codes if re.search("[ -]?".join(code), "\n".join(texts), re.I)}


async def test_no_byte_holds_a_code_through_a_game_its_rematch_and_its_forks(tmp_path):
    received = []
    async with edge(tmp_path) as site, party(site.api, start=False) as group:
        api, code, token = site.api, group.code, group.seats[0].token
        id = await api.watch_id(code)
        async with (
            api.connect(id.lower(), on_frame=received.append, presence=True, talk=True) as watcher,
            api.connect(code, talk=True) as friend,
        ):
            received += bytes_of(await every_reply(site, id))
            spaced = f"{code[:3]} {code[3:]}".lower()
            await group.act(0, {"type": "table.chat", "text": f"Join /t/{code}, or type {spaced}."})
            await friend.say("spectators", f"It is {spaced}!", name=code)
            await group.act(0, {"type": "table.start"})
            await group.finish()
            rematch = await api.rematch(code, token)
            view = await watcher.until(lambda view: view["table"]["rematch"])
            assert view == (await api.view(id))[1] and view["table"]["code"] == id
            assert view["table"]["rematch"] == await api.watch_id(rematch)
            assert watcher.said["spectators"][0]["text"] == f"It is {MASK}!"
            assert f"Join /t/{MASK}, or type {MASK}." in [item["text"] for item in watcher.news]

        fork = await api.fork(code, 3)
        async with api.connect(fork, (await api.sit(fork, "Otter")).token) as host:
            for control in ("add_bot", "start", "abandon"):
                await host.act({"type": f"table.{control}"})
            forks_fork = await api.fork(fork, host.seq - 1)
        codes = (code, rematch, fork, forks_fork)
        for each in codes:
            received += bytes_of(await every_reply(site, await api.watch_id(each)))
            async with api.connect(await api.watch_id(each), on_frame=received.append):
                pass
        assert found_in(received, codes) == set()
        # The same search does find them in what the code itself gives.
        by_code = await site.http.get(f"/api/tables/{forks_fork}/replay?at=1&steps=200")
        assert found_in([by_code.text], codes) == {code, fork, forks_fork}


async def test_it_opens_only_the_routes_that_show_the_table(tmp_path):
    async with edge(tmp_path) as site, party(site.api) as group:
        await group.finish()
        id, token = await site.api.watch_id(group.code), group.seats[0].token
        for (method, path, query), reply in (await every_reply(site, id)).items():
            if method == "GET" and path in WATCHABLE:
                assert reply.is_success or query, path
            elif path.startswith("/api"):
                assert refusal(reply) == (403, "watch_only"), path
        with pytest.raises(Refused, match="watch_only"):
            await site.api.view(id, token)
        assert (await site.greeting(id, token=token))["code"] == "watch_only"

        url, drawn = f"{site.api.url}/t/{id}", io.BytesIO()
        assert (await site.http.get(f"/api/tables/{id}/invite")).json() == {"url": url}
        segno.make_qr(url, error="m").save(drawn, kind="svg", light="#fff", omitsize=True)
        assert (await site.http.get(f"/api/tables/{id}/invite.svg")).content == drawn.getvalue()

        wrong = ("B" if id[0] == "A" else "A") + id[1:]
        assert refusal(await site.http.get(f"/api/tables/{wrong}/view")) == (404, "unknown_table")
        assert (await site.greeting(wrong))["code"] == "unknown_table"


async def test_a_right_guess_is_echoed_just_like_a_wrong_one(tmp_path):
    async with edge(tmp_path) as site, party(site.api) as group:
        async with site.socket(await site.api.watch_id(group.code)) as watcher:
            await watcher.ask({"t": "hello"})
            echoes = []
            for n, guess in enumerate((group.code, "BCDFGH")):
                line = {"t": "say", "id": f"line {n}", "channel": "spectators", "text": guess}
                said = await watcher.ask(line)
                refused = await watcher.ask({"t": "act", "id": guess, "action": {"type": "bid"}})
                echoes.append((said["lines"][0]["text"], refused))
        assert echoes[0] == echoes[1]


async def test_a_guess_in_the_host_header_is_not_confirmed_by_a_link(tmp_path):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        id = await site.api.watch_id(code)
        for route in ("invite", "watch-link"):
            reply = await site.http.get(f"/api/tables/{id}/{route}", headers={"host": code})
            assert reply.json()["url"] == f"http://{code}/t/{id}"


async def test_the_host_replaces_a_link_on_every_node_and_for_the_rematch(redis_url):
    async with (
        serving(create_app(redis=redis_url, game=WAGER), False) as one,
        serving(create_app(redis=redis_url, game=WAGER), False) as other,
        party(one.api) as group,
    ):
        code, old = group.code, await one.api.watch_id(group.code)

        async def replace_as(seat):
            headers = {"authorization": f"Bearer {group.seats[seat].token}"}
            return await one.http.post(f"/api/tables/{code}/watch-link", headers=headers)

        host = group.table["host"]
        assert refusal(await replace_as(host - 1)) == (403, "not_host")
        async with one.api.connect(old) as near, other.api.connect(old) as far:
            new = (await replace_as(host)).json()["id"]
            for watcher in (near, far):
                with pytest.raises(Refused, match="unknown_table"):
                    await watcher.until(lambda _: False)
        assert await other.api.watch_id(code) == new != old
        assert refusal(await other.http.get(f"/api/tables/{old}/view")) == (404, "unknown_table")
        assert (await other.greeting(old))["code"] == "unknown_table"

        await group.finish()
        await one.api.rematch(code, group.seats[0].token)
        onward = (await one.api.view(new))[1]["table"]["rematch"]
        assert (await other.api.view(onward))[1]["table"]["status"] == "lobby"


async def test_watching_does_not_open_the_code_to_an_address_that_has_been_guessing(tmp_path):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        id, guesser = await site.api.watch_id(code), coming_from("203.0.113.9")
        for n in range(61):
            await site.http.get(f"/api/tables/A{n:05}/view", headers=guesser)
        assert (await site.greeting(id, guesser))["t"] == "state"
        assert (await site.http.get(f"/api/tables/{id}/view", headers=guesser)).is_success
        assert (await site.http.get(f"/api/tables/{code}/view", headers=guesser)).status_code == 429


async def test_the_link_and_its_reactions_reach_every_node(redis_url):
    async with AsyncExitStack() as stack:
        one, other = [
            await stack.enter_async_context(
                serving(create_app(redis=redis_url, game=WAGER), mounted)
            )
            for mounted in (False, True)
        ]
        code = await one.api.create_table("wager")
        id, token = await one.api.watch_id(code), (await one.api.sit(code, "Otter")).token
        player = await stack.enter_async_context(one.socket(code))
        watcher = await stack.enter_async_context(other.socket(id))
        await player.ask({"t": "hello", "token": token, "audience": True})
        assert code not in json.dumps(await watcher.ask({"t": "hello"}))
        await watcher.send({"t": "react", "reaction": "wow"})
        while not (reactions := (await player.receive()).get("reactions")):
            pass
        assert reactions == {"wow": 1}


async def test_a_spectator_may_react_only_so_often_and_a_player_not_as_one(tmp_path):
    wow = {"t": "react", "reaction": "wow"}
    async with (
        edge(tmp_path) as site,
        party(site.api) as group,
        site.socket(group.code) as watcher,
        site.socket(group.code) as player,
    ):
        await player.ask({"t": "hello", "token": group.seats[0].token})
        assert (await player.ask(wow))["code"] == "not_offered"
        await watcher.ask({"t": "hello"})
        assert (await watcher.ask(wow | {"reaction": "boo"}))["code"] == "bad_choice"
        for _ in range(8):
            await watcher.send(wow)
        assert (await watcher.ask({"t": "ping"}))["t"] == "pong"
        for _ in range(20):
            await watcher.send(wow)
        assert (await watcher.receive())["code"] == "rate_limited"
