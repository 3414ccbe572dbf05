import json
from dataclasses import replace
from itertools import count

import pytest

from longtable.engine import Pile, Refusal
from longtable.history.copies.forking import fork_game
from longtable.history.copies.importing import import_game
from longtable.live.fanout.frames import pong_frame
from longtable.push.pending_actions import pending_actions
from tests.support.asking import Owls
from tests.support.exports import whole_export
from tests.support.live import Mailbox, act, dealt_table, watch
from tests.support.waiting import eventually

pytestmark = pytest.mark.parametrize("store_kind", ["sqlite"])

HOOT = {"type": "hoot", "times": 1}
TIMES = ("at", "now", "deadline", "code", "seed_hash")


class TwoOwls(Owls):
    def start(self, setup, flow):
        birds = ("lark.0", "owl.1", "owl.2", "lark.1")
        cards = tuple(Pile("bird", (bird,), (seat,)) for seat, bird in enumerate(birds))
        return replace(super().start(setup, flow), cards=cards, spare=Pile("bird"))


def frames_of(mailbox):
    return [json.loads(mailbox.frames.get_nowait()) for _ in range(mailbox.frames.qsize())]


def without_times(value):
    if isinstance(value, dict):
        if str(value.get("path", "")).endswith("deadline"):
            return value["path"]
        return {key: without_times(part) for key, part in value.items() if key not in TIMES}
    return [without_times(part) for part in value] if isinstance(value, list | tuple) else value


async def dawn(table, clock, store):
    await clock.run_on(30, store)
    await clock.elapse(0, table)


async def night_as_seen_by_others(registry, clock, store, *, owls_hoot):
    """All that a lark and a spectator can get of a night and a morning, with the metrics."""
    table, moves = await dealt_table(registry, people=4, game="owls"), registry.counters.moves
    owls = table.current.table.position.state.awake()
    lark, ids = min({0, 1, 2, 3}.difference(owls)), map(str, count())
    sockets = [await watch(table, seat, take_state=False) for seat in (lark, None)]

    async def hoot(owl):
        if owls_hoot:
            own, before = await watch(table, owl), table.current.table
            clock.move(1)
            assert await act(table, owl, HOOT, next(ids), own) is None
            assert [frame["seq"] for frame in frames_of(own)] == [before.shown_seq]
            assert table.current.table.at == before.at

    await hoot(owls[0])
    await act(table, lark, {"type": "table.chat", "text": "Anyone up?"}, next(ids))
    await act(table, lark, {"type": "table.abandon"}, next(ids))
    await hoot(owls[1])
    assert table.current.table.window
    refusal, pushes = await act(table, lark, HOOT, next(ids)), pending_actions(table.current.table)
    await dawn(table, clock, store)
    for action in ({"type": "invite", "player": 1}, {"type": "table.undo"}):
        assert await act(table, 0, action, next(ids)) is None

    now, replays = table.current, registry.replays
    player, last = now.table.players[lark].id, now.table.shown_seq
    returning = Mailbox()
    table.admit(returning, now.table.players[lark], last - 3)
    with pytest.raises(Refusal) as too_far:
        now.require_record(last + 1)
    return without_times(
        {
            "frames": [frames_of(socket) for socket in (*sockets, returning)],
            "pong": pong_frame(table.seq_sent_to(sockets[0]), with_time=False),
            "replays": [await replays.stretch(now, player, at, 3) for at in range(5, last + 1)],
            "moves": await replays.moves(now, player, last - 3),
            "timeline": await replays.timeline(now.code),
            "refusals": [refusal.args, too_far.value.args],
            "pushes": sorted(pushes),
            "metric": registry.counters.moves - moves,
        }
    )


async def test_nobody_else_can_tell_whether_anyone_answered(open_registry, clock, store):
    registry = open_registry(TwoOwls())
    quiet = await night_as_seen_by_others(registry, clock, store, owls_hoot=False)
    busy = await night_as_seen_by_others(registry, clock, store, owls_hoot=True)
    for part, seen in quiet.items():
        assert busy[part] == seen, part
    assert sum(kind == "secret" for _, kind, _ in quiet["pushes"]) == 4


async def test_the_end_opens_the_log_and_repeats_no_news(open_registry, clock, store):
    table = await dealt_table(open_registry(TwoOwls()), people=4, game="owls")
    for owl in table.current.table.position.state.awake():
        await act(table, owl, HOOT)
    await dawn(table, clock, store)
    last_seen = table.current.table.shown_seq
    await act(table, 0, {"type": "table.chat", "text": "Enough"})
    await act(table, 0, {"type": "stop"})
    table.admit(returning := Mailbox(), None, last_seen)
    [state] = frames_of(returning)
    assert state["seq"] == table.current.head.seq == last_seen + 4
    assert [item["text"] for item in state["news"]] == ["Enough"]


async def test_a_copy_has_the_night_but_none_of_the_chat(open_registry, clock, store):
    registry = open_registry(TwoOwls())
    table = await dealt_table(registry, people=4, game="owls")
    await act(table, 1, HOOT)
    await dawn(table, clock, store)
    await act(table, 0, {"type": "invite", "player": 1})
    await table.chat.say(Mailbox(), table.current.table.host, "id", "club@0.1", "Psst", None)
    await act(table, 0, {"type": "stop"})
    now, catalogue = table.current, registry.catalogue
    exported = await whole_export(store, catalogue, now)
    assert b"Psst" not in exported
    [answered] = now.table.unseen
    imported = await import_game(store, catalogue, exported, "token")
    forked = await fork_game(store, catalogue, now, answered)
    copies = [(await registry.table(code)).current.table for code in (imported, forked)]
    assert copies[0].result == now.table.result
    assert (copies[1].shown_seq, len(copies[1].position.answers)) == (answered + 1, 1)
    for code in (imported, forked):
        assert await store.chat.posts(code, "club@0.1") == []


async def test_bots_answer_unseen_and_the_night_still_lasts(open_registry, clock, store):
    registry = open_registry(TwoOwls())
    table = await dealt_table(registry, people=1, bots=3, game="owls")
    spectator = await watch(table)
    await clock.elapse(0, table)
    position = table.current.table.position
    assert [move.seat for move in position.answers] == [1, 2]
    assert (frames_of(spectator), registry.workers.outcomes["done"]) == ([], 0)
    await dawn(table, clock, store)
    assert table.current.table.waiting == [0]


async def test_a_channels_lines_reach_only_those_they_were_written_for(open_registry, clock, store):
    table = await dealt_table(open_registry(Owls()), people=3, game="owls")
    await dawn(table, clock, store)
    players, ears = [p.id for p in table.current.table.players], [Mailbox() for _ in range(3)]
    for ear, player in zip(ears, players, strict=True):
        await table.chat.listen(ear, player)

    def heard(seat):
        return [line["text"] for frame in frames_of(ears[seat]) for line in frame["lines"]]

    for guest in (1, 2):
        await act(table, 0, {"type": "invite", "player": guest})
        await table.chat.say(ears[0], players[0], "id", f"club@0.{guest}", f"Hi {guest}", None)
        await eventually(lambda: table.chat._task is None)
    assert (heard(1), heard(2)) == (["Hi 1"], ["Hi 2"])
    with pytest.raises(Refusal, match="cannot talk"):
        await table.chat.say(ears[1], players[1], "late", "club@0.1", "Hello?", None)

    await table.chat.listen(returning := Mailbox(), players[1])
    assert frames_of(returning) == []
    await act(table, 0, {"type": "table.undo"})
    assert [line["text"] for line in json.loads(await returning.next())["lines"]] == ["Hi 1"]
    assert heard(2) == []
