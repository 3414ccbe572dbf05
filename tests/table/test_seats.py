import pytest

from longtable.table.controls.consent import CLAIM_MS
from longtable.table.records import Acted, Counted, Promoted
from longtable.table.reducer import apply, creation, new_table
from longtable.table.rematches import carried_options, reseat
from tests.support.night import GAMES, Night, refused

HOSTS_OWN = {
    "lock": {},
    "hand_over": {"player": 3},
    "mute": {"player": 3},
    "mute_spectators": {},
    "set_clock": {"seconds": 5},
    "remove_seat": {"player": 4},
}


@pytest.mark.parametrize("control", HOSTS_OWN)
def test_a_hosts_control_is_the_hosts_alone(control):
    night = Night(start=False)
    assert control not in night.controls(1)
    assert refused(night.use, 1, control, **HOSTS_OWN[control]) == "not_host"
    night.use(0, control, **HOSTS_OWN[control])


def test_a_locked_table_seats_nobody_and_the_deal_unlocks_it():
    night = Night(people=2, start=False)
    night.use(0, "lock")
    assert refused(night.sit, "Heron") == "table_locked"
    night.use(0, "start")
    night.claim(1)
    night.use(0, "lock")
    assert refused(night.claim, 0) == "table_locked"


def test_hosting_passes_with_the_right_to_delete_unless_it_was_only_by_absence():
    night = Night()
    night.use(0, "hand_over", player=night.id(1))
    assert (night.table.host, night.table.owner) == (night.id(1), night.id(1))
    night.record(Promoted, night.id(2))
    assert (night.table.host, night.table.owner) == (night.id(2), night.id(1))
    night.use(2, "leave")
    assert night.table.host == night.id(1)
    night.use(1, "leave")
    assert (night.table.host, night.table.owner) == (night.id(0), night.id(0))


def test_an_emptied_lobby_is_open_and_goes_to_whoever_sits_next():
    night = Night(people=1, bots=1, start=False)
    night.use(0, "lock")
    night.use(0, "leave")
    night.sit("Heron")
    assert night.view()["table"]["host"] == 1


def test_a_seat_passes_only_with_everyone_present_and_its_old_token_dies():
    night = Night()
    old = night.table.players[1].token_hash
    night.claim(1, "Seat 1")
    assert "would see its secrets" in night.news()[0]["text"]
    night.agree(0)
    night.record(Counted, [night.id(1)])
    assert night.table.player_with("new") is None
    night.agree(2)
    assert night.table.player_with("new") is None
    night.record(Counted, [night.id(1)])
    assert night.news()[0]["type"] == "table.seat_passed"
    assert (night.table.player_with("new").id, night.table.player_with(old)) == (night.id(1), None)


def test_nobody_takes_a_seat_at_an_empty_table_and_its_holder_can_say_no():
    night = Night()
    night.claim(1)
    night.record(Counted, [player.id for player in night.table.players])
    assert refused(night.claim, 1, token_hash="other") == "claim_open"
    night.now += CLAIM_MS
    night.claim(1, token_hash="other")
    night.agree(0, 2)
    night.use(1, "decline", request=night.table.requests[0].id)
    assert night.table.requests == ()
    assert not night.table.player_with("new") and not night.table.player_with("other")


def test_a_latecomer_takes_over_from_a_leaver_whose_consent_went_with_them():
    night = Night()
    hand = night.state.hands[2].cards
    night.use(0, "abandon")
    night.agree(2)
    night.use(2, "leave")
    assert night.view()["table"]["seats"][2]["bot"]
    night.claim(2)
    night.agree(0, 1)
    assert night.view(2)["you"]["game"]["hand"] == hand
    assert night.view()["table"]["seats"][2]["name"] == "Heron"
    night.agree(1)
    assert night.table.status == "playing"


def test_equal_names_are_told_apart_by_seat():
    night = Night(people=0, start=False)
    for _ in range(3):
        night.sit("Otter")
    night.use(0, "start")
    night.use(0, "mute", player=night.id(1))
    assert refused(night.use, 1, "chat", text="hello") == "muted"
    night.use(2, "chat", text="hello")
    assert night.news()[0]["player"] == night.id(2)
    night.use(0, "pause")
    night.agree(1)
    assert night.table.halted is None


@pytest.mark.parametrize("comeback", ["table.take_back", "walk"])
def test_a_stand_in_plays_until_its_person_is_back(comeback):
    night = Night()
    assert refused(night.use, 1, "stand_in", player=night.id(0)) == "bad_choice"
    night.use(0, "stand_in", player=night.id(0))
    night.record(Acted, night.id(0), "bot", {"type": "walk"}, True)
    assert night.table.people_waiting == []
    night.play(0, comeback)
    assert night.table.people_waiting == [0]
    assert (
        refused(night.record, Acted, night.id(0), "late", {"type": "walk"}, True) == "not_offered"
    )


def test_absence_consents_to_a_pause_but_to_an_ending_only_with_a_stand_in():
    night = Night(people=2)
    night.use(0, "pause")
    night.use(0, "abandon")
    night.record(Counted, [night.id(1)])
    assert (night.table.halted, night.table.status) == ("paused", "playing")
    assert night.view(0)["you"]["offers"] == night.table.waiting == []
    assert refused(night.play, 0, "walk") == "paused"
    night.use(0, "stand_in", player=night.id(1))
    night.record(Counted, [night.id(1)])
    assert night.view()["table"]["result"] == {"winners": (), "abandoned": True}
    assert refused(night.play, 0, "walk") == refused(night.claim, 1) == "game_over"


def test_the_last_person_to_leave_ends_the_game():
    night = Night(people=1, bots=1)
    night.use(0, "leave")
    assert night.table.result.details == {"abandoned": True}


def rematched(night, game, asker):
    rules = GAMES.rules_of(game)
    created = creation(
        rules, "NEXT34", carried_options(rules, night.table), "s", seeded=False, at=0
    )
    table = new_table(created)
    for record in reseat(rules, created, night.table, night.id(asker)):
        table = apply(rules, table, record)
    return table


def test_a_rematch_keeps_the_order_tokens_bots_and_clock_but_no_nonce():
    night = Night(people=2, bots=1, start=False, move_seconds=30)
    night.use(0, "move_seat", player=night.id(2), to=0)
    night.use(1, "set_nonce", nonce="published")
    night.use(1, "start")
    table = rematched(night, "wager", asker=2)
    kept = [[(p.name, p.bot, p.token_hash) for p in t.players] for t in (table, night.table)]
    assert kept[0] == kept[1]
    assert (table.seat_of(table.host), table.options["move_seconds"]) == (2, 30)
    assert table.nonces == ["", "", ""]
