"""An export is sent a piece at a time, whether or not anyone reads it."""

import asyncio
import tracemalloc
from contextlib import ExitStack
from functools import cache

import httpx
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.history import loading
from longtable.history.copies import exporting
from longtable.history.copies.importing import import_game
from longtable.store import StoreUnavailable
from longtable.web.guards import heavy_queue, rate_limits
from tests.support.edge import coming_from, edge, refusal
from tests.support.large_exports import ended, scribbled, unread_download
from tests.support.scribble import Scribble
from tests.support.waiting import eventually

GAMES = Catalogue([Scribble()])


@cache
def large():
    """More than the kernel will buffer for a reader."""
    return ended(scribbled(200, 40_000))


@pytest.mark.parametrize("piece_bytes", [37, 1000, 64 * 1024])
async def test_the_pieces_make_the_whole_file_wherever_they_are_cut(
    store, monkeypatch, piece_bytes
):
    monkeypatch.setattr(exporting, "PIECE_BYTES", piece_bytes)
    export = ended(scribbled(20, 100))
    code = await import_game(store, GAMES, export, "token")
    now = await loading.load(store, GAMES, code)
    *pieces, closing = [piece async for piece in await exporting.export_game(store, GAMES, now)]
    assert max(map(len, pieces)) <= piece_bytes
    assert b"".join([*pieces, closing]) == export.replace(b"KFM4TX", code.encode())


async def test_unread_downloads_take_little_memory_and_hold_up_nobody(tmp_path, store):
    code = await import_game(store, GAMES, large(), "token")
    async with edge(tmp_path, games=GAMES, store=store) as site:
        await site.api.view(code)
        with ExitStack() as stack:
            tracemalloc.start()
            stack.callback(tracemalloc.stop)
            for _ in range(6):
                stack.enter_context(unread_download(site.port, f"/api/tables/{code}/log"))
            # It takes turns with them and is longer than any buffer, so they stall before its end.
            size, plain = 0, {"accept-encoding": "identity"}
            async with site.http.stream("GET", f"/api/tables/{code}/log", headers=plain) as reply:
                async for chunk in reply.aiter_raw():
                    size += len(chunk)
            assert size == len(large())
            assert tracemalloc.get_traced_memory()[1] < len(large())


@pytest.mark.parametrize("mounted", [False, True])
async def test_a_stalled_download_counts_against_its_address_until_it_is_cut(
    tmp_path, monkeypatch, caplog, mounted
):
    async with edge(tmp_path, games=GAMES, mounted=mounted, heavy_requests=1) as site:
        code, _ = await site.api.import_game(large())
        path = f"/api/tables/{code}"
        monkeypatch.setattr(rate_limits, "UNREAD_REPLY_SECONDS", 0.5)
        with unread_download(site.port, f"{'/games' * mounted}{path}/log") as stalled:
            await asyncio.to_thread(stalled.recv, 1)
            assert refusal(await site.http.get(f"{path}/timeline")) == (429, "rate_limited")
            assert (
                await site.http.get(f"{path}/replay", headers=coming_from("192.0.2.1"))
            ).is_success
            await eventually(lambda: "was cut short" in caplog.text)
            assert (await site.http.get(f"{path}/replay")).is_success


@pytest.mark.parametrize(
    ("limit", "others_are_served"), [("UNSENT_BYTES_AN_ADDRESS", True), ("UNSENT_BYTES", False)]
)
async def test_an_unread_replay_counts_by_its_size_until_its_reader_leaves(
    tmp_path, monkeypatch, limit, others_are_served
):
    monkeypatch.setattr(heavy_queue, limit, 1 << 20)
    monkeypatch.setattr(
        Scribble, "public_view", lambda _, scene: {"page": f"{scene.state:04}" * 100_000}
    )
    async with edge(tmp_path, games=GAMES) as site:
        code, _ = await site.api.import_game(ended(scribbled(20, 10)))
        small, whole = f"/api/tables/{code}/timeline", f"/api/tables/{code}/replay?at=1&steps=99"
        assert len((await site.http.get(whole)).json()["steps"]) > 20
        with unread_download(site.port, whole) as stalled:
            await asyncio.to_thread(stalled.recv, 1)
            assert (await site.http.get(small)).status_code == 429
            other = await site.http.get(small, headers=coming_from("192.0.2.1"))
            assert other.is_success == others_are_served
        async with asyncio.timeout(5):
            while not (await site.http.get(small)).is_success:
                pass


@pytest.mark.parametrize("failure", [StoreUnavailable("gone"), MemoryError()])
@pytest.mark.parametrize("encoding", ["identity", "gzip"])
async def test_a_download_that_fails_midway_does_not_end_as_a_whole_one(
    tmp_path, monkeypatch, failure, encoding
):
    async with edge(tmp_path, games=GAMES) as site:
        code, _ = await site.api.import_game(ended(scribbled(40)))
        log = site.app.registry.store.log
        read = log.read

        async def fail_later(code, first, limit):
            if 10 < first < 40:
                raise failure
            return await read(code, first, limit)

        monkeypatch.setattr(log, "read", fail_later)
        with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
            await site.http.get(f"/api/tables/{code}/log", headers={"accept-encoding": encoding})
