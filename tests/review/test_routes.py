"""Reviews, lists of moves and trying another move, over real HTTP."""

import asyncio
from types import SimpleNamespace

import orjson
import pytest

from longtable.engine.data.codec import flatten
from longtable.history.copies import forking
from longtable.history.copies.writing import write_log
from longtable.live import reviews
from longtable.table.review import judging
from longtable.web.limits import Rate
from tests.review.games import FOUR, dropped
from tests.support.edge import coming_from, edge, refusal
from tests.support.four_in_a_row import FourInARow
from tests.support.waiting import eventually

LOST = (3, 3, 4, 2, 5, 0, 6)
"""The second player fails to block, in the last move but one."""


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(FourInARow, "search_steps", 500)


def serving(tmp_path, **keywords):
    return edge(tmp_path, games=[FourInARow()], **keywords)


async def stored(site, match):
    await site.app.registry.catalogue.keep_packs(FOUR, site.app.registry.store)
    return await write_log(site.app.registry.store, match.log[0], match.log[1:])


async def ask(site, code, address="192.0.2.1"):
    return await site.http.get(f"/api/tables/{code}/review", headers=coming_from(address))


async def answer(site, code):
    async with asyncio.timeout(60):
        while (reply := await ask(site, code)).status_code == 202:
            assert 0 <= reply.json()["progress"] < 1
            await asyncio.sleep(0.03)
    return reply


async def test_a_review_is_worked_out_once_kept_by_version_and_deleted(tmp_path, store):
    async with serving(tmp_path, store=store) as site:
        registry, match = site.app.registry, dropped(*LOST)
        assert refusal(await ask(site, await stored(site, dropped(3)))) == (403, "not_finished")
        code = await stored(site, match)
        firsts = await asyncio.gather(*(ask(site, code) for _ in range(4)))
        assert firsts[0].status_code == 202 and len(registry.reviews.askers) <= 1
        review = (await answer(site, code)).json()
        assert review["moments"][0]["better"]["column"] == 6
        assert [point["seq"] for point in review["chances"]] == [*range(4, match.table.seq + 1)]
        await eventually(lambda: not registry.reviews.askers)
        jobs = registry.workers.outcomes["done"]
        assert (await ask(site, code)).json() == review
        french = await site.http.get(f"/api/tables/{code}/review?lang=fr")
        assert french.json()["moments"][0]["better_text"].endswith("\u00a0: column 6")
        assert registry.workers.outcomes["done"] == jobs

        note = orjson.loads((await store.blobs.notes(code))[reviews.NOTE])
        elsewhere = note | {"review": flatten(review | {"progress": 0.5})}
        await store.blobs.set_note(code, reviews.NOTE, orjson.dumps(elsewhere))
        assert (await ask(site, code)).json()["progress"] == 0.5 and not registry.reviews.askers
        for stale in (note | {"tag": "older code"}, elsewhere | {"at": 0}):
            await store.blobs.set_note(code, reviews.NOTE, orjson.dumps(stale))
            assert await registry.reviews.find((await registry.table(code)).current) is None
        assert (await answer(site, code)).json() == review
        assert registry.workers.outcomes["done"] == 2 * jobs

        await registry.erase(code)
        assert await store.blobs.notes(code) == {}


@pytest.mark.usefixtures("real_workers")
async def test_an_abandoned_game_is_reviewed_as_far_as_it_went_in_a_real_worker(tmp_path):
    async with serving(tmp_path) as site:
        code = await site.api.create_table(FourInARow.id, {"bot_seconds": 60})
        async with site.api.connect(code, (await site.api.sit(code, "Otter")).token) as player:
            for control in ("add_bot", "start"):
                await player.act({"type": f"table.{control}"})
            await player.act({"type": "drop", "column": 0})
            await player.act({"type": "table.abandon"})
        [point] = (await answer(site, code)).json()["chances"]
        assert all(0 < chance < 1 for chance in point["seats"])


@pytest.mark.parametrize("limit", [{"reviews": 1}, {"review_seconds": Rate(1.001, 0.001)}], ids=str)
async def test_an_address_at_its_limit_starts_no_review_but_may_read_one(tmp_path, limit):
    async with serving(tmp_path, **limit) as site:
        first, second = [await stored(site, dropped(*LOST)) for _ in range(2)]
        await (ask if "reviews" in limit else answer)(site, first)
        assert refusal(await ask(site, second)) == (429, "rate_limited")
        assert (await ask(site, first)).is_success
        assert (await ask(site, second, "192.0.2.2")).status_code == 202
        assert site.app.admission.rejections == dict.fromkeys(limit, 1)


async def test_a_review_that_fails_says_so_and_is_not_tried_again_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(judging, "win_chances", lambda *_, **__: 1 / 0)
    async with serving(tmp_path) as site:
        code = await stored(site, dropped(*LOST))
        for _ in range(2):
            assert refusal(await answer(site, code)) == (409, "no_review")
        assert site.app.registry.workers.outcomes["failed"] == 1


async def test_trying_another_move_seats_one_person_among_bots_with_no_lobby(tmp_path, monkeypatch):
    # A fork's seed drives the search, and one this short misses the mistake under some seeds.
    monkeypatch.setattr(forking, "secrets", SimpleNamespace(token_hex=lambda _: "seed"))
    async with serving(tmp_path) as site:
        match = dropped(*LOST)
        code, at = await stored(site, match), match.table.seq - 2
        path = f"/api/tables/{code}/forks"
        for wrong in ({"at": at, "seat": 2}, {"at": at, "seat": -1}, {"at": 2, "seat": 0}):
            assert refusal(await site.http.post(path, json=wrong)) == (400, "bad_request")
        fork = (await site.http.post(path, json={"at": at, "seat": 1, "name": "Heron"})).json()
        async with site.api.connect(fork["code"], fork["token"]) as heron:
            table = heron.view["table"]
            assert (table["status"], table["waiting"]) == ("playing", [1])
            assert [seat["bot"] for seat in table["seats"]] == [True, False]
            assert table["seats"][1]["colour"] == match.table.players[1].colour
            listed = (await site.http.get(f"/api/tables/{fork['code']}/moves")).json()["moves"]
            assert [move["seat"] for move in listed] == [None]
            await heron.act({"type": "drop", "column": 0})
            mistake = heron.seq
            await heron.until(lambda view: view["table"]["status"] == "finished")
        review = (await answer(site, fork["code"])).json()
        assert [moment["seq"] for moment in review["moments"]] == [mistake]
        assert review["chances"][0]["seq"] == 4
        listed = (await site.http.get(f"/api/tables/{fork['code']}/moves?at={at}")).json()["moves"]
        assert listed[1] == {"seq": mistake, "seat": 1, "text": "Drop a disc: column 0"}
