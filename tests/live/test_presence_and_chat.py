"""Who is connected, and chat that is kept outside the log."""

import pytest

from longtable.engine import Refusal
from longtable.live.fanout import subscription as subscription_module
from longtable.live.limits import Limits
from longtable.store import StoreUnavailable
from tests.support.live import Mailbox, act, dealt_table, is_silent, next_frame, subscribed, watch
from tests.support.table_driver import Pottering
from tests.support.waiting import eventually


async def listening(table, seat):
    outbox = await watch(table, seat)
    await table.chat.listen(outbox, None if seat is None else table.current.table.players[seat].id)
    return outbox


async def heard(outbox):
    return [line["text"] for line in (await next_frame(outbox))["lines"]]


async def test_a_page_that_goes_quiet_is_away_until_it_speaks(open_registry, monkeypatch):
    monkeypatch.setattr(subscription_module, "QUIET_SECONDS", 0.05)
    table = await dealt_table(open_registry())
    with subscribed(table, 0, presence=True) as phone, subscribed(table, 1):
        assert table.connected == {2, 3}
        await eventually(lambda: table.connected == {3})
        phone.heard()
        assert table.connected == {2, 3}
    assert table.connected == set()


async def test_a_seat_on_two_devices_is_connected_while_either_is(open_registry):
    table = await dealt_table(open_registry())
    with subscribed(table, 0):
        with subscribed(table, 0):
            pass
        assert table.connected == {2}


async def test_a_side_channel_leaves_no_trace_outside_it_and_survives_a_restart(open_registry):
    registry = open_registry(Pottering())
    table = await dealt_table(registry, 3, game="pottering")
    outsider, speaker, ally, crowd = [await listening(table, seat) for seat in (0, 1, 2, None)]
    assert [await heard(outbox) for outbox in (speaker, ally, crowd)] == [[], [], []]
    head, moves = table.current.head, registry.counters.moves
    for _ in range(2):
        await table.chat.say(speaker, 3, "a", "plot", "Go left", None)
        assert await heard(speaker) == ["Go left"]
    assert await heard(ally) == ["Go left"]
    assert [await is_silent(outbox) for outbox in (outsider, ally, crowd)] == [True] * 3
    assert ((await table.refresh()).head, registry.counters.moves) == (head, moves)
    table = await open_registry(Pottering()).table(table.current.code)
    await table.chat.say(Mailbox(), 3, "a", "plot", "Go left", None)
    assert await heard(await listening(table, 2)) == ["Go left"]


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_a_read_that_fails_after_its_notice_is_tried_again(
    open_registry, store, open_store, monkeypatch
):
    def fail_while_down(read):
        async def flaky(*arguments):
            if is_down:
                failed.add(read)
                raise StoreUnavailable("its replicas are behind")
            return await read(*arguments)

        monkeypatch.setattr(read.__self__, read.__name__, flaky)

    table, elsewhere = await dealt_table(open_registry()), await open_store()
    crowd = await listening(table, None)
    assert await heard(crowd) == []
    await elsewhere.presence.announce(table.current.code, b'{"connected":[3],"watching":0}')
    await eventually(lambda: table.connected == {3})
    is_down, failed = True, set()
    fail_while_down(store.chat.posts)
    fail_while_down(store.presence.elsewhere)
    await elsewhere.chat.post(table.current.code, "spectators", "key", b'{"text":"Bravo"}')
    await elsewhere.presence.announce(table.current.code, None)
    await eventually(lambda: len(failed) == 2)
    is_down = False
    await eventually(lambda: table.connected == set())
    assert await heard(crowd) == ["Bravo"]


async def test_spectators_talk_only_to_each_other_until_the_host_mutes_them(open_registry):
    table = await dealt_table(open_registry(Pottering()), game="pottering")
    player, crowd = await listening(table, 0), await listening(table, None)
    await heard(crowd)
    await table.chat.say(crowd, None, "a", "spectators", "<b>hello</b>", "Heron")
    assert await heard(crowd) == ["<b>hello</b>"]
    assert await is_silent(player)
    await act(table, 0, {"type": "table.mute_spectators"})
    with pytest.raises(Refusal, match="muted"):
        await table.chat.say(crowd, None, "b", "spectators", "hello", None)


@pytest.mark.parametrize("store_kind", ["sqlite"])
@pytest.mark.parametrize(
    ("viewer", "channel", "text", "code"),
    [
        (2, "plot", "a", "not_your_channel"),
        (2, "nowhere", "a", "not_your_channel"),
        (2, "spectators", "a", "not_your_channel"),
        (None, "plot", "a", "not_your_channel"),
        (3, "plot", "", "bad_choice"),
        (3, "plot", "a" * 501, "bad_choice"),
    ],
)
async def test_a_refused_line_is_not_kept(open_registry, store, viewer, channel, text, code):
    table = await dealt_table(open_registry(Pottering()), game="pottering")
    with pytest.raises(Refusal) as caught:
        await table.chat.say(Mailbox(), viewer, "a", channel, text, None)
    assert (caught.value.code, await store.chat.posts(table.current.code, channel)) == (code, [])


async def test_a_chat_flood_stops_only_that_players_chat_and_a_retry_is_still_acked(open_registry):
    table = await dealt_table(open_registry(limits=Limits(chat=(0.001, 3))))
    line = {"type": "table.chat", "text": "hello"}
    answers = [await act(table, 0, line, f"line{n}") for n in (0, 1, 2, 3, 0)]
    assert [answer and answer.code for answer in answers] == [None] * 3 + ["rate_limited", None]
    assert len(table.current.table.chat) == 3
    assert await act(table, 0) is await act(table, 1, line) is None
