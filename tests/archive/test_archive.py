"""Stored games of every rules version still open, and replay word for word.

If a rule change fails here, raise the game's `rules_version` and keep the old behaviour. Never
write a log again.
"""

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.live.registry import TableRegistry
from longtable.store import EMPTY
from longtable.table.export.audit import Audit
from longtable.table.records import decode_record
from scripts.archive import ARCHIVE, WITH_OUTCOMES, history_of, transcripts
from tests.support.live import play

CATALOGUE = Catalogue.discover()
each_version = pytest.mark.parametrize(
    "folder", sorted(ARCHIVE.glob("*/rules-*")), ids=lambda path: f"{path.parent.name}-{path.name}"
)


@pytest.mark.parametrize("game", CATALOGUE.offered)
def test_every_rules_version_is_archived(game):
    versions = range(1, CATALOGUE.rules_of(game).game.rules_version + 1)
    assert {path.name for path in (ARCHIVE / game).iterdir()} == {f"rules-{n}" for n in versions}


@each_version
def test_the_logs_give_their_transcripts(folder):
    for name, text in transcripts(folder, CATALOGUE).items():
        assert text.splitlines() == (folder / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "log",
    sorted(ARCHIVE.glob(f"*/*/{WITH_OUTCOMES}")),
    ids=lambda path: "-".join(path.parts[-3:-1]),
)
def test_a_game_archived_in_format_1_keeps_its_outcomes(log):
    audit = Audit(log.with_name("finished.jsonl").read_bytes(), CATALOGUE.bind)
    next(iter(audit))
    *_, (last, table) = history_of(audit.rules, log)
    assert last.outcome
    assert table.ended == last.seq


@each_version
async def test_the_half_played_game_opens_from_a_store_and_goes_on(folder, store):
    audit = Audit((folder / "finished.jsonl").read_bytes(), CATALOGUE.bind)
    next(iter(audit))
    for pack in audit.packs:
        await store.blobs.save_pack(pack.hash, pack.body)
    bodies, head = (folder / "half-played.jsonl").read_bytes().splitlines(), EMPTY
    code = decode_record(bodies[0]).code
    for body in bodies:
        await store.log.append(code, head, body)
        head = head.after(body)
    registry = TableRegistry(store, CATALOGUE)
    table = await registry.table(code)
    await play(table, 10)
    await registry.close()
    assert table.current.head.seq == len(bodies) + 10
