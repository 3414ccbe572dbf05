import asyncio
import threading

import pytest

from longtable.engine import Chance, random_action
from tests.support.live import act, dealt_table, next_frame, play, watch
from tests.support.wager import Wager
from tests.support.waiting import eventually


async def finish_with_bots(table):
    watcher = await watch(table)
    while table.current.table.status == "playing":
        if 0 in table.current.table.waiting:
            assert await act(table, 0) is None
        await next_frame(watcher)


async def test_a_bot_sees_only_what_its_seat_would_be_sent(open_registry):
    sights = []

    class Watched(Wager):
        def bot(self, sight, chance):
            sights.append(sight)
            return random_action(sight.offers, chance)

    table = await dealt_table(open_registry(Watched()), people=1, bots=1)
    hands = table.current.table.position.state.hands
    await finish_with_bots(table)
    assert sights[0].own == {"hand": list(hands[1]), "die": None}
    assert not [card for card in hands[0] if f"'{card}'" in repr(sights)]


@pytest.mark.parametrize("mistake", [lambda: 1 / 0, lambda: {"type": "nonsense"}])
async def test_a_broken_bot_does_not_stall_its_table(open_registry, mistake, caplog):
    class Broken(Wager):
        def bot(self, sight, chance):
            return mistake()

    table = await dealt_table(open_registry(Broken()), people=1, bots=2)
    await finish_with_bots(table)
    assert "it plays at random" in caplog.text


async def test_a_thinking_bot_holds_up_no_table_and_carries_on_after_a_restart(open_registry):
    thinking, done = threading.Event(), threading.Event()

    class Slow(Wager):
        def bot(self, sight, chance):
            thinking.set()
            done.wait()
            return random_action(sight.offers, chance)

    registry = open_registry(Slow())
    try:
        table = await dealt_table(registry, people=1, bots=1)
        await asyncio.to_thread(thinking.wait)
        await play(await dealt_table(registry), 5)
        await act(table, 0)
        assert table.current.table.waiting == [1]
        restarted = await open_registry().table(table.current.code)
    finally:
        done.set()
    await finish_with_bots(restarted)
    assert restarted.current.head.seq == 4 + 8 * 3


async def test_a_bot_that_was_thinking_through_a_pause_waits_again_after_it(open_registry, clock):
    thinking, done = threading.Event(), threading.Event()

    class Slow(Wager):
        def bot(self, sight, chance):
            thinking.set()
            done.wait()
            return random_action(sight.offers, chance)

    table = await dealt_table(open_registry(Slow()), people=1, bots=1, bot_seconds=10)
    try:
        clock.move(10)
        table.scheduler.review()
        await asyncio.to_thread(thinking.wait)
        for control in ("table.pause", "table.resume"):
            assert await act(table, 0, {"type": control}) is None
    finally:
        done.set()
    await clock.elapse(0, table)
    assert table.current.table.waiting == [0, 1]
    await clock.elapse(10, table)
    assert table.current.table.waiting == [0]


async def test_a_bot_plays_at_its_level_and_a_quick_search_still_fills_the_pause(
    open_registry, monkeypatch
):
    asked = []

    def quick_bot(rules, table, seat, level, should_stop):
        asked.append((level, should_stop()))
        return random_action(table.position.offers[seat], Chance(""))

    monkeypatch.setattr("longtable.live.scheduling.automatic_moves.bot_action", quick_bot)
    table = await dealt_table(open_registry(), people=1, bots=1, bot_level="hard", bot_seconds=0.2)
    await eventually(lambda: table.current.table.waiting == [0])
    assert asked == [("hard", False)]
    assert table.current.table.at - table.current.table.asked_at >= 190
