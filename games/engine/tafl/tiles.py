"""Vector instructions for move ordering. A tile is 16x16 squares, so one holds any board up to 13x13."""

from typing import Any, cast

from llvmlite import ir

from games.engine.tafl.board import SQUARE_BITS, STRIDE
from games.engine.tafl.jit import Array, Array16, Array32
from games.engine.tafl.vectors import INDEX, WORD, Vector, traced

TILE = 16
_NO_TARGET = -(1 << 31)


class Moves(Vector):
    BITS, LANES = 64, TILE


class Targets(Vector):
    """Each lane is a square, with its priority in the bits above it."""

    BITS, LANES = 32, TILE


class _Policy(Vector):
    BITS, LANES = 16, TILE


def _where(bits: Any, chosen: Vector, others: Vector) -> Any:
    builder = chosen.builder
    flags = builder.bitcast(builder.trunc(bits, ir.IntType(TILE)), ir.VectorType(ir.IntType(1), TILE))
    return chosen.of(builder.select(flags, chosen.value, others.value))


@traced
def sum_priorities(targets: Array32, square: int, history: Array32, policy: Array16, marks: int, gain: int) -> None:
    """For a tile's squares along a rank: adds history, policy, and the gain where `marks` has a bit."""
    total = Targets.at(history, square)
    builder = total.builder
    total += total.of(builder.sext(_Policy.at(policy, square).value, total.value.type))
    total = _where(marks, total + total.filled(gain), total)
    squares = total.filled(square) + total.of(total.value.type(list(range(TILE))))
    (total.of(builder.shl(total.value, total.filled(SQUARE_BITS).value)) | squares).put(targets, square)


@traced
def transpose_tile(by_rank: Array32, first: int, by_file: Array32, mirrored: int) -> None:
    """Copies the tile that starts at `first` to `mirrored`, with its files in place of its ranks."""
    builder = cast(Any, by_rank).builder
    lines = [Targets.at(by_rank, builder.add(first, WORD(line * STRIDE))).value for line in range(TILE)]
    half, order = TILE // 2, ir.VectorType(INDEX, TILE)
    zips = [order([start + lane // 2 + lane % 2 * TILE for lane in range(TILE)]) for start in (0, half)]
    for _ in range(4):  # Each perfect shuffle moves one bit of the line's number into the lane's.
        lines = [builder.shuffle_vector(lines[line], lines[line + half], each) for line in range(half) for each in zips]
    for line, value in enumerate(lines):
        Targets(builder, value).put(by_file, builder.add(mirrored, WORD(line * STRIDE)))


@traced
def best_among(by_rank: Array32, rank_start: int, files: int, by_file: Array32, file_start: int, ranks: int) -> int:
    """The greatest of the chosen squares of a tile's rank and a tile's file. It means nothing if none is chosen."""
    along, up = Targets.at(by_rank, rank_start), Targets.at(by_file, file_start)
    none = along.filled(_NO_TARGET)
    both = along.of(_where(files, along, none).call("smax", _where(ranks, up, none)))
    return cast(int, along.builder.sext(both.call("vector.reduce.smax", gives=INDEX), WORD))


@traced
def fill_from(moves: Array, index: int, value: int) -> None:
    Moves(cast(Any, moves).builder, None).filled(value).put(moves, index)


@traced
def moves_at(moves: Array, index: int) -> Moves:
    return Moves.at(moves, index)


@traced
def greater(first: Moves, second: Moves) -> Moves:
    return first.of(first.call("smax", second))


@traced
def greatest(batch: Moves) -> int:
    return cast(int, batch.call("vector.reduce.smax", gives=WORD))
