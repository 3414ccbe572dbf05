import asyncio
from types import SimpleNamespace

import pytest

from longtable.live import limits as live_limits
from longtable.web.guards import allowances, heavy_queue
from longtable.web.guards.allowances import Allowance, OpenCounts, OverLimit, address_of
from longtable.web.guards.heavy_queue import HeavyQueue
from longtable.web.limits import NO_ADDRESS_LIMITS, AddressLimits, Rate


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.1)
    monkeypatch.setattr(live_limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def taken(allowance, address, most=1000):
    for count in range(most):
        try:
            allowance.take(address)
        except OverLimit:
            return count
    return most


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:0:1:aaaa::1", "2001:db8:0:1::/64"),
        ("2001:DB8:0:1:bbbb::2%eth0", "2001:db8:0:1::/64"),
        ("2001:db8:0:2::1", "2001:db8:0:2::/64"),
        ("anything else", "unknown"),
    ],
)
def test_the_address_that_a_host_is_counted_against(host, address):
    assert address_of(host) == address


def test_an_allowance_refills_at_its_rate_and_no_further_than_full(clock):
    allowance = Allowance(AddressLimits(tables=Rate(5, 7)), "tables")
    assert (taken(allowance, "a"), taken(allowance, "b")) == (5, 5)
    with pytest.raises(OverLimit, match="Try again in 9 seconds"):
        allowance.take("a")
    clock.now += 20
    assert taken(allowance, "a") == 2
    clock.now += 3600
    assert taken(allowance, "a") == 5


def test_a_debt_is_paid_off_before_anything_more_is_allowed(clock):
    allowance = Allowance(AddressLimits(work_seconds=Rate(5, 60)), "work_seconds")
    allowance.charge("a", 15)
    clock.now += 10
    assert taken(allowance, "a") == 0
    clock.now += 1.5
    assert taken(allowance, "a") == 1


def test_with_limits_off_nothing_runs_out():
    assert taken(Allowance(NO_ADDRESS_LIMITS, "tables"), "a") == 1000


def test_memory_is_bounded_however_many_addresses_come(clock):
    allowance, held = Allowance(AddressLimits(tables=Rate(1, 1)), "tables"), OpenCounts()
    for number in range(allowances.MOST_REMEMBERED + 500):
        allowance.take(str(number))
        held.add(str(number))
        held.remove(str(number))
    assert len(allowance._buckets) == allowances.MOST_REMEMBERED
    assert not held._counts


async def test_one_address_cannot_keep_another_from_its_turn():
    queue, running, finish = HeavyQueue(most_an_address=10), [], asyncio.Event()

    async def work(address):
        with queue.place(address):
            async with queue.turn(address):
                running.append(address)
                await finish.wait()

    tasks = [asyncio.create_task(work(address)) for address in "a" * 10 + "bcd"]
    await asyncio.sleep(0)
    assert running == ["a", "a", "b", "c"]
    with pytest.raises(OverLimit, match="too much at once"):
        await work("a")
    finish.set()
    await asyncio.gather(*tasks)
    assert running[4] == "d"
    assert not queue._own


async def test_waiting_in_the_queue_times_out_but_running_does_not(monkeypatch):
    monkeypatch.setattr(heavy_queue, "LONGEST_WAIT_SECONDS", 0.01)
    queue = HeavyQueue(most_an_address=10)
    with queue.place("a"):
        async with queue.turn("a"), queue.turn("a"):
            with pytest.raises(OverLimit) as refused:
                async with queue.turn("a"):
                    pass
    assert refused.value.code == "overloaded"
