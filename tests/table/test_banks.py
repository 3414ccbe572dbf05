import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import MoveClock, Setting, TimeBank
from longtable.push.pending_actions import arisen, pending_actions
from longtable.table.clocks import next_due
from longtable.table.export.audit import Audit
from longtable.table.records import Closed, Excused, Expired, Forked, Rested, Warned, Woken
from longtable.table.rematches import carried_options
from longtable.table.snapshots import dump_table, load_table
from longtable.table.timing.deadlines import first_deadline
from longtable.table.views.builder import Views
from longtable.testing import Fault, Match
from longtable.testing.checks.suite import MoveChecker
from tests.support.asking import Haggling, Owls
from tests.support.table_driver import GAMES, Pottering, TableDriver, refused
from tests.table.test_step_limits import hurried

BANK = {"bank_seconds": 300, "increment_seconds": 5}


def rules_with(**attributes):
    game = type("Variant", (Pottering,), {"__module__": __name__, **attributes})
    return Catalogue([game()]).rules_of("pottering")


def the_others_win(self, state, seat, flow):
    flow.finish(other for other in range(len(state.hands)) if other != seat)


def banks(driver):
    """Each seat's seconds, as a screen would show them now."""
    return [
        (bank["left"] if bank["deadline"] is None else bank["deadline"] - driver.now) / 1000
        for bank in driver.view()["table"]["banks"]
    ]


def wait(driver, seconds):
    driver.now += 1000 * seconds


def test_only_the_asked_seat_is_charged_and_each_decision_earns_the_increment():
    driver = TableDriver(**BANK)
    views = Views(driver.rules, driver.table)
    wait(driver, 20)
    driver.use(1, "chat", text="hmm")
    wait(driver, 10)
    assert banks(driver) == [270, 300, 300]
    driver.play(0, "end")
    wait(driver, 7)
    assert banks(driver) == [275, 293, 300]
    assert views.after(driver.table, ()).view(None) == driver.view()
    assert load_table(driver.rules, dump_table(driver.table)).bank == driver.table.bank


def test_seats_that_are_asked_together_run_down_and_run_out_each_by_itself():
    driver = TableDriver("wager", **BANK)
    wait(driver, 100)
    driver.play_at_random(0)
    wait(driver, 50)
    driver.use(0, "undo")
    wait(driver, 10)
    driver.play_at_random(1)
    assert banks(driver) == [190, 140, 140]
    assert driver.view()["table"]["clock"] == {"deadline": driver.now + 140_000, "whole": None}
    wait(driver, 140)
    assert refused(driver.expire_now, 0) == "not_offered"
    driver.expire_now(2)
    assert (driver.table.waiting, banks(driver)) == ([0], [50, 140, 0])
    wait(driver, 40)
    driver.play_at_random(0)
    assert banks(driver)[:2] == [15, 145]


def test_a_pause_and_an_outage_cost_a_bank_nothing():
    driver = TableDriver(people=2, **BANK)
    wait(driver, 10)
    driver.use(0, "pause")
    wait(driver, 60)
    driver.agree(1)
    wait(driver, 3600)
    driver.use(1, "resume")
    wait(driver, 1000)
    driver.use(1, "chat", text="back again")
    driver.record(Excused, 990_000)
    assert banks(driver) == [280, 300]
    assert driver.view()["table"]["clock"]["deadline"] == driver.now + 280_000


@pytest.mark.parametrize(("seat", "control"), [(1, "decline"), (0, "withdraw")])
def test_asking_to_pause_again_and_again_buys_no_time(seat, control):
    driver = TableDriver(people=2, **BANK)
    for _ in range(3):
        driver.use(0, "pause")
        wait(driver, 20)
        driver.use(seat, control, request=driver.table.requests[0].id)
    assert banks(driver) == [260, 300]
    driver.use(0, "pause")
    driver.agree(1)
    driver.use(1, "resume")
    driver.use(0, "pause")
    wait(driver, 20)
    assert banks(driver) == [260, 300]


def test_an_undo_returns_every_bank_to_the_moment_of_the_move():
    driver = TableDriver(**BANK)
    wait(driver, 30)
    driver.play(0, "end")
    wait(driver, 200)
    driver.use(0, "undo")
    assert banks(driver) == [270, 300, 300]


