from dataclasses import replace

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Move, Refusal, fill
from longtable.engine.errors import BrokenRule
from longtable.push.pending_actions import pending_actions
from longtable.table.asides import pacing, terms
from longtable.table.bots import move_values, optional_action
from longtable.table.hints import hint
from longtable.table.records import Closed
from longtable.table.review.judging import best_alternative
from longtable.testing.checks.suite import check_game
from tests.support.asking import Haggle, Haggling, OldMarket, Race
from tests.support.live import act, dealt_table
from tests.support.table_driver import TableDriver, refused

on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])


class Racing(Haggling):
    first, search_steps = Race(), 200

    def start(self, setup, flow):
        state = super().start(setup, flow)
        flow.then(Haggle(0))
        return state


class Eager(Haggling):
    def bot(self, sight, chance):
        offer = sight.offers[0]
        return fill(offer, **dict.fromkeys(offer["choose"], 1))


def driver_of(game, **options):
    return TableDriver(Catalogue().add(game), **options)


def offer_of(driver, seat, type):
    return next(offer for offer in driver.view(seat)["you"]["offers"] if offer["type"] == type)


def test_a_seat_that_may_move_is_not_waited_for_alerted_or_charged():
    driver = driver_of(Haggling(), bank_seconds=60)
    before = driver.view(1)["table"]
    assert offer_of(driver, 1, "bid")["optional"]
    assert "optional" not in offer_of(driver, 0, "end")
    driver.now += 20_000
    driver.play(1, "bid", price=3)
    driver.play(2, "again")
    driver.play(0, "accept")
    assert driver.state.deals == 1
    assert driver.view(1)["table"] == before
    assert before["waiting"] == [0]
    assert {pending.player for pending in pending_actions(driver.table)} == {driver.id(0)}


def test_a_window_with_no_limit_is_a_fault_even_at_a_table_with_a_clock():
    class Endless(Race):
        def seconds_allowed(self, state):
            return None

    class Stuck(Haggling):
        first = Endless()

    with pytest.raises(BrokenRule, match="never close"):
        driver_of(Stuck(), move_seconds=60)


def test_an_interrupt_opens_a_window_and_the_turn_returns_when_it_closes():
    driver = driver_of(Haggling())
    driver.play(2, "interrupt")
    table = driver.view()["table"]
    assert (table["waiting"], table["window"]["secret"]) == ([], False)
    assert table["clock"]["deadline"] == driver.now + 30_000
    assert not pending_actions(driver.table)
    assert "undo" not in driver.controls(2)
    assert refused(driver.record, Closed) == "not_offered"
    driver.now += 30_000
    driver.record(Closed)
    assert driver.table.waiting == [0]
    assert "window" not in driver.view()["table"]
    assert refused(driver.record, Closed) == "not_offered"


def test_an_optional_offer_that_is_no_aside_is_a_mistake_in_the_rules():
    class Unlisted(Haggle):
        asides = ("bid", "again")

    game = Haggling()
    game.first = Unlisted(0)
    with pytest.raises(BrokenRule, match="optional interrupt"):
        driver_of(game)


@pytest.mark.parametrize("game", [Haggling, OldMarket])
def test_only_an_answer_to_changed_terms_is_stale(game):
    driver = driver_of(game())
    half_made = fill(offer_of(driver, 2, "bid"), price=5)
    ending = fill(offer_of(driver, 0, "end"))
    driver.play(1, "bid", price=9)
    accepting = fill(offer_of(driver, 2, "accept"))
    assert terms.checked(driver.table, 2, accepting) == {"type": "accept", "prompt": 1}
    driver.play(1, "bid", price=1)
    assert refused(terms.checked, driver.table, 2, accepting) == "stale_prompt"
    assert terms.checked(driver.table, 2, half_made) == half_made
    assert terms.checked(driver.table, 0, ending) == ending

    accepting = fill(offer_of(driver, 2, "accept"))
    driver.use(1, "undo")
    assert driver.state.bid == (1, 9)
    assert refused(terms.checked, driver.table, 2, accepting) == "stale_prompt"


def test_a_log_of_format_1_keeps_its_plain_prompts():
    driver = driver_of(OldMarket())
    driver.table = replace(driver.table, created=replace(driver.table.created, format=1))
    for price in (9, 1):
        driver.play(1, "bid", price=price)
    assert offer_of(driver, 2, "accept")["prompt"] == 1


