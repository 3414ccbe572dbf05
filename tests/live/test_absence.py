"""The waits that protect somebody who is away, on a running server."""

import pytest

from longtable.engine import Refusal
from longtable.live import seating
from longtable.table import reducer
from longtable.table.views.builder import Reader
from longtable.tokens import hash_token
from tests.support.live import act, dealt_table, subscribed
from tests.support.waiting import eventually


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def version(request, monkeypatch):
    monkeypatch.setattr(reducer, "TABLE_RULES", request.param)
    return request.param


async def agreed_claim(table):
    """Seat 0 asks for seat 1 from a second device, without saying who it is, and agrees."""
    request = await seating.claim(table, 1, None, "second device")
    assert await act(table, 0, {"type": "table.agree", "request": request}) is None


def has_passed(table):
    return table.current.table.players[1].claimed is not None


async def test_a_claim_outlasts_an_outage_and_is_granted_on_an_unloaded_table(
    open_registry, store, clock, version
):
    registry = open_registry()
    table = await dealt_table(registry)
    code = table.current.code
    await agreed_claim(table)
    await clock.elapse(0, table)
    registry.stop()
    clock.move(3600)
    registry = open_registry()
    table = await registry.table(code)
    await clock.elapse(0, table)
    await clock.run_on(120, store)
    await clock.elapse(0, table)
    assert not has_passed(table)
    table.stop()
    await clock.run_on(65, store)
    await eventually(lambda: code in registry.loaded and has_passed(registry.loaded[code]))


async def test_a_clock_protects_the_absent(open_registry, store, clock, version):
    table = await dealt_table(open_registry(), move_seconds=86_400)
    refusal = await act(table, 0, {"type": "table.stand_in", "player": 3})
    assert refusal.code == "time_left"
    with subscribed(table, 1):
        await clock.run_on(3600, store)
        await clock.elapse(0, table)
        assert table.current.table.host == 2


async def test_a_lobby_with_a_clock_keeps_its_host_for_that_long(open_registry, clock):
    registry = open_registry()
    table = await registry.table((await registry.create("wager", {"move_seconds": 600}, "s")).code)
    for name in ("Otter", "Heron"):
        await table.sit(name, None, "", name)
    with subscribed(table, 1):
        await clock.elapse(500, table)
        assert table.current.table.host == 2
        await clock.elapse(101, table)
        assert table.current.table.host == 3


async def test_an_owner_is_told_who_agreed_and_takes_the_seat_back(open_registry, store, clock):
    table = await dealt_table(open_registry())
    await agreed_claim(table)
    await clock.run_on(190, store)
    await clock.elapse(0, table)
    with pytest.raises(Refusal, match=r"passed to a new device\. Seat 0 agreed"):
        await table.player_for("token1")
    for _ in range(2):
        await seating.take_back(table, hash_token("token1"))
    assert (await table.player_for("token1")).id == 3
    for token in ("second device", "guessed"):
        with pytest.raises(Refusal):
            await seating.take_back(table, hash_token(token))


async def test_a_version_1_table_refuses_a_claim_that_only_its_asker_would_vote_on(
    open_registry, monkeypatch
):
    monkeypatch.setattr(reducer, "TABLE_RULES", 1)
    table = await dealt_table(open_registry())
    with pytest.raises(Refusal, match="own vote does not count"):
        await seating.claim(table, 1, None, "second device", "token0")


async def test_only_somebody_who_is_connected_can_be_expelled(open_registry):
    table = await dealt_table(open_registry(), people=3)
    expel = {"type": "table.expel", "player": 3}
    assert (await act(table, 0, expel, "first")).code == "player_away"
    with subscribed(table, 1):
        assert await act(table, 0, expel, "second") is None


async def test_a_late_change_of_choice_does_not_ask_to_undo_the_reveal(open_registry, version):
    table = await dealt_table(open_registry())
    await act(table, 0)
    controls = table._processor.state.views.of_reader(Reader(2))["controls"]
    (offer,) = (each for each in controls if each["label"] == "Change my choice")
    await act(table, 1)
    late = await act(table, 0, {"type": offer["type"], "prompt": offer["prompt"]})
    assert (late.code, table.current.table.requests) == ("stale_prompt", ())
