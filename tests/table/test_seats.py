import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.table.controls.claims import CLAIM_MS
from longtable.table.records import Acted, Counted, Promoted
from longtable.table.reducer import apply, creation, new_table
from longtable.table.rematches import carried_options, reseat
from tests.support.table_driver import GAMES, Pottering, TableDriver, refused

HOSTS_OWN = {
    "lock": {},
    "hand_over": {"player": 3},
    "mute": {"player": 3},
    "mute_spectators": {},
    "set_clock": {"seconds": 5},
    "remove_seat": {"player": 4},
}


@pytest.mark.parametrize("control", HOSTS_OWN)
def test_only_the_host_may_use_a_hosts_control(control):
    driver = TableDriver(start=False)
    assert control not in driver.controls(1)
    assert refused(driver.use, 1, control, **HOSTS_OWN[control]) == "not_host"
    driver.use(0, control, **HOSTS_OWN[control])


def test_a_locked_table_seats_nobody_and_the_deal_unlocks_it():
    driver = TableDriver(people=2, start=False)
    driver.use(0, "lock")
    assert refused(driver.sit, "Heron") == "table_locked"
    driver.use(0, "start")
    driver.claim(1)
    driver.use(0, "lock")
    assert refused(driver.claim, 0) == "table_locked"


def test_hosting_passes_with_the_right_to_delete_unless_it_was_only_by_absence():
    driver = TableDriver()
    driver.use(0, "hand_over", player=driver.id(1))
    assert (driver.table.host, driver.table.owner) == (driver.id(1), driver.id(1))
    driver.record(Promoted, driver.id(2))
    assert (driver.table.host, driver.table.owner) == (driver.id(2), driver.id(1))
    driver.use(2, "leave")
    assert driver.table.host == driver.id(1)
    driver.use(1, "leave")
    assert (driver.table.host, driver.table.owner) == (driver.id(0), driver.id(0))


def test_an_emptied_lobby_is_open_and_goes_to_whoever_sits_next():
    driver = TableDriver(people=1, bots=1, start=False)
    driver.use(0, "lock")
    driver.use(0, "leave")
    driver.sit("Heron")
    assert driver.view()["table"]["host"] == 1


def test_under_version_1_a_claim_needs_all_present_and_revokes_the_old_token():
    driver = TableDriver(table_rules=1)
    old = driver.table.players[1].token_hash
    driver.claim(1, "Seat 1")
    assert "would see its secrets" in driver.news()[0]["text"]
    driver.agree(0)
    driver.record(Counted, [driver.id(1)])
    assert driver.table.player_with("new") is None
    driver.agree(2)
    assert driver.table.player_with("new") is None
    driver.record(Counted, [driver.id(1)])
    assert driver.news()[0]["type"] == "table.seat_passed"
    assert (driver.table.player_with("new").id, driver.table.player_with(old)) == (
        driver.id(1),
        None,
    )


def test_nobody_takes_a_seat_at_an_empty_table_and_its_holder_can_say_no():
    driver = TableDriver()
    driver.claim(1)
    driver.record(Counted, [player.id for player in driver.table.players])
    assert refused(driver.claim, 1, token_hash="other") == "claim_open"
    driver.now = driver.table.requests[0].wait.deadline + CLAIM_MS
    driver.claim(1, token_hash="other")
    driver.agree(0, 2)
    driver.use(1, "decline", request=driver.table.requests[0].id)
    assert driver.table.requests == ()
    assert not driver.table.player_with("new") and not driver.table.player_with("other")


def test_a_latecomer_claims_a_leavers_seat_without_the_leavers_consent():
    driver = TableDriver()
    hand = driver.state.hands[2].cards
    driver.use(0, "abandon")
    driver.agree(2)
    driver.use(2, "leave")
    assert driver.view()["table"]["seats"][2]["bot"]
    driver.claim(2)
    driver.agree(0, 1)
    assert driver.view(2)["you"]["game"]["hand"] == hand
    assert driver.view()["table"]["seats"][2]["name"] == "Heron"
    driver.agree(1)
    assert driver.table.status == "playing"


