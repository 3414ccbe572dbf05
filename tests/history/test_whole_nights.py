"""Games in which people do everything that a table allows, at random."""

from collections import Counter

import jsonpatch
import orjson
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Chance
from longtable.engine.data.encoding import encode
from longtable.history import loading
from longtable.history.copies.forking import fork_game
from longtable.history.copies.importing import import_game
from longtable.live.fanout.patches import patch_frames
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport
from longtable.table.export.transcripts import transcript
from longtable.table.snapshots import dump_table, load_table
from longtable.table.views.builder import Views, view
from tests.support.exports import joined, lines_of, whole_export
from tests.support.random_records import append_random_record
from tests.support.table_driver import TableDriver

CATALOGUE = Catalogue.discover()


@pytest.fixture(scope="module", params=CATALOGUE.offered)
def played(request):
    """A night, and each of its tables. Every patch is checked on the way."""
    rules, chance = CATALOGUE.rules_of(request.param), Chance(request.param)
    night = TableDriver(rules, people=2, bots=1, move_seconds=30)
    tables, picture = [night.table], Views.of_everyone(rules, night.table)
    views = {}
    while not night.table.ended:
        for viewer in (None, *picture.own):
            views.setdefault(viewer, orjson.loads(encode(picture.view(viewer))))
        append_random_record(night, chance)
        tables.append(night.table)
        before, picture = picture, picture.after(night.table, picture.own)
        for viewer, frame in patch_frames(before, picture).items():
            jsonpatch.apply_patch(views[viewer], orjson.loads(frame)["ops"], in_place=True)
            fresh = view(rules, night.table, night.table.seat_of(viewer and viewer.player))
            assert views[viewer] == orjson.loads(encode(fresh))
    return night, tables


async def export_of(night, store):
    return night.export([await CATALOGUE.pack(hash, store) for hash in night.rules.packs])


def test_the_night_had_everything_and_snapshots_hold_it(played):
    night, tables = played
    told = Counter(r.news.type for t in tables for r in t.reports + t.chat if r.seq == t.seq)
    kinds = ("undone", "timeout", "seat_passed", "stand_in", "chat", "paused", "excused")
    assert [kind for kind in kinds if not told[f"table.{kind}"]] == []
    for table in tables[::37]:
        assert load_table(night.rules, dump_table(table)) == table


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_it_verifies_imports_replays_and_forks_without_its_chat(played, store):
    night, tables = played
    export = await export_of(night, store)
    assert b"token_hash" not in export
    audit = Audit(export, CATALOGUE.bind)
    assert any(" says: “" in line for line in transcript(night.rules, audit))
    code = await import_game(store, CATALOGUE, export, "token")
    now = await loading.load(store, CATALOGUE, code)
    assert await whole_export(store, CATALOGUE, now) == export.replace(b"KFM4TX", code.encode())
    for table in tables[::41]:
        then = (await loading.load(store, CATALOGUE, code, until=table.seq)).table
        assert view(night.rules, then, 1)["you"] == view(night.rules, table, 1)["you"]
    fork = await fork_game(store, CATALOGUE, now, tables[-2].seq)
    forked = (await loading.load(store, CATALOGUE, fork)).table
    assert (forked.position, forked.chat, forked.past) == (tables[-2].position, (), ())
    assert not [e for e in await store.log.read(fork, 1, 10_000) if b"table.chat" in e.body]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda lines: lines[-3].update(at=lines[-3]["at"] - 1), "time has not run out"),
        (lambda lines: lines[-3].update(action={}), "has no type"),
        (lambda lines: lines[-4]["action"].update(text="kind"), "fingerprint"),
        (lambda lines: lines.insert(-1, {**lines[-4], "seq": 9}), "game is over"),
    ],
)
def test_verify_catches_an_early_timeout_and_edited_or_added_chat(edit, cause):
    night = TableDriver(move_seconds=30)
    night.use(1, "chat", text="rude")
    night.expire(0)
    night.play(1, "stop")
    lines = lines_of(night.export())
    list(Audit(joined(lines), lambda *_: night.rules))
    edit(lines)
    with pytest.raises(BadExport, match=cause):
        list(Audit(joined(lines), lambda *_: night.rules))
