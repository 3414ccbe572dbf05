"""The geometry of a planet. A square is numbered `row * columns + column`, from the top left."""

from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Literal

Side = Literal["north", "east", "south", "west"]

FLOOR, WALL, MAGIC_CHEST, ARTIFACT_CHEST, THRONE, MUSTER = MARKS = (".", "#", "m", "A", "T", "G")

_MOST_REACHES = 1024
"""How many a planet keeps, for all the tables that use its pack."""

_Neighbours = Sequence[Sequence[int]]


class Grid:
    def __init__(self, layout: Sequence[str]) -> None:
        self.rows, self.columns = len(layout), len(layout[0])
        self._marks = "".join(layout)
        self.squares = range(len(self._marks))
        self.walls = self.marked(WALL)
        self.floor = tuple(square for square in self.squares if square not in self.walls)
        places = [divmod(square, self.columns) for square in self.squares]
        self.distances = tuple(
            tuple(abs(row - to_row) + abs(column - to_column) for to_row, to_column in places)
            for row, column in places
        )
        self.neighbours = tuple(
            tuple(other for other in self.floor if self.distance(square, other) == 1)
            for square in self.squares
        )
        self.edge = tuple(
            square
            for square in self.floor
            if square // self.columns in (0, self.rows - 1)
            or square % self.columns in (0, self.columns - 1)
        )
        # The caches end with the grid. They do not refer to it, so that it is in no cycle.
        self._reach = lru_cache(_MOST_REACHES)(partial(_reach, self.neighbours))
        self.walks = cache(partial(_walks, self.neighbours))
        """As `walks_from`, around walls but ignoring units."""

    def marked(self, mark: str) -> tuple[int, ...]:
        return tuple(square for square in self.squares if self._marks[square] == mark)

    def distance(self, start: int, end: int) -> int:
        """The number of row and column steps between two squares, ignoring obstacles."""
        return self.distances[start][end]

    def obstructed(self, start: int, end: int, occupied: Container[int]) -> bool:
        """Whether the line between two centres crosses the inside of a wall or unit."""
        columns = self.columns
        across, down = end % columns - start % columns, end // columns - start // columns
        for right, below in _crossed(across, down):
            square = start + below * columns + right
            if square in occupied or self._marks[square] == WALL:
                return True
        return False

    def routes(self, start: int, steps: int, occupied: Container[int]) -> dict[int, int]:
        """Maps each square within a walk of `steps`, nearest first, to the square before it."""
        return _routes(self.neighbours, start, steps, occupied)

    def reach(self, start: int, steps: int, occupied: Iterable[int]) -> tuple[int, ...]:
        """The squares within a walk of `steps`, in ascending order."""
        near = self.distances[start]
        return self._reach(start, steps, *[square for square in occupied if near[square] <= steps])

    def walks_from(self, start: int, occupied: Container[int] = ()) -> dict[int, int]:
        """How many steps it takes to walk to each square that can be reached."""
        return _walks(self.neighbours, start, occupied)

    def nearest_free(self, to: Iterable[int], occupied: Container[int]) -> int:
        """The free square nearest any of `to`. A tie goes to the shorter walk."""
        anchors = tuple(to)
        return min(
            (self.distance(anchor, square), self.walks(anchor)[square], rank, square)
            for square in self.floor
            if square not in occupied
            for rank, anchor in enumerate(anchors)
        )[-1]

    def landing(self, side: Side) -> list[int]:
        """Floor squares in the order that units arriving on `side` fill them.

        The line along that edge comes first, from its middle outwards, and then each next line.
        """

        def depth_and_offset(square: int) -> tuple[int, int]:
            row, column = divmod(square, self.columns)
            if side in ("north", "south"):
                depth = row if side == "north" else self.rows - 1 - row
                return depth, abs(2 * column - self.columns + 1)
            depth = column if side == "west" else self.columns - 1 - column
            return depth, abs(2 * row - self.rows + 1)

        return sorted(self.floor, key=depth_and_offset)

    def in_leaving_order(self, squares: Sequence[int], occupied: Container[int]) -> list[int]:
        """`squares` in an order that lets a unit on each walk off once the earlier ones have.

        Where it can, each square adjoins an earlier one, so that the first few form a group.
        """
        ordered: list[int] = []
        left = list(squares)

        def awkwardness(square: int) -> tuple[bool, bool]:
            sides = self.neighbours[square]
            boxed_in = all(side in left or side in occupied for side in sides)
            return boxed_in, not any(side in ordered for side in sides)

        while left:
            ordered.append(min(left, key=awkwardness))
            left.remove(ordered[-1])
        return ordered

    def beyond(self, start: int, end: int) -> int | None:
        """The floor square behind `end` as seen from `start`, along the longer axis."""
        (row, column), (from_row, from_column) = (divmod(s, self.columns) for s in (end, start))
        if abs(column - from_column) >= abs(row - from_row):
            square = end + (1 if column > from_column else -1)
        else:
            square = end + (self.columns if row > from_row else -self.columns)
        return square if square in self.neighbours[end] else None

    def connected(self, squares: Sequence[int]) -> bool:
        """Whether `squares` form one group, joined side to side."""
        group = [squares[0]]
        for square in group:
            group += [s for s in self.neighbours[square] if s in squares and s not in group]
        return len(group) == len(squares)


def _routes(
    neighbours: _Neighbours, start: int, steps: int, occupied: Container[int]
) -> dict[int, int]:
    previous = {start: start}
    frontier = [start]
    for _ in range(steps):
        reached = []
        for square in frontier:
            for other in neighbours[square]:
                if other not in previous and other not in occupied:
                    previous[other] = square
                    reached.append(other)
        if not reached:
            break
        frontier = reached
    del previous[start]
    return previous


def _reach(neighbours: _Neighbours, start: int, steps: int, *occupied: int) -> tuple[int, ...]:
    return tuple(sorted(_routes(neighbours, start, steps, occupied)))


def _walks(neighbours: _Neighbours, start: int, occupied: Container[int] = ()) -> dict[int, int]:
    lengths = {start: 0}
    for square, before in _routes(neighbours, start, len(neighbours), occupied).items():
        lengths[square] = lengths[before] + 1
    return lengths


@cache
def _crossed(across: int, down: int) -> tuple[tuple[int, int], ...]:
    # A line enters a square when the square's corners lie on both sides of it.
    return tuple(
        (right, below)
        for right in range(min(0, across), max(0, across) + 1)
        for below in range(min(0, down), max(0, down) + 1)
        if (right, below) not in ((0, 0), (across, down))
        and 2 * abs(right * down - below * across) < abs(across) + abs(down)
    )
