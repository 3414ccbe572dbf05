"""An import holds only what a live table could, and costs no more later than its size allows."""

from random import Random

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.history.copies.forking import fork_game
from longtable.history.copies.importing import import_game
from longtable.history.snapshot_budget import earned_by
from longtable.live.limits import Limits
from longtable.live.retention import Retention, sweep
from longtable.table.export.audit import Audit
from longtable.table.limits import LARGEST_MESSAGE, LONGEST_ID, LONGEST_SECRET
from longtable.table.records import Acted, Claimed, Counted, Excused, Forked, Seated
from tests.support.edge import edge, refusal
from tests.support.large_exports import SCRIBBLE, ended, scribbled
from tests.support.scribble import Scribble
from tests.support.table_driver import TableDriver

GAMES = Catalogue([Scribble()])
YEAR_2100 = 4_102_444_800_000


def seated(name="Otter", nonce=""):
    driver = TableDriver(SCRIBBLE, people=0, start=False)
    driver.record(Seated, 2, name, "red", nonce)
    driver.use(0, "start")
    return driver


def forked(seed):
    driver = scribbled(1)
    driver.record(Forked, "KFM4TX", seed, 1)
    driver.sit("Otter")
    driver.use(0, "start")
    return driver


def with_record(kind, *fields):
    driver = scribbled(0, move_seconds=60)
    driver.now += 5000
    driver.record(kind, *fields)
    return driver


def written(id="id", action_bytes=100):
    page = "x" * (action_bytes - len('{"type":"write","page":""}'))
    return with_record(Acted, 2, id, {"type": "write", "page": page})


@pytest.mark.parametrize(
    ("make", "allowed", "too_much", "words"),
    [
        (lambda n: seated(nonce="é" * n), LONGEST_SECRET, LONGEST_SECRET + 1, "nonce"),
        (lambda n: scribbled(0, seed="é" * n), LONGEST_SECRET, LONGEST_SECRET + 1, "seed"),
        (lambda n: forked("é" * n), LONGEST_SECRET, LONGEST_SECRET + 1, "seed"),
        (lambda n: written("é" * n), LONGEST_ID, LONGEST_ID + 1, "id"),
        (written, "a", "", "id"),
        (lambda n: written(action_bytes=n), LARGEST_MESSAGE, LARGEST_MESSAGE + 1, "action"),
        (seated, "é" * 24, "é" * 25, "name"),
        (seated, "Otter", "Ot\u202eter", "name"),
        (lambda name: with_record(Claimed, 2, name), "Otter", "Ot\x1bter", "name"),
        (lambda ms: with_record(Excused, ms), 5000, 5001, "more time than it has run"),
        (lambda away: with_record(Counted, away), [2], [2, 2], "away"),
        (lambda away: with_record(Counted, away), [], [99], "away"),
    ],
)
def test_a_record_may_reach_a_live_limit_but_not_pass_it(make, allowed, too_much, words):
    assert list(Audit(ended(make(allowed)), GAMES.bind))[-1][1].ended
    with pytest.raises(Refusal, match=rf"Line \d+: .*{words}"):
        list(Audit(ended(make(too_much)), GAMES.bind))


async def test_an_import_has_no_more_records_than_a_live_table(tmp_path):
    async with edge(tmp_path, games=GAMES, table_limits=Limits(records=10)) as site:
        full, over = [
            await site.http.post("/api/imports", content=ended(scribbled(n))) for n in (6, 7)
        ]
    assert full.is_success
    assert refusal(over) == (413, "too_large")


async def test_a_large_state_and_many_tiny_records_make_few_snapshots(store, monkeypatch):
    driver, random = scribbled(0, move_seconds=60), Random(0)
    for _ in range(200):
        driver.use(
            0, "chat", text="".join(chr(0x20000 + random.randrange(40_000)) for _ in range(500))
        )
    for _ in range(1300):
        driver.now += 1
        driver.record(Excused, 1)
    code = await import_game(store, GAMES, ended(driver), "token")
    monkeypatch.setattr(loading, "SNAPSHOT_AFTER_SECONDS", 0)
    for until in (None, 600, 1400):
        await loading.load(store, GAMES, code, until)
    sizes, until = [], None
    while snapshot := await store.snapshots.load(code, until):
        sizes.append(len(snapshot.body))
        until = snapshot.head.seq - 1
    assert max(sizes) > 200_000
    assert sum(sizes) <= earned_by(driver.table.seq) + max(sizes)


@pytest.mark.parametrize("dated", [1_000_000, YEAR_2100])
async def test_an_import_and_its_fork_are_kept_from_the_day_they_were_made(tmp_path, store, dated):
    driver = scribbled(0)
    driver.now = dated
    driver.play(0, "write", page="")
    async with edge(tmp_path, games=GAMES, store=store) as site:
        code, _ = await site.api.import_game(ended(driver))
        fork = await fork_game(store, GAMES, await loading.load(store, GAMES, code), 4)
        for days, left in ((1, {code, fork}), (3, set())):
            await sweep(site.app.registry, Retention(2, 2), now_ms() + days * DAY_MS)
            assert {found async for found in store.tables.codes()} == left
