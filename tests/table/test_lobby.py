import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal
from longtable.table.reducer import apply, creation, new_table, seating
from longtable.table.views.builder import view
from longtable.table.views.news import news_since
from longtable.testing.simulation import acting

RULES = Catalogue.discover().rules_of("newborn-world")


def sit(table, name="Otter", colour=None, nonce=""):
    return apply(RULES, table, seating(table, name, colour, nonce, f"hash{table.seq}", at=0))


def lobby(people, nonces="abcde", seeded=False, options=None):
    table = new_table(creation(RULES, "KFM4TX", options or {}, "seed", seeded=seeded, at=0))
    for n in range(people):
        table = sit(table, f"Seat {n}", nonce=nonces[n])
    return table


def use(table, control, seat=0, **fields):
    return apply(RULES, table, acting(table, seat, {"type": f"table.{control}", **fields}))


def controls(table, seat):
    return [control["type"] for control in view(RULES, table, seat)["you"]["controls"]]


def refusal(attempt):
    with pytest.raises(Refusal) as caught:
        attempt()
    return caught.value


def test_the_first_to_sit_is_the_host_and_alone_arranges_the_table():
    table = lobby(3)
    assert view(RULES, table, None)["table"]["host"] == 0
    assert {"table.start", "table.add_bot"} <= set(controls(table, 0))
    assert controls(table, 1) == ["table.leave", "table.chat", "table.react"]
    assert refusal(lambda: use(table, "start", seat=1)).code == "not_host"


def test_nw5_a_game_needs_three_players_and_seats_five():
    assert "1 more player." in refusal(lambda: use(lobby(2), "start")).message
    assert refusal(lambda: sit(lobby(5))).code == "table_full"
    assert refusal(lambda: use(lobby(5), "add_bot")).code == "table_full"
    assert use(use(lobby(2), "add_bot"), "start").status == "playing"


def test_nw5_players_choose_a_colour_and_agree_a_turn_order():
    table = sit(sit(sit(lobby(0), "A", "teal"), "B", "TEAL"), "C", "#AA00ff")
    table = use(table, "move_seat", player=table.players[0].id, to=2)
    seen = view(RULES, table, None)["table"]
    assert [(seat["name"], seat["colour"]) for seat in seen["seats"]] == [
        ("B", "red"),
        ("C", "#aa00ff"),
        ("A", "teal"),
    ]
    assert seen["host"] == 2
    assert view(RULES, use(table, "start", seat=2), None)["game"]["first"] == 0


def test_a_started_table_has_no_seats_or_lobby_controls():
    table = use(lobby(3), "start")
    assert refusal(lambda: sit(table)).code == "table_started"
    assert refusal(lambda: use(table, "add_bot")).code == "table_started"
    assert not {"table.start", "table.add_bot", "table.remove_seat"} & set(controls(table, 0))


def test_a_game_move_in_the_lobby_is_refused():
    table = lobby(3)
    assert refusal(lambda: apply(RULES, table, acting(table, 0, {"type": "give"}))).code == (
        "not_started"
    )


def test_removing_twice_cannot_hit_the_next_player_or_the_host():
    table = lobby(4)
    host, second = table.players[0].id, table.players[1].id
    table = use(table, "remove_seat", player=second)
    assert [player.name for player in table.players] == ["Seat 0", "Seat 2", "Seat 3"]
    for player in (second, host):
        assert refusal(lambda p=player: use(table, "remove_seat", player=p)).code == "bad_choice"


def test_the_host_sets_options_in_the_lobby():
    table = use(lobby(3), "set_option", option="eras", value=1)
    assert view(RULES, use(table, "start"), None)["game"]["eras"] == 1
    assert table.created.options["eras"] == 3


@pytest.mark.parametrize(
    "options",
    [
        {"eras": 4},
        {"eras": True},
        {"eras": "1"},
        {"stories": ["typed"]},
        {"bot_seconds": -1},
        {"bot_seconds": "1"},
        {"ears": 1},
    ],
)
def test_a_bad_option_is_named(options):
    refused = refusal(lambda: lobby(0, options=options))
    assert refused.code == "bad_option"
    assert f"“{next(iter(options))}”" in refused.message


def hands(table):
    return [view(RULES, use(table, "start"), seat)["you"]["game"]["hand"] for seat in range(3)]


@pytest.mark.parametrize("nonces", ["xbc", "axc", "abx"])
def test_any_one_nonce_changes_the_deal_unless_the_table_is_seeded(nonces):
    assert hands(lobby(3, nonces)) != hands(lobby(3))
    assert hands(lobby(3, nonces, seeded=True)) == hands(lobby(3, seeded=True))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Otter \t Two\n", "Otter Two"),
        ("<b>Moth</b>", "<b>Moth</b>"),
        ("👩‍🚀", "👩‍🚀"),
        ("سلم", "سلم"),
        ("e\u0301", "é"),
        ("🌍" * 24, "🌍" * 24),
        ("Seat 0", "Seat 0"),
    ],
)
def test_unusual_and_equal_names_work(typed, shown):
    assert sit(lobby(1), typed).players[1].name == shown


@pytest.mark.parametrize(
    "typed", ["", "   ", "\u200b", "\u3164", "\u0301", "x" * 25, "a\x00", "a\u202eb", "\ud800"]
)
def test_blank_huge_and_control_names_are_refused(typed):
    assert refusal(lambda: sit(lobby(0), typed)).code == "bad_name"


def test_a_right_to_left_name_cannot_reorder_the_news():
    assert news_since(sit(lobby(0), "سلم"), None, 0)[0]["text"] == "\u2068سلم\u2069 sits down."


def test_an_unknown_colour_gives_way_to_a_free_one():
    assert sit(lobby(1), colour="url(x)").players[1].colour == "blue"
