"""Chess, with the rules of python-chess. Play it with `longtable serve --game examples/chess`.

It needs `pip install chess`. That library is under the GPL, version 3 or later, which binds
whoever distributes a game that is built on it. Longtable itself never imports it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar

import chess

from longtable import engine
from longtable.engine import Action, Flow, Move, Offer, Scene, offer, one, one_then, widgets

COLOURS = (chess.WHITE, chess.BLACK)  # By seat.
PROMOTIONS = ("QRBN", "qrbn")
SHAPES: dict[str, widgets.Shape] = {
    "p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"
}  # fmt: skip
PIECES: dict[str | int, widgets.Piece] = {
    **{p.upper(): widgets.Piece(f"White {shape}", shape, "white") for p, shape in SHAPES.items()},
    **{p: widgets.Piece(f"Black {shape}", shape, "black") for p, shape in SHAPES.items()},
}
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
CENTRE = chess.SquareSet(chess.square(file, rank) for file in range(2, 6) for rank in range(2, 6))
ENDINGS = {
    chess.Termination.CHECKMATE: "Checkmate.",
    chess.Termination.STALEMATE: "Stalemate: there is no legal move.",
    chess.Termination.INSUFFICIENT_MATERIAL: "Neither side has the pieces to give mate.",
    chess.Termination.SEVENTYFIVE_MOVES: "Seventy-five moves passed with no capture or pawn move.",
    chess.Termination.FIVEFOLD_REPETITION: "The same position came up five times.",
}


@dataclass(frozen=True)
class State:
    """No position from before a capture or a pawn move can recur, so none of those is kept."""

    fen: str = chess.STARTING_FEN
    moves: tuple[str, ...] = ()  # Those made since `fen`.
    last: tuple[str, ...] = ()
    draw_offered_by: int | None = None

    @property
    def board(self) -> chess.Board:
        """Shared between callers, so copy it before changing it."""
        return board_after(self.fen, self.moves)


@lru_cache(maxsize=256)
def board_after(fen: str, moves: tuple[str, ...]) -> chess.Board:
    board = chess.Board(fen)
    for move in moves:
        board.push(chess.Move.from_uci(move))
    return board


def squares_of(move: chess.Move) -> tuple[str, str]:
    return chess.square_name(move.from_square), chess.square_name(move.to_square)


def chess_move(move: Move) -> chess.Move:
    promotion = move.text("promotion").lower() if "promotion" in move.fields else ""
    return chess.Move.from_uci(move.text("from") + move.text("to") + promotion)


def material(board: chess.Board, colour: chess.Color) -> int:
    return sum(worth * len(board.pieces(kind, colour)) for kind, worth in WORTH.items())


def centred(board: chess.Board, colour: chess.Color) -> int:
    return len(CENTRE & board.occupied_co[colour])


@dataclass(frozen=True)
class Play(engine.Turn[State]):
    asides = ("resign", "offer_draw", "accept_draw", "claim_draw")

    def offers(self, state: State) -> list[Offer]:
        ways: dict[str, dict[str, engine.Fields]] = {}
        for move in state.board.legal_moves:
            start, end = squares_of(move)
            further = {"promotion": one(PROMOTIONS[self.seat])} if move.promotion else {}
            ways.setdefault(start, {})[end] = further
        starts = {start: {"to": one_then(ends)} for start, ends in ways.items()}
        return [offer("move", "Move a piece", {"from": one_then(starts)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        board, played = state.board.copy(), chess_move(move)
        flow.tell("moved", f"{flow.name(self.seat)} plays {board.san_and_push(played)}.")
        if outcome := board.outcome():
            winners = [] if outcome.winner is None else [self.seat]
            flow.finish(winners, text=ENDINGS[outcome.termination])
        else:
            flow.then(Play(1 - self.seat))
        # To move is to decline the other player's offer of a draw.
        offered_by = self.seat if state.draw_offered_by == self.seat else None
        if board.halfmove_clock == 0:
            return State(board.fen(), (), squares_of(played), offered_by)
        return State(state.fen, (*state.moves, played.uci()), squares_of(played), offered_by)

    def optional_offers(self, state: State) -> dict[int, list[Offer]]:
        offers = {seat: [offer("resign", "Resign")] for seat in (0, 1)}
        if state.draw_offered_by is None:
            for each in offers.values():
                each.append(offer("offer_draw", "Offer a draw"))
        else:
            offers[1 - state.draw_offered_by].append(offer("accept_draw", "Accept the draw"))
        if state.board.copy().can_claim_draw():
            offers[self.seat].append(offer("claim_draw", "Claim a draw"))
        return offers

    def aside(self, state: State, move: Move, flow: Flow) -> State:
        name = flow.name(move.seat)
        if move.type == "offer_draw":
            flow.tell("offered", f"{name} offers a draw.")
            return replace(state, draw_offered_by=move.seat)
        if move.type == "resign":
            flow.finish([1 - move.seat], text=f"{name} resigned.")
        elif move.type == "accept_draw":
            flow.finish([], text="The players agreed to a draw.")
        else:
            flow.finish([], text=f"{name} claimed a draw, by repetition or the fifty-move rule.")
        return state

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        board, start = state.board, engine.text_in(action, "from")
        if seat != self.seat or start not in chess.SQUARE_NAMES:
            return None
        if board.color_at(chess.parse_square(start)) != board.turn:
            return "Choose one of your own pieces."
        if board.is_check():
            return "Your king is in check, and that would not save it."
        return "That piece cannot go there." if "to" in action else "That piece has no move."


class ChessGame(engine.Game[State]):
    """Tap a piece, and then where it goes. To castle, move the king two squares.

    You win by checkmate: the other king is attacked, and no move can save it. You also win if the
    other player resigns, or runs out of time while you have the pieces to give mate.

    It is a draw by stalemate, by agreement, or when neither side has the pieces to give mate. You
    may claim one when a position comes up a third time, or after fifty moves each with no capture
    and no pawn move.
    """

    id = "chess"
    title = "Chess"
    summary = "The old game, with a clock."
    min_seats, max_seats = 2, 2
    seat_roles = ("White", "Black")
    default_clock = engine.TimeBank(600, 5)
    undo_rule = engine.UndoByConsent()
    search_steps = 1000
    drawn_as: ClassVar[Mapping[str, widgets.Widget]] = {
        "board": widgets.Board(pieces=PIECES, chequered=True, upward=True, turns=(0, 180)),
        "last_move": widgets.Cell(),
        "in_check": widgets.Cell(mark="alert"),
        "from": widgets.Cell(),
        "to": widgets.Cell(),
        "promotion": widgets.PieceOf("Promote to"),
        "resign()": widgets.SideButton(confirm="You will lose this game."),
        "offer_draw()": widgets.SideButton(),
    }

    def start(self, setup: engine.Setup, flow: Flow) -> State:
        flow.then(Play(0))
        return State()

    def public_view(self, scene: Scene[State]) -> dict[str, Any]:
        board = scene.state.board
        cells = [piece and piece.symbol() for piece in map(board.piece_at, chess.SQUARES)]
        checked = board.pieces(chess.KING, board.turn) if board.is_check() else ()
        return {
            "board": [cells[start : start + 8] for start in range(0, 64, 8)],
            "last_move": scene.state.last,
            "in_check": [chess.square_name(square) for square in checked],
        }

    def out_of_time(self, state: State, seat: int, flow: Flow) -> None:
        can_win = not state.board.has_insufficient_material(COLOURS[1 - seat])
        flow.finish([1 - seat] if can_win else [], text=f"{flow.name(seat)} ran out of time.")

    def describe_move(self, scene: Scene[State], move: Move) -> str | None:
        return scene.state.board.copy().san(chess_move(move)) if move.type == "move" else None

    def win_chances(self, scene: Scene[State]) -> Sequence[float] | None:
        """For bots, hints and reviews: material, and a little for pieces near the centre."""
        if scene.result:
            return None
        board = scene.state.board
        rows = [(material(board, colour), centred(board, colour)) for colour in COLOURS]
        return engine.softmax_chances((0.4, 0.04), rows)
