"""Several ranked moves, or the priorities of several squares, in one vector."""

from typing import Any, cast

from games.engine.tafl.board import MOVE_MASK
from games.engine.tafl.jit import Array, Array16, Array32
from games.engine.tafl.vectors import WORD, Vector, traced

BATCH = 16
NONE_LEFT = -(1 << 60) | MOVE_MASK  # No move has these bits, so `favour` never mistakes it for an unset killer.


class Moves(Vector):
    BITS, LANES = 64, BATCH


class _Priorities(Vector):
    BITS, LANES = 32, BATCH


class _Hunches(Vector):
    BITS, LANES = 16, BATCH


@traced
def moves_at(moves: Array, index: int) -> Moves:
    return Moves.at(moves, index)


@traced
def end_at(moves: Array, index: int) -> None:
    """Fills the last batch up."""
    Moves(cast(Any, moves).builder, None).filled(NONE_LEFT).put(moves, index)


@traced
def favour(moves: Array, index: int, first: int, second: int, gain: int) -> None:
    """Adds to two moves, if they are in this batch."""
    batch = Moves.at(moves, index)
    builder, bare = batch.builder, (batch & batch.filled(MOVE_MASK)).value
    found = builder.or_(*(builder.icmp_signed("==", bare, batch.filled(move).value) for move in (first, second)))
    batch.of(builder.select(found, (batch + batch.filled(gain)).value, batch.value)).put(moves, index)


@traced
def better(best: Moves, batch: Moves, limit: int) -> Moves:
    """The greater of each lane's two moves, leaving out those of the batch that are not below the limit."""
    is_below = batch.builder.icmp_signed("<", batch.value, batch.filled(limit).value)
    return best.of(best.builder.select(is_below, best.call("smax", batch), best.value))


@traced
def greatest(batch: Moves) -> int:
    return cast(int, batch.call("vector.reduce.smax", gives=WORD))


@traced
def add_up(
    priorities: Array32, history: Array32, square: int, hunches: Array16, place: int, marks: int, gain: int
) -> None:
    """For a batch of squares along a rank: history, hunch, and the gain where `marks` has a bit."""
    total = _Priorities.at(history, square)
    builder = total.builder
    total += total.of(builder.sext(_Hunches.at(hunches, place).value, total.value.type))
    bits = total.filled(marks) & total.of(total.value.type([1 << lane for lane in range(BATCH)]))
    is_marked = builder.icmp_unsigned("!=", bits.value, total.value.type(None))
    total.of(builder.select(is_marked, (total + total.filled(gain)).value, total.value)).put(priorities, square)
