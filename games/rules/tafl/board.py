"""The empty board: its special squares, and the lines along which pieces slide."""

from functools import cache, cached_property

from games.rules.layout import Layout, Point, grid_labels
from games.rules.tafl.squares import STEPS, Move, Square, file_of, rank_of, square_at, square_name
from games.rules.tafl.switches import Escape, Switches

Ray = tuple[Move, ...]


class Board:
    def __init__(self, size: int, switches: Switches) -> None:
        ends = (0, size - 1)
        corners = frozenset(square_at(file, rank) for file in ends for rank in ends)
        self.size = size
        self.switches = switches
        self.squares = _squares(size)
        self.edge = frozenset(s for s in self.squares if file_of(s) in ends or rank_of(s) in ends)
        self.throne = square_at(size // 2, size // 2) if switches.throne else None
        self.corners = corners if switches.corners else frozenset()
        self.restricted = self.corners if self.throne is None else self.corners | {self.throne}
        self.exits = corners if switches.escape is Escape.CORNER else self.edge

    @cached_property
    def rays(self) -> dict[Square, list[Ray]]:
        """From each square, the moves in each direction, nearest first."""
        return _rays(self.size)

    @cached_property
    def layout(self) -> Layout:
        points = tuple(Point(square_name(s), file_of(s), rank_of(s), self._kind(s)) for s in sorted(self.squares))
        low, high = -0.5, self.size - 0.5
        cuts = [index - 0.5 for index in range(self.size + 1)]
        lines = [(low, cut, high, cut) for cut in cuts] + [(cut, low, cut, high) for cut in cuts]
        return Layout(self.size, points, tuple(lines), grid_labels(points))

    def _kind(self, square: Square) -> str:
        if square == self.throne:
            return "throne"
        if square in self.corners:
            return "corner"
        return "exit" if square in self.exits else "plain"


@cache
def _squares(size: int) -> frozenset[Square]:
    return frozenset(square_at(file, rank) for file in range(size) for rank in range(size))


@cache
def _rays(size: int) -> dict[Square, list[Ray]]:
    squares = _squares(size)

    def ray(origin: Square, step: int) -> Ray:
        moves = []
        target = Square(origin + step)
        while target in squares:
            moves.append(Move(origin, target))
            target = Square(target + step)
        return tuple(moves)

    return {square: [ray(square, step) for step in STEPS] for square in squares}
