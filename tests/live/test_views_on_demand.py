"""A seat's view is built while somebody needs it, and its details when they are asked for."""

import asyncio
import json

import jsonpatch
import pytest

from longtable.engine import Refusal
from longtable.engine.data.encoding import encode
from longtable.table.views.builder import view
from tests.support.live import Mailbox, act, dealt_table, next_frame, play, watch
from tests.support.wager import Wager


@pytest.fixture
def built(monkeypatch):
    """The seats whose views have been built."""
    seats, seat_view = [], Wager.seat_view

    def counting(self, scene, seat):
        seats.append(seat)
        return seat_view(self, scene, seat)

    monkeypatch.setattr(Wager, "seat_view", counting)
    return seats


def break_view_of(monkeypatch, broken):
    seat_view = Wager.seat_view
    monkeypatch.setattr(
        Wager, "seat_view", lambda *given: 1 / 0 if given[2] == broken else seat_view(*given)
    )


def whole_view(table, seat):
    return json.loads(encode(view(table.current.rules, table.current.table, seat)))


async def test_only_seats_that_are_connected_or_waited_for_get_a_view(open_registry, built):
    table = await dealt_table(open_registry(), people=3)
    socket = await watch(table, 2)
    built.clear()
    await act(table, 0, {"type": "table.chat", "text": "Hello"})
    assert set(built) == set(table.current.table.waiting) - {2}
    table.subscribers.release(socket)
    built.clear()
    await play(table, 1)
    assert sorted(built) == table.current.table.waiting


async def test_a_move_is_refused_if_the_seat_that_it_would_wait_for_cannot_be_shown(
    open_registry, monkeypatch
):
    table = await dealt_table(open_registry())
    seq, (seat, *_) = table.current.table.seq, table.current.table.waiting
    monkeypatch.setattr(Wager, "seat_view", lambda *_: 1 / 0)
    assert (await act(table, seat)).code == "rules_error"
    assert table.current.table.seq == seq


async def test_a_view_that_fails_as_its_seat_connects_refuses_that_seat_alone(
    open_registry, monkeypatch
):
    table = await dealt_table(open_registry())
    break_view_of(monkeypatch, 1)
    with pytest.raises(Refusal) as refused:
        await watch(table, 1)
    assert refused.value.code == "rules_error"
    assert (await next_frame(await watch(table, 0, take_state=False)))["t"] == "state"


async def arrive_during_a_move(table, store, monkeypatch, seat):
    append, appending, may_append = store.log.append, asyncio.Event(), asyncio.Event()

    async def slow_append(*arguments):
        appending.set()
        await may_append.wait()
        return await append(*arguments)

    monkeypatch.setattr(store.log, "append", slow_append)
    answered = act(table, table.current.table.waiting[0])
    await appending.wait()
    socket = await watch(table, seat, take_state=False)
    may_append.set()
    return socket, answered


async def test_a_seat_that_connects_while_a_move_is_being_stored_gets_its_patch(
    open_registry, monkeypatch
):
    table = await dealt_table(registry := open_registry())
    socket, answered = await arrive_during_a_move(table, registry.store, monkeypatch, 0)
    assert await answered is None
    state, patch = await next_frame(socket), await next_frame(socket)
    assert jsonpatch.apply_patch(state["view"], patch["ops"]) == whole_view(table, 0)


async def test_if_its_next_view_then_fails_the_move_stands_and_only_it_is_closed(
    open_registry, monkeypatch
):
    table = await dealt_table(registry := open_registry())
    other = await watch(table, 0)
    socket, answered = await arrive_during_a_move(table, registry.store, monkeypatch, 1)
    break_view_of(monkeypatch, 1)
    assert await answered is None
    assert socket.closed
    assert (await next_frame(other))["seq"] == table.current.table.seq


async def test_a_brief_view_and_its_details_make_the_view_that_a_program_gets(
    open_registry, monkeypatch
):
    def details(self, scene, seat):
        asked.append(seat)
        return {"why": f"{seat} at {type(scene.step).__name__}", "hand": ["fuller"]}

    asked = []
    monkeypatch.setattr(Wager, "seat_details", details, raising=False)
    table = await dealt_table(open_registry())
    player, page = table.current.table.players[1], Mailbox()
    table.admit(page, player, 0, is_brief=True)
    brief = (await next_frame(page))["view"]
    await play(table, 1)
    brief = jsonpatch.apply_patch(brief, (await next_frame(page))["ops"])
    assert "why" not in brief["you"]["game"] and not asked

    first, again = (json.loads(table.details_for(player.id)) for _ in range(2))
    assert (first, asked) == (again, [1])
    brief["you"]["game"] |= first["game"]
    program = await watch(table, 1, take_state=False)
    assert brief == (await next_frame(program))["view"] == whole_view(table, 1)