def test_an_empty_bank_plays_the_default_and_then_gives_overtime_for_each_decision():
    driver = TableDriver(people=2, bank_seconds=300)
    driver.expire(0)
    assert (driver.table.waiting, banks(driver)) == ([1], [15, 300])
    driver.play(1, "end")
    wait(driver, 14)
    driver.play(0, "walk")
    assert banks(driver) == [15, 300]
    assert [bank["overtime"] for bank in driver.view()["table"]["banks"]] == [True, False]


def test_undoing_a_timeout_and_waking_a_table_leave_time_to_move():
    driver = TableDriver(people=2, **BANK)
    driver.expire(0)
    driver.use(0, "undo")
    driver.agree(1)
    assert banks(driver) == [15, 300]
    wait(driver, 15)
    driver.record(Rested)
    wait(driver, 10**6)
    driver.record(Woken)
    assert banks(driver) == [15, 300]


def test_a_game_can_have_an_empty_bank_lose():
    driver = TableDriver(rules_with(out_of_time=the_others_win), people=2, **BANK)
    wait(driver, 300)
    assert refused(driver.record, Expired, driver.id(0), {"type": "walk"}) == "not_offered"
    driver.expire(0)
    assert (driver.table.result.winners, banks(driver)) == ((1,), [0, 300])
    assert driver.log[-1].ending["result"] == {"winners": [1]}


