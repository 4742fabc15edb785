"""The shape of a board, as points and lines that one drawing can show for any game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Edge = Literal["top", "bottom", "left", "right"]


@dataclass(frozen=True, slots=True)
class Point:
    """A place for pieces, which are one unit wide. `x` runs right and `y` up."""

    name: str
    x: float
    y: float
    kind: str = "plain"
    # Where it holds several, each stands this much further on than the last.
    capacity: int = 1
    dx: float = 0
    dy: float = 0


@dataclass(frozen=True, slots=True)
class Label:
    """A coordinate, written on the frame."""

    text: str
    edge: Edge
    offset: float


@dataclass(frozen=True, slots=True)
class Layout:
    size: int  # The field is a square from -0.5 to this less 0.5.
    points: tuple[Point, ...]
    lines: tuple[tuple[float, float, float, float], ...]  # x1, y1, x2, y2
    labels: tuple[Label, ...]


def grid_labels(points: Iterable[Point]) -> tuple[Label, ...]:
    """For points named by a file's letter and a rank's number."""
    labels = []
    for point in points:
        labels += [Label(point.name[0], edge, point.x) for edge in ("top", "bottom")]
        labels += [Label(point.name[1:], edge, point.y) for edge in ("left", "right")]
    return tuple(dict.fromkeys(labels))
