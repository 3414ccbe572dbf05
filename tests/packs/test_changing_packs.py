"""A table whose lobby changed its pack: played, reloaded, exported, imported, forked, rematched."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longtable.catalogue.catalogue import Catalogue, rules_named
from longtable.engine import BadPack
from longtable.engine.content.pack_changes import changed, changes_between
from longtable.engine.content.packs import Pack
from longtable.history import loading
from longtable.store.sqlite import SqliteStore
from longtable.table.controls.pack_choice import MOST_CHANGES, repacking
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport
from longtable.table.records import Repacked
from longtable.table.snapshots import dump_table, load_table
from longtable.table.views.builder import view
from longtable_client import Refused
from tests.support.edge import edge
from tests.support.exports import joined, lines_of
from tests.support.play import party
from tests.support.table_driver import TableDriver, refused

(NEWBORN,) = rules_named("newborn-world")
MINE = "\n".join(f"mine{n}" for n in range(60))


def repack(driver, data, seat=0):
    record = repacking(driver.rules, Pack.of(data), "House", 0)
    driver.record(Repacked, driver.id(seat), record.name, 0, record.hash, record.changes)


async def only_my_words(api, code, token):
    words = (await api.table_pack(code))["words"]
    hand = (await api.view(code, token))[1]["you"]["game"]["hand"]
    assert hand and all(card.startswith("word.mine") for card in hand)
    assert [word["text"] for word in words] == MINE.split()


async def test_pasted_words_last_through_every_copy_of_a_game(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "SNAPSHOT_AFTER_SECONDS", 0)
    async with edge(tmp_path, games=[NEWBORN.game]) as server:
        api = server.api
        async with party(api, "newborn-world", options={"eras": 1}, start=False) as group:
            code, token = group.code, group.seats[0].token
            await api.choose_pack(code, token, paste="teapot")
            chosen = await api.choose_pack(code, token, paste=MINE, alone=True)
            await group.act(0, {"type": "table.start"})
            assert group.players[2].view["table"]["pack"] == chosen
            assert (chosen["name"], chosen["pasted"]) == ("Standard", 60)
            assert Pack.of(await api.table_pack(code)).hash == chosen["hash"]
            await only_my_words(api, code, token)
            await group.finish()
        export, (last, seen) = await api.export(code), await api.view(code)
        assert last > loading.SNAPSHOT_EVERY

        copy, _ = await api.import_game(export)
        assert (await api.view(copy))[1]["game"] == seen["game"]
        assert await api.export(copy) == export.replace(code.encode(), copy.encode())
        assert (await server.http.get(f"/api/tables/{copy}/timeline")).json()["marks"]

        for table, host in [
            (await api.fork(copy, 9), None),
            (await api.rematch(code, token), token),
        ]:
            controls = ["table.start"] if host else ["table.add_bot"] * 2 + ["table.start"]
            host = host or (await api.sit(table, "Heron")).token
            async with api.connect(table, host) as player:
                for control in controls:
                    await player.act({"type": control})
            await only_my_words(api, table, host)
            pasted = (await server.http.get(f"/api/tables/{table}/pasted")).json()
            assert [line.partition(",")[0] for line in pasted["lines"]] == MINE.split()
            assert pasted["alone"]

    store, catalogue = SqliteStore(tmp_path), Catalogue([NEWBORN.game])
    rematch = (await loading.load(store, catalogue, table)).table
    assert rematch.position.state.seen == tuple(c["event"] for c in seen["game"]["chronicle"])
    assert await store.snapshots.load(code, last)
    reloaded = await loading.load(store, catalogue, code, until=last)
    await store.close()
    *_, (_, verified) = Audit(export, catalogue.bind)
    assert view(reloaded.rules, reloaded.table, 1) == view(reloaded.rules, verified, 1)

    lines = lines_of(export)
    *_, change = (line for line in lines if line["kind"] == "repacked")
    change["changes"]["words"]["parts"][0]["value"]["text"] = "forged"
    with pytest.raises(BadExport, match="does not match its hash"):
        list(Audit(joined(lines), catalogue.bind))


async def test_a_refused_or_repeated_choice_changes_nothing(tmp_path):
    async with (
        edge(tmp_path, games=[NEWBORN.game]) as server,
        party(server.api, "newborn-world", start=False) as group,
    ):
        api, code, (host, guest, _) = server.api, group.code, [s.token for s in group.seats]
        before = await api.view(code)
        for cause, token, asked in [
            ("Only the host", guest, {"paste": "teapot"}),
            ("only “Standard”", host, {"name": "Party"}),
            ("at least 50 words", host, {"paste": "teapot", "alone": True}),
            ("over 24 characters", host, {"paste": "a whole sentence that runs on and on"}),
        ]:
            with pytest.raises(Refused, match=cause):
                await api.choose_pack(code, token, **asked)
        await api.choose_pack(code, host, "standard")
        assert await api.view(code) == before
        await group.act(0, {"type": "table.start"})
        with pytest.raises(Refused, match="table_started"):
            await api.choose_pack(code, host, paste="teapot")


async def test_a_costly_pack_in_a_change_is_tried_before_it_is_imported(tmp_path, monkeypatch):
    async def too_costly(*_):
        return False

    monkeypatch.setattr("longtable.history.copies.import_cost._passes_trial", too_costly)
    driver = TableDriver(NEWBORN, start=False, eras=1)
    repack(driver, NEWBORN.pack.data() | {"endings": ["The end."]})
    driver.use(0, "start")
    while driver.table.status == "playing":
        driver.play_at_random(driver.table.waiting[0])
    async with edge(tmp_path, games=[NEWBORN.game]) as server:
        with pytest.raises(Refused, match="too much time or memory"):
            await server.api.import_game(driver.export([NEWBORN.pack]))


def test_a_bad_pack_is_never_dealt_and_a_snapshot_keeps_the_choice():
    driver = TableDriver(NEWBORN, start=False)
    repack(driver, NEWBORN.pack.data() | {"words": []})
    assert load_table(NEWBORN, dump_table(driver.table)) == driver.table
    assert refused(driver.use, 0, "start") == "bad_pack"
    repack(driver, NEWBORN.pack.data() | {"endings": ["The end."]})
    driver.use(0, "start")
    restored = load_table(NEWBORN, dump_table(driver.table))
    assert restored.pack == driver.table.pack
    assert restored.position.state.content.endings == ("The end.",)


def test_the_number_of_pack_changes_in_a_lobby_is_limited():
    driver = TableDriver(start=False)
    for number in range(MOST_CHANGES):
        repack(driver, {"number": number})
    assert refused(repack, driver, {}) == "table_too_long"


PACKS = st.dictionaries(st.sampled_from("abc"), st.integers(0, 2) | st.lists(st.integers(0, 4)))


@given(PACKS, PACKS)
def test_applying_the_changes_to_the_old_pack_gives_the_new_one(old, new):
    assert changed(old, changes_between(old, new)) == new


@pytest.mark.parametrize("parts", [[[0, 3]], [[0, 2], [0, 2]], [[-1, 1]], ["x"]])
def test_changes_cannot_copy_more_than_the_old_list(parts):
    with pytest.raises(BadPack):
        changed({"a": [1, 2]}, {"a": {"parts": parts}})