@on_sqlite
async def test_a_server_refuses_changed_terms_and_logs_the_plain_prompt(open_registry, store):
    table = await dealt_table(open_registry(OldMarket()), game="old-market")
    seen = []
    for price in (9, 1):
        await act(table, 0, {"type": "bid", "price": price})
        seen.append(fill(terms.offers_of(table.current.table, 1)[0]))
    assert (await act(table, 1, seen[0], "late")).code == "stale_prompt"
    assert await act(table, 1, seen[1]) is None
    [entry] = await store.log.read(table.current.code, table.current.head.seq, 1)
    assert b'"prompt":1}' in entry.body


@on_sqlite
@pytest.mark.parametrize("game", [Eager, OldMarket])
async def test_bots_do_not_spin_while_a_person_thinks(open_registry, clock, game):
    table = await dealt_table(open_registry(game()), people=1, bots=3, game=game.id)
    dealt = table.current.head.seq
    for _ in range(9):
        await clock.elapse(1, table)
    assert 6 <= table.current.head.seq - dealt <= 12
    assert table.current.table.position.prompt == 1


@on_sqlite
async def test_bots_answer_each_bid_that_a_person_makes(open_registry, clock):
    table = await dealt_table(open_registry(Eager()), people=1, bots=1, game="haggling")
    for deals in (1, 2, 3):
        await clock.elapse(0, table)
        await act(table, 0, {"type": "bid", "price": 2})
        await clock.elapse(0, table)
        assert table.current.table.position.state.deals == deals


@on_sqlite
async def test_a_bot_ends_its_turn_where_every_move_is_an_aside(open_registry, clock):
    table = await dealt_table(open_registry(OldMarket()), people=1, bots=2, game="old-market")
    await act(table, 0, {"type": "end"})
    for _ in range(8):
        await clock.elapse(1, table)
    assert table.current.table.position.state.turns == 3


@on_sqlite
async def test_a_clock_ends_each_turn_where_every_move_is_an_aside(open_registry, clock, store):
    registry = open_registry(OldMarket())
    table = await dealt_table(registry, people=3, game="old-market", move_seconds=5)
    for turn, records in enumerate((1, 2), 1):
        before = table.current.head.seq
        await clock.run_on(5, store)
        await clock.elapse(0, table)
        assert table.current.table.position.state.turns == turn
        assert table.current.head.seq - before == records


def test_bots_react_in_random_order_and_never_sooner_than_their_pause():
    firsts = set()
    for seed in "abcdefghijkl":
        driver = driver_of(Racing(), people=1, bots=3, seed=seed)
        times = pacing.reactions(driver.table)
        assert all(2000 <= at - driver.now <= 4500 for at in times.values())
        firsts.add(min(times, key=times.get))
    assert firsts == {1, 2, 3}


@on_sqlite
async def test_the_first_answer_wins_a_race(open_registry):
    table = await dealt_table(open_registry(Racing()), people=3, game="haggling")
    answers = [act(table, seat, {"type": "buzz", "prompt": 1}, "buzz") for seat in (2, 0, 1)]
    assert [await answer is None for answer in answers] == [True, False, False]
    assert table.current.table.result.winners == (2,)


@on_sqlite
async def test_a_bot_that_declines_leaves_no_record_and_is_not_asked_again(open_registry, clock):
    asked = []

    class Shy(Haggling):
        def bot(self, sight, chance):
            asked.append(sight.optional)

    table = await dealt_table(open_registry(Shy()), people=1, bots=1, game="haggling")
    dealt = table.current.head.seq
    for _ in range(3):
        await clock.elapse(5, table)
    assert (asked, table.current.head.seq) == ([True], dealt)


def test_the_search_hints_and_the_review_weigh_a_move_against_waiting():
    driver = driver_of(Racing())
    rules, table = driver.rules, driver.table
    assert [each.action["type"] for each in move_values(rules, table, 1)] == ["buzz", "table.wait"]
    assert optional_action(rules, table, 1)["type"] == "buzz"
    assert hint(rules, table, 1)["action"] == {"type": "buzz", "prompt": 1}

    class Trap(Race):
        def aside(self, state, move, flow):
            flow.finish([(move.seat + 1) % 3])
            return state

    table = replace(table, position=replace(table.position, steps=(Trap(), Haggle(1))))
    assert optional_action(rules, table, 0, "hard") is None
    assert hint(rules, table, 0)["text"].startswith("Waiting looks best.")
    better = best_alternative(rules, table, Move(0, "buzz", {}), 200)
    assert better.action["type"] == "table.wait"


@pytest.mark.parametrize("game", [Haggling, OldMarket])
def test_the_suite_plays_such_games_to_their_end(game):
    for seed in "abc":
        assert check_game(Catalogue().add(game()), 3, seed).table.status == "finished"


def test_a_seat_with_no_offer_is_refused():
    driver = driver_of(Haggling())
    with pytest.raises(Refusal, match="cannot do that"):
        driver.play(1, "end")
