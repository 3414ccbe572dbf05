"""The queue of outgoing webhooks, against a receiver on loopback."""

import asyncio
import logging

import orjson
import pytest

from longtable.clock import now_ms
from longtable.push.webhooks import sender
from longtable.push.webhooks.queue import KEPT_MS, LEASE_MS, Job, Lane
from longtable.push.webhooks.sender import Post, Webhooks
from tests.support.clock import MovableClock
from tests.support.waiting import eventually
from tests.support.webhooks import webhook_receiver

LANE = Lane("one", 1, 100)
on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])


class Echo:
    def __init__(self, url):
        self.url, self.outcomes = url, []

    async def post_for(self, job):
        return Post(self.url, orjson.dumps(job.id))

    async def tried(self, job, post, outcome):
        self.outcomes.append(outcome)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.005)
    return MovableClock(monkeypatch)


@pytest.fixture
async def receiver():
    async with webhook_receiver() as running:
        yield running


@pytest.fixture
def echo(receiver):
    return Echo(f"{receiver.url}/hook/sesame")


@pytest.fixture
async def start(store, echo, clock):
    started = []

    def start_one():
        started.append(Webhooks(store))
        started[-1].sources["echo"] = echo
        return started[-1]

    yield start_one
    for each in started:
        await each.close(0)


def job(id="a"):
    return Job("echo", id, now_ms(), {})


async def test_jobs_added_on_three_servers_are_each_sent_once_and_then_cleared_away(
    start, store, receiver, echo, clock
):
    servers, jobs = [start() for _ in range(3)], [job(str(n)) for n in range(20)]
    await asyncio.gather(*(server.add(each, LANE) for server in servers for each in jobs))
    await eventually(lambda: len(echo.outcomes) >= 20)
    await servers[0].add(jobs[0], LANE)
    clock.move(KEPT_MS / 1000)
    async with asyncio.timeout(20):
        while await store.documents.page("webhooks", 1):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    await servers[0].add(jobs[0], LANE)
    assert await store.documents.page("webhooks", 1) == []
    assert sorted(post.json for post in receiver.posts) == sorted(each.id for each in jobs)


async def test_a_job_outlives_a_server_that_stopped_while_sending_it(start, receiver, echo, clock):
    receiver.answers, first = [None], start()
    await first.add(job(), LANE)
    await eventually(lambda: receiver.posts)
    await first.close(0)
    start()
    clock.move(LEASE_MS / 1000)
    await eventually(lambda: echo.outcomes == ["sent"])


@on_sqlite
async def test_retries_back_off_obey_retry_after_and_end(start, receiver, echo, clock, caplog):
    caplog.set_level(logging.DEBUG)
    receiver.answers = ["429 Slow Down\r\nretry-after: 20", *["503 Down"] * 9]
    await start().add(job(), LANE)
    for tries, wait in enumerate((20, *sender.RETRY_SECONDS[1:]), 1):
        await eventually(lambda tries=tries: len(echo.outcomes) == tries)
        clock.move(wait - 10)
        await asyncio.sleep(0.02)
        assert len(receiver.posts) == tries
        clock.move(10)
    await eventually(lambda: echo.outcomes == [*["busy"] * 7, "failed"])
    assert "status 503" in caplog.text
    assert "sesame" not in caplog.text


@on_sqlite
async def test_a_redirect_is_not_followed_and_a_silent_receiver_holds_up_no_other_job(
    start, receiver, echo, monkeypatch
):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 1)
    receiver.answers = [None, f"307 Moved\r\nlocation: {receiver.url}/other", "404 Not Found"]
    server = start()
    for count, id in enumerate("abc", 1):
        await server.add(job(id), LANE)
        await eventually(lambda count=count: len(receiver.posts) == count)
    await eventually(lambda: sorted(echo.outcomes) == ["busy", "failed", "gone"])
    assert {post.path for post in receiver.posts} == {"/hook/sesame"}


@on_sqlite
async def test_a_lane_spaces_its_jobs_and_a_full_one_drops_only_its_own(start, receiver, clock):
    server, slow = start(), Lane("slow", 600_000, 2)
    await server.add(job("a"), slow)
    for id in "bcde":
        await server.add(job(id), slow)
    await server.add(job("other"), LANE)
    await eventually(lambda: {post.json for post in receiver.posts} == {"a", "other"})
    assert server.outcomes["dropped"] >= 2
    clock.move(600)
    await eventually(lambda: [post.json for post in receiver.posts[2:]] == ["b"])
