import asyncio

from longtable.live.commands import batching
from longtable.live.commands.batching import CommandBatcher
from tests.support.live import act, dealt_table


async def test_the_first_command_starts_at_once_and_those_close_behind_it_start_together():
    batcher, started = CommandBatcher(), []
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
    first.last_used = slow.last_used = -3600
    assert await act(first, first.current.table.waiting[0]) is None
    held = act(slow, slow.current.table.waiting[0])
    assert await act(racing, racing.current.table.waiting[0]) is None
    assert not held.done()
