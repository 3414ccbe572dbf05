"""Telling a site's function, and an operator's webhook, that a game has ended."""

import asyncio
import base64
import hmac
import threading
import time
from io import BytesIO

import pytest

from longtable import GameEnded, create_app
from longtable.catalogue.catalogue import Catalogue
from longtable.clock import now_ms
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.live.links.projections import Projector
from longtable.push.webhooks import sender
from longtable.store import backup_file
from longtable.web.limits import NO_ADDRESS_LIMITS
from longtable.web.settings import Settings, signed_webhook
from longtable_client import Server
from tests.conftest import WAGER
from tests.support import processes
from tests.support.clock import MovableClock
from tests.support.edge import edge
from tests.support.play import party
from tests.support.processes import ROOT, LongtableServer
from tests.support.wager import Wager
from tests.support.waiting import eventually
from tests.support.webhooks import webhook_receiver

KEY = bytes(range(32))
SECRET = f"whsec_{base64.b64encode(KEY).decode()}"


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.01)
    return MovableClock(monkeypatch)


def telling(folder, function=None, store=None, **more):
    settings = Settings(limits=NO_ADDRESS_LIMITS, on_game_end=function, **more)
    return edge(folder, settings, store=store)


async def played(*sites):
    async with party([site.api for site in sites], size=2) as group:
        await group.finish()
    return group


async def project(site, code):
    await (await site.app.registry.table(code)).project()


async def told_after_one_more(site, told):
    """The queue is taken in order, so whatever was wrongly in it is told before this game."""
    code = (await played(site)).code
    await eventually(lambda: code in [ended["table"] for ended in told])
    return [ended["table"] for ended in told if ended["table"] != code]


def is_signed(post):
    """As the Standard Webhooks specification says, without the library that signs."""
    signed = "{webhook-id}.{webhook-timestamp}.".format_map(post.headers).encode() + post.body
    right = base64.b64encode(hmac.digest(KEY, signed, "sha256")).decode()
    return post.headers["webhook-signature"] == f"v1,{right}"


async def test_a_game_is_told_once_with_its_result(tmp_path, store):
    told, before = [], now_ms()
    async with telling(tmp_path, told.append, store) as site:
        group = await played(site)
        await eventually(lambda: told)
        await site.api.rematch(group.code, group.seats[0].token)
        await project(site, group.code)
        assert await told_after_one_more(site, told) == [group.code]
    ended = told[0]
    assert before < ended.pop("started_at") < ended.pop("ended_at") < now_ms()
    assert ended.pop("id").startswith(group.code)
    assert ended == {
        "type": "game.ended",
        "table": group.code,
        "game": "wager",
        "ending": "finished",
        "standings": group.table["standings"],
        "seats": [
            {"name": f"Seat {n}", "bot": False, "stand_in": False, "user": None} for n in (0, 1)
        ],
        "forked_from": None,
        "seeded": False,
    }


def test_the_manual_describes_every_key():
    page = (ROOT / "docs/recipes/your-site.md").read_text(encoding="utf-8")
    assert [key for key in GameEnded.__annotations__ if f"`{key}`" not in page] == []


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_two_servers_tell_once_between_them(tmp_path, open_store):
    told = []
    async with (
        telling(tmp_path, told.append, await open_store()) as one,
        telling(tmp_path, told.append, await open_store()) as other,
    ):
        code = (await played(one, other)).code
        await asyncio.gather(project(one, code), project(other, code))
        await eventually(lambda: told)
        assert await told_after_one_more(one, told) == [code]


async def test_a_server_that_dies_at_the_last_move_is_made_up_for_days_later(
    tmp_path, clock, monkeypatch
):
    told = []
    with monkeypatch.context() as patch:
        patch.setattr(Projector, "update_soon", lambda *_: None)
        async with telling(tmp_path, told.append) as site:
            code = (await played(site)).code
    assert told == []
    clock.move(3 * 24 * 3600)
    async with telling(tmp_path, told.append):
        await eventually(lambda: told)
    assert [ended["table"] for ended in told] == [code]


async def test_news_that_a_stopped_server_had_not_queued_goes_with_its_backup(
    tmp_path, clock, monkeypatch
):
    told, file = [], BytesIO()
    with monkeypatch.context() as patch:
        patch.setattr(Projector, "update_soon", lambda *_: None)
        async with telling(tmp_path / "old", told.append) as old:
            code = (await played(old)).code
            await back_up(old.app.registry.store, file)
    async with telling(tmp_path / "new", told.append) as site:
        await restore(site.app.registry.store, Catalogue([Wager()]), backup_file.read(file))
        clock.move(2)
        await eventually(lambda: told)
    assert [ended["table"] for ended in told] == [code]