def test_equal_names_are_told_apart_by_seat():
    driver = TableDriver(people=0, start=False)
    for _ in range(3):
        driver.sit("Otter")
    driver.use(0, "start")
    driver.use(0, "mute", player=driver.id(1))
    assert refused(driver.use, 1, "chat", text="hello") == "muted"
    driver.use(2, "chat", text="hello")
    assert driver.news()[0]["player"] == driver.id(2)
    driver.use(0, "pause")
    driver.agree(1)
    assert driver.table.halted is None


@pytest.mark.parametrize("comeback", ["table.take_back", "walk"])
def test_a_stand_in_plays_until_its_person_is_back(comeback):
    driver = TableDriver()
    assert refused(driver.use, 1, "stand_in", player=driver.id(0)) == "bad_choice"
    driver.use(0, "stand_in", player=driver.id(0))
    driver.record(Acted, driver.id(0), "bot", {"type": "walk"}, True)
    assert driver.table.people_waiting == []
    driver.play(0, comeback)
    assert driver.table.people_waiting == [0]
    assert (
        refused(driver.record, Acted, driver.id(0), "late", {"type": "walk"}, True) == "not_offered"
    )


def test_an_absent_player_blocks_no_pause_but_blocks_abandoning_unless_stood_in_for():
    driver = TableDriver(people=2)
    driver.use(0, "pause")
    driver.use(0, "abandon")
    driver.record(Counted, [driver.id(1)])
    assert (driver.table.halted, driver.table.status) == ("paused", "playing")
    assert driver.view(0)["you"]["offers"] == driver.table.waiting == []
    assert refused(driver.play, 0, "walk") == "paused"
    driver.use(0, "stand_in", player=driver.id(1))
    driver.record(Counted, [driver.id(1)])
    assert driver.view()["table"]["result"] == {"winners": (), "abandoned": True}
    assert refused(driver.play, 0, "walk") == refused(driver.claim, 1) == "game_over"


def test_the_last_person_to_leave_ends_the_game():
    driver = TableDriver(people=1, bots=1)
    driver.use(0, "leave")
    assert driver.table.result.details == {"abandoned": True}


def rematched(driver, game, asker):
    rules = GAMES.rules_of(game)
    created = creation(
        rules, "NEXT34", carried_options(rules, driver.rules, driver.table), "s", seeded=False, at=0
    )
    table = new_table(created)
    for record in reseat(rules, created, driver.table, driver.id(asker)):
        table = apply(rules, table, record)
    return table


def test_a_rematch_keeps_the_order_tokens_bots_and_clock_but_no_nonce():
    driver = TableDriver(people=2, bots=1, start=False, move_seconds=30)
    driver.use(0, "move_seat", player=driver.id(2), to=0)
    driver.use(1, "set_nonce", nonce="published")
    driver.use(1, "start")
    table = rematched(driver, "wager", asker=2)
    kept = [[(p.name, p.bot, p.token_hash) for p in t.players] for t in (table, driver.table)]
    assert kept[0] == kept[1]
    assert (table.seat_of(table.host), table.options["move_seconds"]) == (2, 30)
    assert table.nonces == ["", "", ""]


@pytest.mark.parametrize(("table_rules", "colours"), [(1, 8), (2, 16)])
def test_sixteen_seats_have_a_colour_each_except_under_the_first_rules(table_rules, colours):
    game = type("Crowd", (Pottering,), {"__module__": __name__, "max_seats": 16})
    rules = Catalogue([game()]).rules_of("pottering")
    driver = TableDriver(rules, people=10, bots=6, start=False, table_rules=table_rules)
    assert len({player.colour for player in driver.table.players}) == colours
