from dataclasses import replace
from pathlib import Path

import pytest

from longtable.engine import Refusal
from longtable.testing import Match, check, deal

GAME = Path(__file__).parent
KNIGHTS_OUT_AND_BACK = "g1f3 g8f6 f3g1 f6g8 "


def after(moves: str) -> Match:
    match = deal(GAME, seats=2)
    for turn, move in enumerate(moves.split()):
        promotion = {"promotion": move[4]} if move[4:] else {}
        match.play(turn % 2, {"type": "move", "from": move[:2], "to": move[2:4], **promotion})
    return match


def offered(match: Match, seat: int) -> list[str]:
    return [offer["type"] for offer in match.view(seat)["you"]["offers"]]


def piece_on(match: Match, square: str) -> object:
    return match.view()["game"]["board"][int(square[1]) - 1]["abcdefgh".index(square[0])]


def next_moves(moves: str) -> list[str]:
    """Each way to fill in the offer after these moves, none of which is a promotion."""
    offers = after(moves).view(len(moves.split()) % 2)["you"]["offers"]
    ways = offers[0]["choose"]["from"]["then"]
    return [f"{moves} {start}{end}" for start in ways for end in ways[start]["to"]["one"]]


def test_the_game_passes_the_suite() -> None:
    check(GAME, seconds=2)


def test_random_players_get_on_with_the_game_and_do_not_resign_at_once() -> None:
    match = deal(GAME, seats=2, seed="any")
    match.finish()
    assert match.moves > 40


def test_a_bot_takes_a_free_queen_and_pesters_nobody_for_a_draw() -> None:
    match = after("e2e4 d7d5 d1g4")
    seat, action = match.choose(["bot", "bot"])
    assert (seat, action["type"], action.get("to")) == (1, "move", "g4")


def test_the_offers_give_the_published_move_counts() -> None:
    games, counts = [""], []
    for _ in range(3):
        games = [longer for moves in games for longer in next_moves(moves)]
        counts.append(len(games))
    assert counts == [20, 400, 8902]


@pytest.mark.parametrize(
    ("moves", "pieces"),
    [
        ("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1", {"g1": "K", "f1": "R", "h1": None}),
        ("e2e4 a7a6 e4e5 d7d5 e5d6", {"d6": "P", "d5": None}),
        ("a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6 b7a8N", {"a8": "N"}),
    ],
    ids=["castling", "en passant", "promotion"],
)
def test_the_special_moves(moves: str, pieces: dict[str, str | None]) -> None:
    match = after(moves)
    assert {square: piece_on(match, square) for square in pieces} == pieces


def test_a_check_is_marked_and_must_be_answered() -> None:
    match = after("e2e4 f7f6 d1h5")
    assert match.view()["game"]["in_check"] == ["e8"]
    with pytest.raises(Refusal, match="in check"):
        match.play(1, {"type": "move", "from": "a7", "to": "a6"})


def test_a_player_may_resign_out_of_turn() -> None:
    match = after("e2e4")
    match.play(0, {"type": "resign"})
    assert match.view()["table"]["result"]["winners"] == [1]


def test_an_offer_of_a_draw_stands_until_the_other_player_moves() -> None:
    match = after("")
    match.play(0, {"type": "offer_draw"})
    match.play(0, {"type": "move", "from": "e2", "to": "e4"})
    assert ("accept_draw" in offered(match, 0), "accept_draw" in offered(match, 1)) == (False, True)
    match.play(1, {"type": "move", "from": "e7", "to": "e5"})
    assert "accept_draw" not in offered(match, 1)
    match.play(1, {"type": "offer_draw"})
    match.play(0, {"type": "accept_draw"})
    assert match.view()["table"]["result"]["winners"] == []


def test_a_third_repetition_may_be_claimed_and_a_fifth_ends_the_game() -> None:
    assert "claim_draw" not in offered(after(KNIGHTS_OUT_AND_BACK), 0)
    match = after(KNIGHTS_OUT_AND_BACK * 2)
    match.play(0, {"type": "claim_draw"})
    assert match.view()["table"]["result"]["winners"] == []
    assert "five times" in after(KNIGHTS_OUT_AND_BACK * 4).view()["table"]["result"]["text"]


@pytest.mark.parametrize(
    ("fen", "winners"),
    [("4k2r/8/8/8/8/8/8/R3K3 w - - 0 1", [1]), ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", [])],
    ids=["against a rook", "against a bare king"],
)
def test_an_empty_bank_loses_only_to_a_player_who_could_give_mate(
    fen: str, winners: list[int]
) -> None:
    match = deal(GAME, seats=2, options={"bank_seconds": 60, "move_seconds": None})
    position = replace(match.position, state=replace(match.state, fen=fen))
    match.table = replace(match.table, position=position)
    match.time_out(0)
    assert match.view()["table"]["result"]["winners"] == winners
