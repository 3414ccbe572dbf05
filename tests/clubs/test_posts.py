"""Posts to a club's channel, against a receiver on loopback."""

import asyncio
import json
import logging
import re

import pytest

from longtable.clubs import messages, posts
from tests.clubs.decree import Decree
from tests.clubs.members import send
from tests.people.person import on_sqlite
from tests.support.asking import Dark, Owls
from tests.support.edge import refusal
from tests.support.waiting import eventually

DISCORD, SLACK = "/api/webhooks/1/sesame", "/services/T/B/sesame"
PERIOD = posts.PERIOD_MS / 1000
HOSTILE = (
    "@everyone",
    "<@123> <!channel> <#C1>",
    "[a](https://example.org)",
    "<http://example.org|a>",
    "example.org :wave:",
    "**a** _b_ ~~c~~ `d` ||e||",
    "# a &amp; \\",
)


class LongNight(Dark):
    def seconds_allowed(self, state):
        return 86_400


class SlowOwls(Owls):
    first = LongNight()


@pytest.fixture
def games():
    return [Decree(), SlowOwls()]


@pytest.fixture
async def connect(club, receiver, monkeypatch):
    monkeypatch.setattr(posts, "_GAP_MS", 1)

    async def connect_to(path, language="en"):
        pasted = {"url": f" <{receiver.url}{path}>\n"}
        answer = await club.people[0].do("PUT", club.route(f"/webhook?lang={language}"), pasted)
        assert "sesame" not in str(answer)
        await eventually(lambda: receiver.posts)
        return receiver.posts.pop()

    return connect_to


async def state_becomes(club, state):
    async with asyncio.timeout(20):
        while (await club.get())["webhook"]["state"] != state:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def pass_periods(club, clock, count):
    """Returns once every job that has come due has been dealt with."""
    app = club.site.app
    await asyncio.gather(*app.clubs.posts._tasks)
    await clock.run_on(count * PERIOD, app.registry.store)
    async with asyncio.timeout(20):
        while await app.webhooks._queue.due(1) or app.webhooks._tasks:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_is_only_text_in_both_services(name):
    discord, slack = (
        json.loads(messages.payload(f"https://chat.example{path}", name, "https://here.example/c"))
        for path in (DISCORD, SLACK)
    )
    content, _, link = discord["content"].rpartition("\n")
    assert (link, discord["allowed_mentions"]) == ("<https://here.example/c>", {"parse": []})
    assert not set(re.sub(r"\\.", "", content)) & set("*_~`|<>[]#\\")
    assert re.sub(r"\\(.)", r"\1", content).replace("\u200b", "") == name
    section = slack["blocks"][0]["text"]
    assert (section["type"], section["text"]) == ("plain_text", slack["text"])
    assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)", slack["text"])
    for sent in (content, slack["text"]):
        assert not re.search(r"@\w|://|\.org|:wave", sent)


async def test_a_result_is_posted_once_and_nothing_from_before_the_webhook(
    club, connect, receiver, clock, monkeypatch
):
    spanish = club.site.app.registry.catalogue.languages.choose(["es"]).messages_of("server")
    monkeypatch.setitem(spanish, "{names} won {game}.", "Victoria de {names} en {game}.")
    earlier = await club.play("1 2 3", *club.people)
    clock.move(0.01)
    assert "Burrow" in (await connect(DISCORD, "es")).json["content"]
    table = await club.play("5 7 5", *club.people)
    for each in (table, earlier, table):
        await each.project()
    await pass_periods(club, clock, 2)
    (post,) = receiver.posts
    assert post.json["content"].replace("\\", "").splitlines() == [
        "Victoria de Heron en Decree.",
        *("1: Heron (7)", "2: Otter (5)", "2: Moth (5)"),
        f"<{club.site.api.url}/c/{club.id}>",
    ]
    await state_becomes(club, "working")


@on_sqlite
async def test_a_turn_is_posted_only_when_it_has_waited_for_somebody_who_is_away(
    club, connect, receiver, clock, site
):
    await connect(SLACK)
    table = await club.lobby(*club.people)
    await send(table, 0, "table.start")
    for turn in range(7):
        await pass_periods(club, clock, 0.4)
        await send(table, turn % 3, "declare", scores="1")
    assert receiver.posts == []
    await pass_periods(club, clock, 2)
    await pass_periods(club, clock, 9)
    assert [post.json["text"] for post in receiver.posts] == ["Decree is waiting for Heron."]
    assert table.current.code not in str(receiver.posts)

    await send(table, 1, "declare", scores="1")
    async with site.api.connect(table.current.code, await club.people[2].seat(table.current.code)):
        await pass_periods(club, clock, 2)
    await club.people[0].do("PUT", club.route("/webhook"), {"turns": False})
    await send(table, 2, "declare", scores="1")
    await pass_periods(club, clock, 2)
    assert len(receiver.posts) == 1


@on_sqlite
async def test_a_secret_step_is_posted_alike_whoever_is_asked(club, connect, receiver, clock):
    await connect(SLACK)
    asked = set()
    for seed in "abcd":
        table = await club.lobby(*club.people, game="owls", seed=seed)
        await send(table, 0, "table.start")
        asked.add(tuple(table.current.table.dealt.state.awake()))
    await pass_periods(club, clock, 2.1)
    assert len(asked) > 1
    assert [post.json["text"] for post in receiver.posts] == 4 * [
        "Owls has a secret turn. Otter, Heron and Moth should all look at the table."
    ]


@on_sqlite
async def test_only_allowed_hosts_are_taken_and_a_webhook_that_is_gone_gets_no_more(
    club, connect, receiver, clock, caplog
):
    caplog.set_level(logging.DEBUG, "longtable")
    url = receiver.url
    for wrong in (url.replace("http", "https"), url.replace("//", "//me@"), f"{url}/a b", "sesame"):
        answer = await club.people[0].ask("PUT", club.route("/webhook"), {"url": f"{wrong}/sesame"})
        assert refusal(answer) == (400, "bad_webhook")
        assert "sesame" not in answer.text
    receiver.answers = ["404 Not Found"]
    await connect(DISCORD)
    await state_becomes(club, "gone")
    await club.play("1 2 3", *club.people)
    await pass_periods(club, clock, 2)
    assert receiver.posts == []
    assert "status 404" in caplog.text
    assert "sesame" not in caplog.text