@pytest.mark.parametrize(
    ("ending", "error"),
    [(lambda seat: [1 // seat], ZeroDivisionError), (lambda seat: [seat + 2], Fault)],
    ids=["raises", "names no seat"],
)
def test_the_check_tries_a_loss_on_time(ending, error):
    class Flagged(Haggling):
        def out_of_time(self, state, seat, flow):
            flow.finish(ending(seat))

    with pytest.raises(error, match=r"zero|winners"):
        MoveChecker(Match(Catalogue().add(Flagged()), 2, "seed"), strict=True)


def test_a_game_that_was_lost_on_time_verifies_though_the_default_clock_has_changed():
    driver = TableDriver(rules_with(out_of_time=the_others_win), people=2, **BANK)
    wait(driver, 250)
    driver.record(Warned)
    driver.expire(0)
    later = rules_with(out_of_time=the_others_win, default_clock=MoveClock(30))
    *_, (_, table) = Audit(driver.export(), lambda *_: later)
    assert table.result.winners == (1,)


def test_a_move_clock_beside_a_bank_runs_out_without_losing_the_game():
    driver = TableDriver(
        rules_with(out_of_time=the_others_win), 2, move_seconds=60, bank_seconds=99
    )
    driver.expire(0)
    driver.play(1, "end")
    assert banks(driver) == [39, 99]
    driver.expire(0)
    assert driver.table.result.winners == (1,)


def test_bots_and_steps_with_their_own_limit_use_no_bank():
    driver = hurried(people=2, bots=1, **BANK)
    wait(driver, 9)
    driver.play(1, "end")
    wait(driver, 1000)
    assert driver.view()["table"]["clock"] is None
    driver.play(2, "end")
    assert banks(driver) == [300, 300, 300]


def test_a_claim_waits_for_the_owners_whole_bank_which_then_stays_with_the_seat():
    driver = TableDriver(bank_seconds=3600, increment_seconds=600)
    driver.play(0, "end")
    driver.claim(0)
    assert driver.table.requests[0].wait.deadline == driver.now + 4_200_000
    assert refused(driver.use, 0, "stand_in", player=driver.id(1)) == "bad_choice"
    driver.agree(1, 2, 0)
    assert (driver.table.players[0].token_hash, banks(driver)[0]) == ("new", 4200)


def test_an_optional_move_that_ends_a_step_earns_no_increment():
    driver = TableDriver(Catalogue([Haggling()]).rules_of("haggling"), **BANK)
    wait(driver, 10)
    driver.play(1, "again")
    assert banks(driver) == [290, 300, 300]


def test_at_a_secret_step_banks_and_warnings_are_the_same_whoever_is_asked():
    rules, awake = Catalogue([Owls()]).rules_of("owls"), set()
    for seed in "abcdefgh":
        driver = TableDriver(rules, seed=seed, **BANK)
        awake.add(tuple(driver.state.awake()))
        wait(driver, 5)
        for seat in driver.state.awake()[:1]:
            driver.play(seat, "hoot", times=1)
        assert next_due(driver.table) == driver.now + 15_000
        wait(driver, 15)
        driver.record(Warned)
        warned = {each.player for each in pending_actions(driver.table) if each.kind == "hurry"}
        assert warned == {player.id for player in driver.table.players}
        assert driver.view()["table"]["banks"] == 3 * [
            {"left": 300_000, "deadline": None, "overtime": False}
        ]
        wait(driver, 10)
        driver.record(Closed)
        assert banks(driver) == [300, 300, 300]
    assert len(awake) > 2


def test_a_fork_starts_with_full_banks():
    driver = TableDriver(people=1, **BANK)
    wait(driver, 100)
    driver.play(0, "walk")
    driver.record(Forked, "PARENT", "seed", 2)
    driver.sit("Heron")
    driver.use(0, "start")
    assert banks(driver) == [300]


def clock(options):
    return {name: options[name] for name in options if name in ("move_seconds", *BANK)}


def test_the_host_chooses_one_kind_of_clock_at_a_time():
    driver = TableDriver(start=False, move_seconds=30)
    assert refused(driver.use, 1, "set_bank", seconds=300, increment=5) == "not_host"
    driver.use(0, "set_bank", seconds=300, increment=5)
    assert clock(driver.table.options) == BANK
    driver.use(0, "set_clock", seconds=0)
    assert clock(driver.table.options) == {}
    assert "set_bank" not in TableDriver(start=False, table_rules=1).controls(0)


@pytest.mark.parametrize(
    "options",
    [
        {"bank_seconds": 0},
        {"bank_seconds": "5"},
        {"increment_seconds": 5},
        BANK | {"increment_seconds": -1},
    ],
)
def test_a_bank_must_be_a_length_of_time(options):
    assert refused(TableDriver, **options) == "bad_option"


@pytest.mark.parametrize(
    ("default", "asked", "given"),
    [
        (TimeBank(300, 5), {}, BANK),
        (MoveClock(45), {}, {"move_seconds": 45}),
        (TimeBank(300), {"increment_seconds": 5}, BANK),
        (TimeBank(300, 5), {"move_seconds": 9}, {"move_seconds": 9}),
        (TimeBank(300, 5), {"move_seconds": None}, {}),
        (MoveClock(45), {"bank_seconds": 60}, {"bank_seconds": 60}),
    ],
)
def test_a_games_default_clock_gives_way_to_any_choice_and_a_rematch_keeps_that(
    default, asked, given
):
    rules = rules_with(default_clock=default)
    table = TableDriver(rules, **asked).table
    rematch = TableDriver(rules, **carried_options(rules, rules, table)).table
    assert clock(table.options) == clock(rematch.options) == given


def test_one_games_default_clock_is_not_carried_to_another():
    rules, wager = rules_with(default_clock=TimeBank(300, 5)), GAMES.rules_of("wager")
    assert clock(carried_options(wager, rules, TableDriver(rules).table)) == {}


def test_a_games_own_setting_named_like_the_bank_stays_its_own():
    rules = rules_with(settings={"bank_seconds": Setting("Vault", {5: "Five"}, 5)})
    driver = TableDriver(rules, start=False)
    driver.use(0, "set_clock", seconds=0)
    driver.use(0, "start")
    assert (driver.table.options["bank_seconds"], driver.table.clock) == (5, None)


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ({"move_seconds": 19}, 0),
        ({"move_seconds": 30}, 10),
        ({"bank_seconds": 300}, 75),
        ({"move_seconds": 86_400}, 6 * 3600),
        ({"bank_seconds": 7 * 86_400}, 6 * 3600),
        ({"move_seconds": 86_400, "table_rules": 1}, 0),
    ],
)
def test_a_warning_is_due_once_for_a_decision_with_a_quarter_of_its_time_left(options, notice):
    driver = TableDriver(people=1, **options)
    deadline = first_deadline(driver.table)
    assert next_due(driver.table) == deadline - 1000 * notice
    driver.now = next_due(driver.table) - 1
    assert refused(driver.record, Warned) == "not_offered"
    if notice:
        driver.now, view = driver.now + 1, driver.view(0)
        driver.record(Warned)
        assert (driver.view(0), driver.news(0)) == (view, [])
        driver.use(0, "pause")
        paused = driver.table
        driver.use(0, "resume")
        assert [each.kind for each in arisen(paused, driver.table)] == ["move"]
        assert next_due(driver.table) == deadline
        driver.play(0, "walk")
        assert next_due(driver.table) < first_deadline(driver.table)
