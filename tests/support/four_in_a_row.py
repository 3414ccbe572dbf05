"""Four in a row, on seven columns of six: a small board game with no bot code at all."""

from dataclasses import dataclass

from longtable.engine import Flow, Game, Move, Offer, Scene, Setup, Turn, offer, one, with_item

COLUMNS, ROWS = 7, 6

Board = tuple[tuple[int, ...], ...]
"""Each column's discs, from the bottom, by the seat that dropped them."""


def completes_a_line(board: Board, column: int) -> bool:
    row, seat = len(board[column]) - 1, board[column][-1]
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        length = 1
        for way in (1, -1):
            x, y = column + way * across, row + way * up
            while 0 <= x < COLUMNS and 0 <= y < len(board[x]) and board[x][y] == seat:
                length, x, y = length + 1, x + way * across, y + way * up
        if length >= 4:
            return True
    return False


@dataclass(frozen=True)
class Drop(Turn[Board]):
    def offers(self, state: Board) -> list[Offer]:
        free = (column for column, discs in enumerate(state) if len(discs) < ROWS)
        return [offer("drop", "Drop a disc", {"column": one(free)})]

    def answer(self, state: Board, move: Move, flow: Flow) -> Board:
        column = move.number("column")
        board = with_item(state, column, (*state[column], self.seat))
        if completes_a_line(board, column):
            flow.finish([self.seat])
        elif sum(map(len, board)) == COLUMNS * ROWS:
            flow.finish([])
        else:
            flow.then(Drop(1 - self.seat))
        return board


class FourInARow(Game[Board]):
    id, title, min_seats, max_seats = "four-in-a-row", "Four in a Row", 2, 2

    def start(self, setup: Setup, flow: Flow) -> Board:
        flow.then(Drop(0))
        return ((),) * COLUMNS

    def public_view(self, scene: Scene[Board]) -> dict[str, Board]:
        return {"columns": scene.state}
