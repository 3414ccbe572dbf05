import asyncio

from longtable.live.commands import batching
from longtable.live.commands.batching import CommandBatcher
from longtable.live.overload import OverloadMonitor
from tests.support.asking import Owls
from tests.support.live import act, dealt_table


async def test_an_idle_server_starts_every_command_at_once():
    batcher, started = CommandBatcher(OverloadMonitor()), []
    for _ in range(3):
        batcher.start_soon(lambda: started.append("one"))
    assert len(started) == 3


async def test_on_a_busy_server_the_commands_close_behind_the_first_start_together():
    load = OverloadMonitor()
    load.busy = 1
    batcher, started = CommandBatcher(load), []
    second = asyncio.Event()
    batcher.start_soon(lambda: started.append("first"))
    batcher.start_soon(second.set)
    batcher.start_soon(lambda: started.append("third"))
    assert (started, second.is_set()) == (["first"], False)
    await second.wait()
    assert started == ["first", "third"]


async def test_a_table_that_plays_at_full_speed_never_waits_for_a_batch(open_registry, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SECONDS", 3600)
    monkeypatch.setattr("longtable.live.table._RACING_SECONDS", 60)
    registry = open_registry()
    first, slow, racing = [await dealt_table(registry) for _ in range(3)]
    first._shown_at = slow._shown_at = -3600
    registry.overload.busy = 1
    assert await act(first, first.current.table.waiting[0]) is None
    held = act(slow, slow.current.table.waiting[0])
    assert await act(racing, racing.current.table.waiting[0]) is None
    assert not held.done()


async def test_a_secret_answer_does_not_show_in_how_long_others_wait(open_registry, monkeypatch):
    monkeypatch.setattr("longtable.live.table._RACING_SECONDS", 60)
    table = await dealt_table(open_registry(Owls()), people=4, game="owls")
    owls = table.current.table.position.state.awake()
    lark, hoot = min({0, 1, 2, 3}.difference(owls)), {"type": "hoot", "times": 1}
    table._shown_at = -3600
    assert await act(table, owls[0], hoot) is None
    batched = []
    monkeypatch.setattr(CommandBatcher, "start_soon", lambda _, start: batched.append(start()))
    assert await act(table, lark, hoot)
    assert batched
