"""A command is stored before anyone sees it, and applies once whatever the store does."""

import asyncio
from dataclasses import dataclass, replace

import pytest

from longtable.live import seating
from longtable.live.fanout.outbox import Close
from longtable.store import StoreUnavailable
from tests.support.live import act, dealt_table, is_silent, next_frame, play, watch
from tests.support.wager import Bid, Wager


async def test_nothing_is_shown_or_acknowledged_until_it_is_stored(
    open_registry, store, monkeypatch
):
    table = await dealt_table(open_registry())
    mover, spectator, seq = await watch(table, 0), await watch(table), table.current.head.seq
    reached, gate, append = asyncio.Event(), asyncio.Event(), store.log.append

    async def held(*arguments):
        reached.set()
        await gate.wait()
        return await append(*arguments)

    monkeypatch.setattr(store.log, "append", held)
    done = act(table, 0, id="x", sender=mover)
    await reached.wait()
    assert await is_silent(mover)
    assert await is_silent(spectator)
    assert (await next_frame(await watch(table, take_state=False)))["seq"] == seq
    gate.set()
    await done
    assert (await next_frame(mover))["acks"] == ["x"]
    assert await next_frame(spectator) == {
        "t": "patch",
        "seq": seq + 1,
        "ops": [{"op": "replace", "path": "/table/waiting", "value": [1]}],
    }


@pytest.mark.parametrize("landed", [True, False])
async def test_an_unanswered_append_applies_once_with_no_error(
    open_registry, store, monkeypatch, landed
):
    table = await dealt_table(open_registry())
    mover, seq, append = await watch(table, 0), table.current.head.seq, store.log.append

    async def times_out_once(*arguments):
        monkeypatch.undo()
        if landed:
            await append(*arguments)
        raise StoreUnavailable("timed out")

    monkeypatch.setattr(store.log, "append", times_out_once)
    assert await act(table, 0, id="x", sender=mover) is None
    frame = await next_frame(mover)
    assert (frame["t"], frame["seq"], frame["acks"]) == ("patch", seq + 1, ["x"])
    assert await is_silent(mover)
    assert len(await store.log.read(table.current.code, 1, 100)) == seq + 1


async def test_an_old_id_is_still_known_after_a_restart(open_registry):
    table = await dealt_table(open_registry())
    await act(table, 0, id="first")
    await play(table, 8)
    table = await open_registry().table(table.current.code)
    mover, seq = await watch(table, 0), table.current.head.seq
    # Under that id, both a move that is legal now and one that is not apply nothing.
    for action in (None, {"type": "nonsense"}):
        await act(table, 0, action, id="first", sender=mover)
        assert await next_frame(mover) == {"t": "patch", "seq": seq, "ops": [], "acks": ["first"]}


async def test_commands_sent_again_after_a_lost_refusal_keep_their_order(open_registry):
    registry = open_registry()
    table = await registry.table((await registry.create("wager", {}, None)).code)
    await table.sit("Otter", None, "", "token")
    for _ in range(2):
        assert (await act(table, 0, {"type": "table.start"}, "1")).code == "too_few_players"
        assert await act(table, 0, {"type": "table.add_bot"}, "2") is None
    assert (table.current.table.status, table.current.head.seq) == ("lobby", 3)
    assert await act(table, 0, {"type": "table.start"}, "3") is None


async def test_two_players_may_use_the_same_id(open_registry):
    table = await dealt_table(open_registry())
    seq = table.current.head.seq
    await asyncio.gather(act(table, 0, id="1"), act(table, 1, id="1"))
    assert table.current.head.seq == seq + 2


@dataclass(frozen=True)
class RaisingBid(Bid):
    def resolve(self, state, moves, flow):
        raise KeyError(state.deck.cards[0])


@dataclass(frozen=True)
class UnshowableBid(Bid):
    def resolve(self, state, moves, flow):
        return replace(super().resolve(state, moves, flow), note=state.deck)


@pytest.mark.parametrize("bid", [RaisingBid(), UnshowableBid()], ids=repr)
async def test_a_fault_in_the_rules_stores_nothing_and_tells_no_secret(open_registry, store, bid):
    game = Wager()
    game.bid = bid
    table = await dealt_table(open_registry(game))
    await act(table, 0)
    seq = table.current.head.seq
    refusal = await act(table, 1)
    assert refusal.code == "rules_error"
    assert "card." not in refusal.message
    assert len(await store.log.read(table.current.code, 1, 100)) == seq == table.current.head.seq


@pytest.mark.parametrize("dropped", [False, True])
async def test_a_command_that_waits_while_its_seat_passes_on_is_refused(open_registry, dropped):
    table = await dealt_table(open_registry())
    old = await watch(table, 1)
    request = await seating.claim(table, 1, "Newcomer", "new token")
    agree = {"type": "table.agree", "request": request}
    act(table, 0, agree, "a")
    act(table, 1, agree, "b")
    late = act(table, 1, {"type": "table.leave"}, "late", old)
    if dropped:
        old.close(Close.TRY_AGAIN)
    refusal = await late
    assert (await table.player_for("new token")).name == "Newcomer"
    assert refusal.code == "unseated"


@pytest.mark.parametrize("options", [{}, {"move_seconds": 600}])
async def test_a_move_that_lands_unanswered_counts_as_any_other(
    open_registry, store, monkeypatch, options
):
    registry, seen, undo, append = open_registry(), [], {"type": "table.undo"}, store.log.append
    table = await dealt_table(registry, **options)
    assert await act(table, 0, undo, "early")
    await act(table, 1)
    registry.observers.append(lambda before, after: seen.append((before.waiting, after.waiting)))

    async def lands_and_times_out(*arguments):
        monkeypatch.undo()
        await append(*arguments)
        await asyncio.sleep(0.002)  # So that the next attempt is dated later.
        raise StoreUnavailable("timed out")

    monkeypatch.setattr(store.log, "append", lands_and_times_out)
    assert await act(table, 0) is None
    assert seen == [([0], table.current.table.waiting)]
    assert table.current.head == (await store.log.last(table.current.code)).head
    assert (await act(table, 0, undo, "early")).code == "not_offered"