async def test_an_import_or_a_restore_is_not_told_but_a_fork_that_ends_is(tmp_path):
    told, file = [], tmp_path / "backup"
    async with telling(tmp_path / "old") as old:
        code = (await played(old)).code
        export = await old.api.export(code)
        with file.open("wb") as out:
            await back_up(old.app.registry.store, out)
    async with telling(tmp_path / "new", told.append) as site:
        with file.open("rb") as kept:
            await restore(site.app.registry.store, Catalogue([Wager()]), backup_file.read(kept))
        imported, _ = await site.api.import_game(export)
        for each in (code, imported):
            await project(site, each)
        assert await told_after_one_more(site, told) == []

        forked_at, fork = now_ms(), await site.api.fork(code, 8)
        async with site.api.connect(fork, (await site.api.sit(fork, "Al")).token) as player:
            for control in ("add_bot", "start", "abandon"):
                await player.act({"type": f"table.{control}"})
        await eventually(lambda: len(told) == 2)
    assert (told[1]["table"], told[1]["forked_from"]) == (fork, code)
    assert told[1]["started_at"] >= forked_at


async def test_a_function_that_blocks_or_raises_holds_up_nothing_and_is_tried_again(
    tmp_path, clock, caplog
):
    calls, released = [], threading.Event()

    def function(ended):
        calls.append(ended)
        if len(calls) == 1:
            released.wait(60)
            raise RuntimeError("The database is down.")

    async with telling(tmp_path, function) as site:
        first = (await played(site)).code
        await eventually(lambda: calls)
        assert await told_after_one_more(site, calls) == [first]
        released.set()
        await eventually(lambda: site.app.webhooks.outcomes["busy"])
        clock.move(6)
        await eventually(lambda: len(calls) == 3)
    assert calls[2] == calls[0]
    assert "The database is down." in caplog.text


async def test_a_function_that_never_returns_is_tried_again(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(sender, "CALL_SECONDS", 0.05)
    async with telling(tmp_path, lambda _: asyncio.Event().wait()) as site:
        await played(site)
        await eventually(lambda: site.app.webhooks.outcomes["busy"] == 1)
        clock.move(6)
        await eventually(lambda: site.app.webhooks.outcomes["busy"] == 2)


async def test_a_refused_post_is_signed_afresh_and_does_not_repeat_the_function(tmp_path, clock):
    told = []
    async with (
        webhook_receiver() as receiver,
        telling(tmp_path, told.append, webhook=signed_webhook(receiver.url, SECRET)) as site,
    ):
        receiver.answers.append("404 Not Found")
        await played(site)
        await eventually(lambda: told and site.app.webhooks.outcomes["busy"])
        clock.move(6)
        await eventually(lambda: site.app.webhooks.outcomes["sent"] == 2)
    first, second = receiver.posts
    assert [first.json] == [second.json] == told
    assert first.headers["webhook-id"] == second.headers["webhook-id"] == told[0]["id"]
    assert int(second.headers["webhook-timestamp"]) >= int(first.headers["webhook-timestamp"]) + 5
    assert is_signed(first) and is_signed(second)


async def test_serve_posts_to_the_webhook_in_its_environment(tmp_path, monkeypatch):
    async with webhook_receiver() as receiver:
        environment = processes.clean_environment(
            LONGTABLE_WEBHOOK=f"{receiver.url}/hook?a=1", LONGTABLE_WEBHOOK_SECRET=SECRET
        )
        monkeypatch.setattr(processes, "clean_environment", lambda: environment)
        with LongtableServer(tmp_path, "--game", WAGER) as node:
            async with Server(node.url) as api, party(api, size=2) as group:
                await group.finish()
            await eventually(lambda: receiver.posts)
    (post,) = receiver.posts
    assert (post.path, post.json["table"]) == ("/hook?a=1", group.code)
    assert is_signed(post)
    assert SECRET[6:] not in node.output and "/hook" not in node.output
    assert abs(int(post.headers["webhook-timestamp"]) - time.time()) < 300


@pytest.mark.parametrize("typed", [SECRET, f" {SECRET}\r\n", SECRET[6:], SECRET.rstrip("=")])
def test_a_secret_is_read_as_it_may_be_pasted(typed):
    assert signed_webhook("http://127.0.0.1/hook", typed).key == KEY


@pytest.mark.parametrize(
    ("url", "secret", "words"),
    [
        ("http://127.0.0.1/hook", None, "together"),
        (None, SECRET, "together"),
        ("127.0.0.1/sesame", SECRET, "must look like"),
        ("http://me:sesame@127.0.0.1/", SECRET, "no user or password"),
        ("http://127.0.0.1:port/sesame", SECRET, "must look like"),
        ("http://127.0.0.1/hook", "open sesame, a long phrase that is no base64", "openssl"),
        ("http://127.0.0.1/hook", "whsec_sesame", "24 to 64"),
    ],
)
def test_a_bad_webhook_is_refused_without_being_quoted(tmp_path, url, secret, words):
    with pytest.raises(ValueError, match=words) as refused:
        create_app(tmp_path, webhook=url, webhook_secret=secret)
    assert "sesame" not in str(refused.value)
