"""A mistake in a game's `drawn_as` is named: when the game loads, or else by `check`."""

import pytest

from longtable.catalogue.plugins import BadGame
from longtable.engine import widgets
from longtable.engine.moves import Move
from longtable.engine.search.describing import describe_move
from longtable.testing import Fault, check, deal
from longtable.testing.checks.declared_fields import check_declared_fields

GAME = """
from dataclasses import dataclass
from longtable.engine import Game, Turn, number, offer, one, widgets
from longtable.engine.widgets import *

@dataclass(frozen=True)
class Act(Turn):
    def offers(self, state):
        return [offer("go", "Go", {"who": one([0, 1]), "to": one(["a1", "b1"]), "n": number(1, 2)})]

    def answer(self, state, move, flow):
        flow.finish([0])
        return state

class Small(Game):
    id, title, min_seats, max_seats = "small", "Small", 2, 2
    drawn_as = DECLARED

    def start(self, setup, flow):
        flow.then(Act(0))
        return 0

    def faces(self, content):
        return {"cards": {"a.1": {"picture": "PICTURE"}}}

    def public_view(self, scene):
        return {"field": [["rook", False]], "throws": [3, 7], "deep": {"points": [1, 2]}}

    def seat_view(self, scene, seat):
        return {"mine": ["a.?", "?"]}

    def seat_details(self, scene, seat):
        return {"ranked": ["?", "a.?", "?"], "best": 2}
"""


def game_in(folder, declared, picture="rook.svg"):
    (folder / "screen").mkdir()
    (folder / "screen/rook.svg").write_text("<svg/>")
    source = GAME.replace("DECLARED", declared).replace("PICTURE", picture)
    (folder / "game.py").write_text(source, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("declared", "said"),
    [
        ('["who"]', "must be a dict"),
        ('{"who": "seat"}', "drawn_as['who']: 'seat' is not a widget"),
        ('{"who": Seat}', "write widgets.Seat(), with the brackets"),
        ('{"a.b.c": Seat()}', "a key is"),
        ('{"go": SideButton()}', "write “go()”"),
        ('{"go()": Seat()}', "only a SideButton or Hidden"),
        ('{"who": Seat(3)}', "label cannot be 3"),
        ('{"who": PerSeat(each=Seat)}', "each= takes"),
        ('{"to": Cell()}', "no field is declared as a Board"),
        ('{"a": Board(), "b": Board(), "to": Cell()}', "say which board"),
        ('{"field": Board(), "to": Cell(of="feld")}', "Did you mean “field”?"),
        ('{"field": Board(grid="hexagon")}', "grid cannot be 'hexagon'"),
        ('{"field": Board(grid="hex", turns=(0, 90))}', "only by 0 or 180"),
        ('{"field": Board(pieces={"r": "rook"})}', "a widgets.Piece(…) for each id"),
        ('{"field": Board(pieces={"r": Piece("R", "tower")})}', "pieces.r.shape cannot be"),
        ('{"field": Board(pieces={"r": Piece("R", picture="Rook.svg")})}', "mean “rook.svg”?"),
        ('{"field": Board(pieces={"r": Piece("R", picture="../game.py")})}', "no picture"),
    ],
)
def test_a_malformed_declaration_does_not_load(tmp_path, declared, said):
    with pytest.raises(BadGame) as caught:
        deal(game_in(tmp_path, declared), seats=2)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("declared", "field", "said"),
    [
        ('{"throws": Die()}', "public_view['throws'][1]", "7 is not a number from 1 to 6"),
        ('{"throws": PerSeat(each=Seat())}', "public_view['throws'][0]", "not a seat from 0 to 1"),
        ('{"throws": Card()}', "public_view['throws'][0]", "not a card's id"),
        ('{"throws": Hand()}', "public_view['throws']", "belongs in seat_view"),
        ('{"throws": Board()}', "public_view['throws']", "not a list of rows"),
        ('{"field": Score()}', "public_view['field']", "one for each seat"),
        ('{"points": Score()}', "public_view['deep']['points']", "only at the top"),
        ('{"field": Board(pieces={"r": Piece("R")})}', "public_view['field'][0][0]", "'rook'"),
        ('{"field": Board(), "to": Cell()}', "go.to", "'b1' is not a cell of “field”"),
        ('{"field": Board(), "to": PieceOf()}', "go.to", "not one of the board's pieces"),
        ('{"go.n": Seat()}', "go.n", "2 is not a seat"),
        ('{"n": Index(of="mine")}', "go.n", "which has 2 counted from 0"),
        ('{"n": Index(of="mien")}', "go.n", "no view has a list called “mien”"),
        ('{"n": Index(of="ranked")}', "go.n", "no view has a list called “ranked”"),
        ('{"best": Index(of="mine")}', "seat_details['best']", "which has 2 counted from 0"),
        ('{"n": Score()}', "go.n", "a move cannot choose one"),
        ('{"go()": SideButton()}', "go()", "this move has fields"),
    ],
)
def test_a_value_that_does_not_fit_its_widget_is_a_fault(tmp_path, declared, field, said):
    match = deal(game_in(tmp_path, declared), seats=2)
    with pytest.raises(Fault) as caught:
        check_declared_fields(match.rules.game, match.position, 2)
    assert (caught.value.field, said in caught.value.message) == (field, True), caught.value


def test_a_detail_may_point_into_another(tmp_path):
    match = deal(game_in(tmp_path, '{"best": Index(of="ranked")}'), seats=2)
    assert "best" in check_declared_fields(match.rules.game, match.position, 2)


def test_check_passes_a_true_declaration_and_warns_of_a_misspelt_key(tmp_path):
    declared = '{"n": Index(of="mine", first=1), "go.who": Seat(), "thorws": Text(), "rare": Die()}'
    [findings] = check(game_in(tmp_path, declared), seconds=0.5)
    assert findings.warnings == (
        "drawn_as has “thorws”, which no view or offer had. Did you mean “throws”?",
    )


@pytest.mark.parametrize(
    ("declared", "picture", "said"),
    [("{}", "rok.svg", "no picture “rok.svg”"), ('{"who": Die()}', "rook.svg", "widgets.Die")],
)
def test_check_finds_a_missing_picture_and_a_misfit(tmp_path, declared, picture, said):
    with pytest.raises(Fault, match=said):
        check(game_in(tmp_path, declared, picture), seconds=0.5)


def test_hints_and_reviews_word_a_move_as_it_is_declared(tmp_path):
    declared = '{"who": Seat(), "to": Text(words={"a1": "the gate"}), "n": Index(of="mine")}'
    match = deal(game_in(tmp_path, declared), seats=2)
    move, rules = Move(0, "go", {"who": 1, "to": "a1", "n": 1}), match.rules
    words = describe_move(rules.game, rules.content, match.position, move, ["Otter", "Heron"])
    assert words == "Go: Heron, the gate, card 2"


def test_cells_are_named_as_on_the_screen():
    places = [(0, 0), (3, 4), (18, 25), (9, 26)]
    names = [widgets.cell_name(*place) for place in places]
    assert names == ["a1", "e4", "z19", "aa10"]
    assert [widgets.cell_at(name) for name in names] == places
