"""A board at its true size, cut into parts that each fit a sheet of A4 or Letter."""

import math
from dataclasses import dataclass

from games.rules import AnyRules

SQUARE_MM = 25
_MOST_COLUMNS, _MOST_ROWS = 7, 9


@dataclass(frozen=True)
class Square:
    x: int  # In millimetres from the sheet's top left.
    y: int
    name: str
    kind: str
    starter: str  # The kind of piece that starts here, if any does.


@dataclass(frozen=True)
class Sheet:
    width: int
    height: int
    squares: list[Square]


def sheets_of(rules: AnyRules) -> list[Sheet]:
    """From the top left, row by row."""
    layout, starters = rules.layout, starters_of(rules)
    sheets = []
    for rows in _split(layout.size, _MOST_ROWS):
        for columns in _split(layout.size, _MOST_COLUMNS):
            squares = [
                Square(
                    (int(point.x) - columns.start) * SQUARE_MM,
                    (row - rows.start) * SQUARE_MM,
                    point.name,
                    point.kind,
                    starters.get(point.name, ""),
                )
                for point in layout.points
                if point.x in columns and (row := layout.size - 1 - int(point.y)) in rows
            ]
            sheets.append(Sheet(len(columns) * SQUARE_MM, len(rows) * SQUARE_MM, squares))
    return sheets


def starters_of(rules: AnyRules) -> dict[str, str]:
    """The kind of each piece, by the point that it starts on."""
    kinds, start = {piece.letter: piece.kind for piece in rules.family.pieces}, rules.start()
    stacks = rules.scene(rules.format_position(start), rules.side_to_move(start)).stacks(rules.layout)
    return {point.name: kinds[letter] for point, letter, _count in stacks}


def _split(size: int, most: int) -> list[range]:
    step = math.ceil(size / math.ceil(size / most))
    return [range(start, min(start + step, size)) for start in range(0, size, step)]
