"""Copies are charged by their size, and a refused import costs its sender and nobody else."""

import asyncio

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.content.packs import Pack
from longtable.history.copies import import_cost
from longtable.history.copies.importing import import_game
from longtable.web.guards import rate_limits
from longtable.web.limits import Rate
from tests.support.edge import coming_from, edge, refusal
from tests.support.exports import joined, lines_of
from tests.support.large_exports import ended, scribbled
from tests.support.play import party
from tests.support.scribble import Scribble

GAMES = Catalogue([Scribble()])
SMALL = ended(scribbled(1))
GREEDY, OTHER = coming_from("192.0.2.1"), coming_from("192.0.2.2")
LIMITED = (429, "rate_limited")


def only(count):
    return Rate(count, 0.001)


def with_own_pack(export):
    header, created, *rest = lines_of(export)
    pack = Pack.of({"mine": 1})
    return joined(
        [header | {"packs": {pack.hash: pack.data()}}, created | {"packs": [pack.hash]}, *rest]
    )


async def test_a_fork_is_charged_by_what_it_copies_even_if_many_are_sent_at_once(tmp_path, store):
    async with edge(tmp_path, games=GAMES, store=store, copies=only(6)) as site:
        code, _ = await site.api.import_game(ended(scribbled(40, 60_000)))

        async def fork(at, sender):
            reply = await site.http.post(
                f"/api/tables/{code}/forks", json={"at": at}, headers=sender
            )
            return reply.status_code

        assert [await fork(4, OTHER) for _ in range(7)] == [200] * 6 + [429]
        # Each costs 3. Two run at a time, so one more may begin before the second is charged.
        assert (await asyncio.gather(*(fork(43, GREEDY) for _ in range(6)))).count(200) in (2, 3)


async def test_a_rematch_is_charged_by_what_it_stores(tmp_path, monkeypatch):
    monkeypatch.setitem(rate_limits._BYTES_A_CHARGE, "rematch", 50)
    async with edge(tmp_path, tables=only(4)) as site, party(site.api) as group:
        await group.finish()
        host = coming_from("192.0.2.1", group.seats[0].token)
        assert (await site.http.post(f"/api/tables/{group.code}/rematch", headers=host)).is_success
        assert (
            refusal(await site.http.post("/api/tables", json={"game": "wager"}, headers=host))
            == LIMITED
        )


async def test_a_copy_is_metered_for_every_byte_that_it_stores(store):
    sizes = []

    async def meter(size):
        sizes.append(size)

    code = await import_game(store, GAMES, SMALL, "token", meter=meter)
    assert sum(sizes) == sum(len(entry.body) for entry in await store.log.read(code, 1, 100))


async def test_a_copy_that_is_stored_gives_its_code_even_if_it_cannot_be_loaded_yet(
    tmp_path, monkeypatch
):
    async with edge(tmp_path, games=GAMES) as site:
        first, _ = await site.api.import_game(SMALL)
        with monkeypatch.context() as full:
            full.setattr(site.app.registry, "has_room", lambda: False)
            codes = [(await site.api.import_game(SMALL))[0], await site.api.fork(first, 3)]
        for code in codes:
            assert (await site.http.get(f"/api/tables/{code}/view")).is_success


async def test_a_refused_import_is_charged(tmp_path):
    async with edge(tmp_path, games=GAMES, copies=only(4)) as site:
        for junk in (b"junk", b"junk" + b" " * (2 << 20)):
            assert refusal(await site.http.post("/api/imports", content=junk)) == (
                400,
                "bad_export",
            )
        assert refusal(await site.http.post("/api/imports", content=SMALL)) == LIMITED


async def test_a_slow_trial_gives_way_to_another_and_is_charged_for_its_time(tmp_path, monkeypatch):
    began, stopped = asyncio.Event(), asyncio.Event()

    async def starved_of_the_processor(export, paths):
        if not began.is_set():
            began.set()
            try:
                await asyncio.Event().wait()
            finally:
                stopped.set()
        return False

    monkeypatch.setattr(import_cost, "_passes_trial", starved_of_the_processor)
    monkeypatch.setattr(import_cost, "CONTESTED_SECONDS", 0.5)
    async with edge(tmp_path, games=GAMES, work_seconds=only(1.5)) as site:

        def send(export, sender):
            return site.http.post("/api/imports", content=export, headers=sender)

        slow = asyncio.create_task(send(with_own_pack(SMALL), GREEDY))
        await began.wait()
        assert (await send(SMALL, OTHER)).is_success
        assert not slow.done()
        tried = await send(with_own_pack(SMALL), coming_from("192.0.2.3"))
        assert "too much time or memory" in tried.text
        assert refusal(await slow) == (429, "overloaded")
        assert stopped.is_set()
        assert refusal(await send(SMALL, GREEDY)) == LIMITED
