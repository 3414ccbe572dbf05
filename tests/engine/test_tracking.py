import gc
import weakref
from dataclasses import dataclass, field, replace
from functools import cached_property

import pytest

from longtable.engine import Memo, tracked, with_fields
from longtable.engine.errors import BrokenRule


@dataclass(frozen=True, slots=True)
class Player:
    coins: int = 0


@dataclass(frozen=True)
class State:
    players: tuple = (Player(1), Player(2))
    units: dict = field(default_factory=lambda: {"a": Player(3), "b": Player(4)})
    round: int = 1
    bonus: int = 10
    memo: Memo = field(default_factory=Memo)

    @property
    def is_late(self):
        return self.round > 2

    @cached_property
    def total(self):
        return sum(player.coins for player in self.players)


@dataclass(frozen=True)
class Result:
    total: int


def counted(function):
    def count(state, *names):
        runs.append(names)
        return function(state, *names)

    runs = []
    return tracked(count), runs


def is_a_pair(state):
    match state.players:
        case (_, _):
            return True
    return False


def paid(state, seat):
    return replace(state, players=with_fields(state.players, seat, coins=9))


def test_it_runs_again_only_when_a_field_that_it_read_has_changed():
    worth, runs = counted(lambda state: state.bonus if state.is_late else 0)
    state = State()
    assert (worth(state), worth(replace(state, bonus=20)), len(runs)) == (0, 0, 1)
    late = replace(state, round=3)
    assert (worth(late), worth(paid(late, 0)), len(runs)) == (10, 10, 2)
    assert worth(replace(late, bonus=20)) == 20


def test_reading_one_player_depends_on_that_player_alone():
    coins, runs = counted(lambda state, seat: state.players[seat].coins)
    state = State()
    assert [coins(each, seat) for each in (state, paid(state, 1)) for seat in (0, 1)] == [
        1,
        2,
        1,
        9,
    ]
    assert runs == [(0,), (1,), (1,)]


@pytest.mark.parametrize(
    "read",
    [
        lambda state: [player.coins for player in state.players],
        lambda state: [player.coins for player in reversed(state.players)],
        lambda state: [player.coins for player in state.players[1:]],
        lambda state: [player.coins for player in () + state.players + ()],  # noqa: RUF005
        lambda state: state.players[-1].coins,
        lambda state: len(state.players),
        lambda state: Player(9) in state.players,
        lambda state: state.players == (Player(1), Player(2)),
        lambda state: f"{state.players}",
        lambda state: state.total,
        lambda state: state.players * 2,
        lambda state: state.players,
        is_a_pair,
        lambda state: paid(state, 0).total,
        lambda state: ("c" in state.units, state.units.get("c")),
        lambda state: sorted({**state.units}),
        lambda state: sorted({} | state.units | {}),
        lambda state: [unit.coins for unit in with_fields(state.units, "a", coins=0).values()],
    ],
)
def test_any_way_of_reading_gives_what_the_plain_function_gives(read):
    kept, first = tracked(read), State()
    more = replace(first, players=(*first.players, Player(9)), units={**first.units, "c": Player()})
    assert read(first) != read(more)
    for state in (first, more, first, paid(first, 1)):
        assert kept(state) == read(state)


def test_a_missing_item_is_noticed_when_it_comes_and_when_it_goes():
    @tracked
    def coins(state):
        try:
            return state.units["c"].coins
        except KeyError:
            return None

    state = State()
    later = replace(state, units={"c": Player(5)})
    assert [coins(each) for each in (state, later, state)] == [None, 5, None]


def test_asking_only_whether_the_players_are_there_depends_on_that():
    first = tracked(lambda state: state.players[0].coins)
    has_players = tracked(lambda state: state.players is not None)
    coins = tracked(lambda state: None if state.players is None else first(state))
    states = [state := State(), replace(state, players=None), state]
    assert [has_players(each) for each in states] == [True, False, True]
    assert [coins(each) for each in states] == [1, None, 1]


def test_a_function_that_copies_the_state_leaves_no_reference_cycle():
    kept, state = tracked(lambda state: Result(paid(state, 0).total)), State()
    gc.disable()
    try:
        result = weakref.ref(kept(state))
        del state
        assert result() is None
    finally:
        gc.enable()


def test_a_result_that_comes_out_the_same_spares_whatever_depends_on_it():
    richest = tracked(lambda state: [max(player.coins for player in state.players)])
    banner, runs = counted(lambda state: {"richest": richest(state)})
    state = State()
    first = banner(state)
    assert banner(replace(state, players=(Player(2), Player(0)))) is first
    assert (banner(paid(state, 0)), len(runs)) == ({"richest": [9]}, 2)


@pytest.mark.parametrize(("first", "second"), [({"a": 1, "b": 2}, {"b": 2, "a": 1}), ([1], [True])])
def test_a_result_that_is_only_equal_replaces_the_earlier_one(first, second):
    kept, state = tracked(lambda state: first if state.round == 1 else second), State()
    assert kept(state) is first
    assert kept(replace(state, round=2)) is second


@pytest.mark.parametrize(
    "keep",
    [lambda state: [state.players], lambda state: [(state.round for _ in "a")]],
    ids=["the players", "the state"],
)
def test_a_result_that_goes_on_reading_the_state_is_an_error_and_never_stale(keep):
    (kept,) = tracked(keep)(State())
    with pytest.raises(BrokenRule, match="would go stale"):
        list(kept)


def test_ever_new_arguments_do_not_fill_the_memory():
    kept, state = tracked(lambda state, number: number), State()
    assert [kept(state, number) for number in range(5000)] == list(range(5000))
    assert len(state.memo.results) < 2000


def test_every_item_that_was_picked_counts_and_so_do_reads_in_between():
    kept = tracked(lambda state: [state.players[0].coins, state.round, state.players[1].coins])
    states = [state := State(), paid(state, 0), state, paid(state, 1), replace(state, round=5)]
    expected = [[1, 1, 2], [9, 1, 2], [1, 1, 2], [1, 1, 9], [1, 5, 2]]
    assert [kept(each) for each in states] == expected


def test_an_error_in_an_inner_function_reaches_the_caller():
    inner = tracked(lambda state: state.units["a"].coins)
    outer, state = tracked(lambda state: inner(state) + 1), State()
    assert outer(state) == 4
    with pytest.raises(KeyError):
        outer(replace(state, units={"b": Player()}))
