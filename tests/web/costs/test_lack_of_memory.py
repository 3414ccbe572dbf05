"""A lack of memory passes. It is never blamed on a log, a file or the rules."""

import subprocess
import sys

import orjson
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.history.copies.importing import import_game
from longtable.history.restore import restore
from tests.support.edge import edge, refusal
from tests.support.large_exports import ended, scribbled
from tests.support.scribble import Scribble, Write

GAMES = Catalogue([Scribble()])
EXPORT = ended(scribbled(3, 10))


def starve_rules(patch, wrapped=False):
    def answer(*_):
        try:
            raise MemoryError
        except MemoryError as error:
            raise (ValueError("a library's own error") if wrapped else error) from None

    patch.setattr(Write, "answer", answer)


def starve_parser(patch):
    loads = orjson.loads

    def starved(body):
        if isinstance(body, bytes) and b'"page"' in body:
            raise orjson.JSONDecodeError("Not enough memory to allocate buffer for parsing", "", 0)
        return loads(body)

    patch.setattr(orjson, "loads", starved)


each_shortage = pytest.mark.parametrize(
    "starve",
    [starve_rules, starve_parser, lambda patch: starve_rules(patch, wrapped=True)],
    ids=["rules", "parser", "wrapped"],
)


@each_shortage
async def test_loading_replays_and_imports_say_try_again_and_then_work(
    tmp_path, store, starve, caplog
):
    loaded, unloaded = [await import_game(store, GAMES, EXPORT, "token") for _ in range(2)]
    async with edge(tmp_path, games=GAMES, store=store) as site:
        await site.api.view(loaded)

        async def replies():
            return [
                await site.http.get(f"/api/tables/{unloaded}/view"),
                await site.http.get(f"/api/tables/{loaded}/replay?at=1&steps=9"),
                await site.http.get(f"/api/tables/{loaded}/timeline"),
                await site.http.post(f"/api/tables/{loaded}/forks", json={"at": 5}),
                await site.http.post("/api/imports", content=EXPORT),
            ]

        with pytest.MonkeyPatch.context() as patch:
            starve(patch)
            assert [refusal(reply) for reply in await replies()] == [(429, "overloaded")] * 5
            frame = await site.greeting(unloaded)
            assert (frame["code"], frame.get("final")) == ("overloaded", None)
        assert [reply.status_code for reply in await replies()] == [200] * 5
    assert "damaged" not in caplog.text


@each_shortage
async def test_a_restore_stops_instead_of_reporting_damage(store, monkeypatch, starve):
    copy = await store.tables.copy(await import_game(store, GAMES, EXPORT, "token"))
    starve(monkeypatch)
    with pytest.raises(MemoryError):
        await restore(store, GAMES, [copy])


REALLY_SHORT = """
import resource
from longtable.table.records import decode_record

body = b'{"kind":"acted","seq":2,"at":1,"player":1,"id":"%b","action":{}}' % (b"x" * 20_000_000)
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 100_000_000,) * 2)
try:
    decode_record(body)
except MemoryError:
    print("short of memory")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this limit")
def test_the_real_parser_running_out_is_not_an_unreadable_record():
    done = subprocess.run([sys.executable, "-c", REALLY_SHORT], capture_output=True, text=True)
    assert done.stdout == "short of memory\n", done.stderr
