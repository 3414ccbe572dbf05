"""An import that is too large or too costly is refused, and nothing of it is kept."""

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.content.packs import Pack
from longtable.history.copies.import_cost import LARGEST_IMPORTED_PACKS, MOST_IMPORT_LINES
from longtable.table.export.exports import LARGEST_EXPORT
from tests.conftest import WAGER
from tests.support.edge import edge, refusal
from tests.support.exports import finished, joined, lines_of
from tests.support.wager import Wager

GREEDY = '''
class Greedy(Wager):
    """Does whatever its pack asks, however much that is."""

    id = "greedy"

    def read_pack(self, data):
        self.kept = b"x" * data.get("bytes", 0)
        self.note = "x" * data.get("note", 0)
        sum(range(data.get("steps", 0)))

    def public_view(self, scene):
        return {**super().public_view(scene), "note": self.note}
'''

HEADER, CREATED, *REST = lines_of(finished(Catalogue().add(Wager())).export())


def with_pack(data, game="wager"):
    hash = Pack.of(data).hash
    header = HEADER | {"game": game, "packs": {hash: data}}
    return joined([header, CREATED | {"game": game, "packs": [hash]}, *REST])


async def refusal_of(site, export):
    reply = await site.http.post("/api/imports", content=export)
    assert not [code async for code in site.app.registry.store.tables.codes()]
    return (*refusal(reply), reply.json()["error"]["message"])


@pytest.mark.parametrize(
    ("make", "expected", "words"),
    [
        (lambda: b" " * (LARGEST_EXPORT + 1), (413, "too_large"), "32 MiB"),
        (lambda: b"\n" * (MOST_IMPORT_LINES + 1), (413, "too_large"), "250,000 lines"),
        (lambda: b"x" * ((4 << 20) + 1), (400, "bad_export"), "a line can have up to 4 MiB"),
        (lambda: with_pack({"a": "x" * LARGEST_IMPORTED_PACKS}), (413, "too_large"), "1 MiB"),
    ],
    ids=["bytes", "lines", "a line", "packs"],
)
async def test_an_import_over_a_size_limit_is_refused(tmp_path, make, expected, words):
    async with edge(tmp_path) as site:
        status, code, message = await refusal_of(site, make())
    assert (status, code) == expected
    assert words in message


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ({"steps": 10**9}, "too much time or memory"),
        ({"bytes": 200 << 20}, "too much time or memory"),
        ({"note": 600_000}, "too much time or memory"),
        # It passes the trial, and so gets as far as its last line.
        ({"note": 1, "vast": 1e308}, "fingerprint"),
    ],
    ids=["time", "memory", "view", "modest"],
)
async def test_a_strangers_pack_is_tried_in_another_process(tmp_path, pack, words):
    (tmp_path / "greedy.py").write_text(WAGER.read_text() + GREEDY)
    async with edge(tmp_path, games=Catalogue.discover([tmp_path / "greedy.py"])) as site:
        assert words in (await refusal_of(site, with_pack(pack, "greedy")))[2]
