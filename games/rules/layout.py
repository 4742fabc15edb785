"""The shape of a board, as points and lines that one drawing can show for any game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Point:
    """A place for a piece. `x` runs right and `y` up; neighbours stand one unit apart."""

    name: str
    x: float
    y: float
    kind: str = "plain"


@dataclass(frozen=True, slots=True)
class Layout:
    points: tuple[Point, ...]
    lines: tuple[tuple[float, float, float, float], ...]  # x1, y1, x2, y2
