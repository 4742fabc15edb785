"""Bitboards with a vector lane for each rank, so that one instruction works on the whole board."""

from functools import reduce
from operator import or_
from typing import Any, TypeVar, cast

from llvmlite import ir

from games.engine.tafl.board import STEPS, STRIDE
from games.engine.tafl.jit import Array32
from games.engine.tafl.vectors import INDEX, WORD, Vector, resized, traced


class Plane(Vector):
    BITS = LANES = 32


class SmallPlane(Vector):
    """A quarter of the work, for boards up to 13x13."""

    BITS = LANES = 16


WIDEST_SMALL = 13
Squares = TypeVar("Squares", Plane, SmallPlane)


@traced
def plane(masks: Array32) -> Plane:
    return Plane.at(masks)


@traced
def small_plane(masks: Array32) -> SmallPlane:
    whole = Plane.at(masks)
    ranks = whole.lanes(list(range(SmallPlane.LANES)))
    return SmallPlane(whole.builder, whole.builder.trunc(ranks, SmallPlane.machine_type()))


@traced
def save_plane(masks: Array32, squares: Plane) -> None:
    squares.put(masks)


@traced
def only(squares: Squares, square: int) -> Squares:
    """That one square, if it is among these."""
    builder = squares.builder
    rank, bit = builder.lshr(square, WORD(5)), builder.shl(WORD(1), builder.and_(square, WORD(STRIDE - 1)))
    on_rank = builder.icmp_unsigned("==", squares.filled(rank).value, squares.value.type(list(range(squares.LANES))))
    return squares & squares.of(builder.select(on_rank, squares.filled(bit).value, squares.value.type(None)))


@traced
def ranks_of(squares: Squares) -> int:
    """A bit for each rank that has one of the squares, so 0 if there are none."""
    return cast(int, squares.builder.zext(squares.nonzero_lanes(), WORD))


@traced
def count(squares: Squares) -> int:
    total: Any = squares.of(squares.call("ctpop")).call("vector.reduce.add", gives=ir.IntType(squares.BITS))
    return cast(int, squares.builder.zext(total, WORD))


def _shifted(squares: Squares, step: int) -> Squares:
    if abs(step) >= STRIDE:
        return squares.of(squares.lanes([rank - step // STRIDE for rank in range(squares.LANES)]))
    shift = squares.builder.shl if step > 0 else squares.builder.lshr
    return squares.of(shift(squares.value, squares.filled(abs(step)).value))


@traced
def beside(squares: Squares) -> Squares:
    return reduce(or_, (_shifted(squares, step) for step in STEPS))


@traced
def between(squares: Squares) -> Squares:
    """The squares that have one of these on each side."""
    return reduce(or_, (_shifted(squares, step) & _shifted(squares, -step) for step in (1, STRIDE)))


@traced
def across(squares: Squares, middles: Squares) -> Squares:
    """The squares straight across one of `middles` from one of these."""
    return reduce(or_, (_shifted(_shifted(squares, step) & middles, step) for step in STEPS))


def flanked(ones: Squares, others: Squares) -> Squares:
    """The squares that have one of the first on one side, and one of the others opposite."""
    return reduce(or_, (_shifted(ones, step) & _shifted(others, -step) for step in STEPS))


def diagonals(squares: Squares) -> tuple[Squares, Squares]:
    """The squares that have at least one of these on a diagonal beside them, and those that have at least two."""
    right, left = _shifted(squares, 1), _shifted(squares, -1)
    one, two = right | left, right & left
    above, below = _shifted(one, STRIDE), _shifted(one, -STRIDE)
    return above | below, above & below | _shifted(two, STRIDE) | _shifted(two, -STRIDE)


def slides(squares: Squares, passable: Squares) -> Squares:
    """These squares, and all that can be reached from them in one straight move."""
    # One direction is filled by an addition's carry, and the other three by Kogge-Stone steps.
    reached = squares | (passable + (_shifted(squares, 1) & passable) ^ passable | _shifted(squares, 1)) & passable
    for step in STEPS[1:]:
        ray, open_for = squares, passable
        for length in (1, 2, 4, 8, 16)[: squares.BITS.bit_length() - 1]:
            ray |= _shifted(ray, length * step) & open_for
            open_for &= _shifted(open_for, length * step)
        reached |= ray
    return reached


def both_slides(squares: tuple[Squares, Squares], passable: tuple[Squares, Squares]) -> tuple[Squares, Squares]:
    """Two at once, in a vector of twice the length. The margins are not passable, so they keep the two apart."""
    first = squares[0]
    builder, lanes = first.builder, list(range(2 * first.LANES))
    doubled = resized(first.BITS, len(lanes))
    order = ir.VectorType(INDEX, len(lanes))(lanes)
    both = slides(*(doubled(builder, builder.shuffle_vector(a.value, b.value, order)) for a, b in (squares, passable)))
    return first.of(both.lanes(lanes[: first.LANES])), first.of(both.lanes(lanes[first.LANES :]))
