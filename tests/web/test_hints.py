"""The hint route, over real HTTP."""

import asyncio
import sys

import pytest

from longtable.live.workers.messages import JobFailed
from longtable.web.limits import Rate
from tests.support.edge import coming_from, edge, refusal
from tests.support.play import party

ONCE = Rate(1, 0.001)


async def ask(site, code, token, address="192.0.2.1"):
    return await site.http.get(f"/api/tables/{code}/hint", headers=coming_from(address, token))


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr("tests.support.wager.Wager.search_steps", 100)


async def test_a_hint_is_a_legal_move_that_is_not_played_and_each_refusal_says_why(tmp_path):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager", {"bot_seconds": 60})
        seat = await site.api.sit(code, "Otter")
        assert refusal(await ask(site, code, None)) == (401, "bad_token")
        assert refusal(await ask(site, code, "guess")) == (401, "bad_token")
        assert refusal(await ask(site, code, seat.token)) == (409, "not_started")
        async with site.api.connect(code, seat.token) as player:
            await player.act({"type": "table.add_bot"})
            await player.act({"type": "table.start"})
            hint = await site.api.hint(code, seat.token)
            assert hint.text.startswith("Bid: ") and ". Your chances would be about" in hint.text
            assert (await site.api.view(code))[0] == player.seq
            await player.act(hint.action)
            assert refusal(await ask(site, code, seat.token)) == (409, "not_your_turn")
            await player.act({"type": "table.pause"})
            assert refusal(await ask(site, code, seat.token)) == (409, "paused")
            await player.act({"type": "table.abandon"})
            assert refusal(await ask(site, code, seat.token)) == (409, "game_over")
        async with party(site.api) as group:
            assert refusal(await ask(site, group.code, group.seats[0].token)) == (403, "hints_off")


async def test_hints_are_limited_for_each_seat_and_each_address(tmp_path):
    async with (
        edge(tmp_path, hints=ONCE, seat_hints=ONCE) as site,
        party(site.api, options={"hints": True}) as group,
    ):
        first, second, third = (seat.token for seat in group.seats)
        assert (await ask(site, group.code, first)).status_code == 200
        again = await ask(site, group.code, first, "192.0.2.2")
        assert refusal(again) == (429, "rate_limited") and again.headers["retry-after"]
        assert refusal(await ask(site, group.code, second)) == (429, "rate_limited")
        assert (await ask(site, group.code, third, "192.0.2.2")).status_code == 200
        assert site.app.admission.rejections == {"hints": 1, "seat_hints": 1}


async def test_a_hint_that_fails_or_is_overtaken_by_a_move_is_refused(tmp_path, monkeypatch):
    async with edge(tmp_path) as site, party(site.api, options={"hints": True}) as group:
        workers, token = site.app.registry.workers, group.seats[0].token
        think = workers.run

        async def think_until_everyone_has_moved(*arguments, **details):
            found = await think(*arguments, **details)
            await asyncio.gather(
                *(
                    player.act({"type": "bid", "card": player.view["you"]["game"]["hand"][0]})
                    for player in group.players
                )
            )
            return found

        async def fail(*_, **__):
            raise JobFailed("the worker died")

        monkeypatch.setattr(workers, "run", think_until_everyone_has_moved)
        assert refusal(await ask(site, group.code, token)) == (409, "stale_prompt")
        monkeypatch.setattr(workers, "run", fail)
        assert refusal(await ask(site, group.code, token)) == (409, "no_hint")


async def test_a_game_that_exits_while_refusing_a_hint_costs_only_that_hint(tmp_path, monkeypatch):
    async with edge(tmp_path) as site, party(site.api, options={"hints": True}) as group:

        async def suggest_a_card_that_has_gone(*_, **__):
            return {"action": {"type": "bid", "card": "card.gone"}, "text": "Bid."}

        monkeypatch.setattr(site.app.registry.workers, "run", suggest_a_card_that_has_gone)
        monkeypatch.setattr("tests.support.wager.Bid.why_not", lambda *_: sys.exit())
        assert refusal(await ask(site, group.code, group.seats[0].token))[1] == "table_set_aside"
        player = group.players[0]
        await player.act({"type": "bid", "card": player.view["you"]["game"]["hand"][0]})
