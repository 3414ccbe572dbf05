"""Sending patches to many spectators."""

import asyncio
import json
from itertools import pairwise
from random import Random

import jsonpatch

from longtable.live.fanout import spectators as spectators_module
from longtable.live.fanout.outbox import Close
from longtable.live.fanout.patches import patch_frames, state_frame
from longtable.live.fanout.spectators import SpectatorBroadcaster
from longtable.live.fanout.subscribers import Subscribers
from longtable.table.views.builder import Reader, Views
from tests.support.live import Mailbox, dealt_table, play


async def views_of_a_game(open_registry, moves):
    table = await dealt_table(open_registry())
    found = [Views.of_everyone(table.current.rules, table.current.table)]
    for _ in range(moves):
        await play(table, 1)
        found.append(Views.of_everyone(table.current.rules, table.current.table))
    return found


def heard(mailbox):
    return [json.loads(mailbox.frames.get_nowait()) for _ in range(mailbox.frames.qsize())]


def admitted(subscribers, views, viewer=None):
    mailbox = Mailbox()
    reader = viewer and Reader(viewer)
    subscribers.admit(mailbox, reader, state_frame(views, reader, views.table.seq))
    return mailbox


def send(subscribers, before, after):
    subscribers.send(before, after, patch_frames(before, after))


async def test_players_hear_first_and_a_crowd_gets_a_burst_as_one_patch(open_registry):
    first, *later = await views_of_a_game(open_registry, 4)
    subscribers = Subscribers(SpectatorBroadcaster())
    spectators = [admitted(subscribers, first) for _ in range(2 * spectators_module.SENDS_A_TURN)]
    player = admitted(subscribers, first, first.table.players[0].id)
    for before, after in pairwise([first, *later]):
        send(subscribers, before, after)
    assert len(heard(player)) == 5
    assert subscribers.lagging_seq(spectators[0]) == first.table.seq
    await asyncio.sleep(0)
    assert sum(each.frames.qsize() == 2 for each in spectators) == spectators_module.SENDS_A_TURN
    await asyncio.sleep(0)
    for spectator in spectators:
        assert [frame["seq"] for frame in heard(spectator)] == [
            first.table.seq,
            later[-1].table.seq,
        ]


async def test_whenever_a_spectator_comes_it_ends_with_the_true_view_and_all_the_news(
    open_registry, monkeypatch
):
    monkeypatch.setattr(spectators_module, "SENDS_A_TURN", 5)
    first, *later = await views_of_a_game(open_registry, 20)
    subscribers, random = Subscribers(SpectatorBroadcaster()), Random(1)
    spectators = [admitted(subscribers, first) for _ in range(30)]
    for before, after in pairwise([first, *later]):
        send(subscribers, before, after)
        for _ in range(random.randrange(4)):
            await asyncio.sleep(0)
        subscribers.release(spectators.pop(random.randrange(len(spectators))))
        spectators.append(admitted(subscribers, after))
    for _ in range(50):
        await asyncio.sleep(0)
    assert len(subscribers) == len(spectators)
    for spectator in spectators:
        state, *patches = heard(spectator)
        view = jsonpatch.apply_patch(state["view"], [op for p in patches for op in p["ops"]])
        assert view == json.loads(json.dumps(later[-1].view(None)))
        news = [item for patch in patches for item in patch.get("news", [])]
        assert news == json.loads(json.dumps(later[-1].news(None, state["seq"])))


async def test_a_patch_that_cannot_be_made_costs_only_its_own_crowd_a_reconnection(open_registry):
    first, second, third = await views_of_a_game(open_registry, 2)
    broadcaster = SpectatorBroadcaster()
    broken, sound = Subscribers(broadcaster), Subscribers(broadcaster)
    unlucky, lucky = (
        [admitted(each, first) for _ in range(spectators_module.FEW + 1)]
        for each in (broken, sound)
    )
    send(broken, first, second)
    send(broken, second, third)
    send(sound, first, second)
    # A game can cause this by changing a view that it has already returned.
    third.shared["game"] = {"state": object()}
    await asyncio.sleep(0)
    assert {heard(each)[-1]["seq"] for each in lucky} == {second.table.seq}
    assert {each.closed for each in unlucky} == {Close.TRY_AGAIN}
    for each in unlucky:
        broken.release(each)
    assert not broken
