"""The network's policy head. A move's logit is the sum of its origin's and its target's.

A square's logit, as either end, is the sum of its place's, its spot's in the window round the king, and its marks'.
"""

from typing import Any

from llvmlite import ir

from games.engine.tafl.board import MARGIN, SQUARES, STRIDE, Board, file_of, origin_of, rank_of, target_of
from games.engine.tafl.features import BANDS, MIDDLE, PLACES, SIGHT, WINDOW
from games.engine.tafl.intrinsics import count_bits, lowest_bit, non_negative
from games.engine.tafl.jit import Array, Array16, Array32, inlined, internal
from games.engine.tafl.layers import ONE, active_from, row, save_row, scaled
from games.engine.tafl.network import activate, network_at
from games.engine.tafl.planes import WIDEST_SMALL
from games.engine.tafl.state import Search
from games.engine.tafl.survey import MARKS, mark_squares
from games.engine.tafl.vectors import WORD, Vector, traced

POLICY_PER_LOGIT = 256
_POLICY_FACTOR = 128
POLICY_SCALE = POLICY_PER_LOGIT * 65536 / (ONE * _POLICY_FACTOR)
# The rows of the head's outputs. The third has a half for each end: its window, and then its marks.
ORIGINS, TARGETS, _HALVES = range(3)
HALF = PLACES // 2
FIRST_SPOT, FIRST_MARK = _HALVES * PLACES, _HALVES * PLACES + WINDOW**2


class Rank(Vector):
    BITS, LANES = 16, STRIDE


class SmallRank(Vector):
    BITS, LANES = 16, STRIDE // 2


def _save_rank(kind: type[Vector], outputs: Any, marks: Any, policy: Any, rank: Any, runs: Any) -> None:
    """Adds up both ends' logits for one rank. `runs` is as `_plan_runs` leaves it."""
    builder, empty = outputs.builder, kind(outputs.builder, None)

    def number(array: Any, bits: int, index: Any, plus: int = 0) -> Any:
        index = WORD(index) if isinstance(index, int) else index
        return builder.load(array.address(ir.IntType(bits), builder.add(index, WORD(plus))))

    def where(files: Any, logits: Vector) -> Vector:
        lanes = builder.bitcast(builder.trunc(files, ir.IntType(kind.LANES)), ir.VectorType(ir.IntType(1), kind.LANES))
        return logits.of(builder.select(lanes, logits.value, logits.value.type(None)))

    left, right, middle, spot = ((number(runs, 64, 2 * run), number(runs, 64, 2 * run + 1)) for run in range(4))
    sums = [
        where(left[1], kind.at(outputs, builder.add(left[0], WORD(end * PLACES))))
        + where(right[1], kind.at(outputs, builder.add(right[0], WORD(end * PLACES))))
        + where(middle[1], empty.filled(number(outputs, 16, middle[0], end * PLACES)))
        + where(spot[1], kind.at(outputs, builder.add(spot[0], WORD(end * HALF))))
        for end in (ORIGINS, TARGETS)
    ]
    for mark in range(MARKS):
        files = number(marks, 32, rank, mark * STRIDE)
        for end in (ORIGINS, TARGETS):
            sums[end] += where(files, empty.filled(number(outputs, 16, FIRST_MARK + end * HALF + mark)))
    for end in (ORIGINS, TARGETS):
        sums[end].put(policy, builder.add(builder.mul(rank, WORD(STRIDE)), WORD(end * SQUARES)))


@traced
def _save_small_rank(outputs: Array16, marks: Array32, policy: Array16, rank: int, runs: Array) -> None:
    _save_rank(SmallRank, outputs, marks, policy, rank, runs)


@traced
def _save_wide_rank(outputs: Array16, marks: Array32, policy: Array16, rank: int, runs: Array) -> None:
    _save_rank(Rank, outputs, marks, policy, rank, runs)


@inlined
def _plan_runs(board: Board, rank: int) -> None:
    """Plans four pairs: the output that file 0 would take, and the files that take theirs from it.

    They are for the places near the left edge, those near the right edge, the middle place, and the king's window.
    """
    place, outer = board.places[non_negative(rank * STRIDE + MARGIN)], min(board.width // 2, MIDDLE)
    runs, left, up = board.policy_runs, (1 << outer) - 1 << MARGIN, rank - rank_of(board.king) + SIGHT
    runs[0], runs[1] = place - MARGIN, left
    runs[2], runs[3] = place + BANDS - board.width - MARGIN, left << board.width - outer
    runs[4], runs[5] = place + MIDDLE, ~(runs[1] | runs[3])
    runs[6] = FIRST_SPOT + WINDOW * min(max(up, 0), WINDOW) + SIGHT - file_of(board.king)
    runs[7] = (1 << WINDOW) - 1 << file_of(board.king) >> SIGHT if 0 <= up < WINDOW else 0


@inlined
def _compute_outputs(board: Board, search: Search, ply: int) -> None:
    """Adds up the weights of the active units, which are about a quarter of all."""
    network, side, activations = network_at(search.network), non_negative(board.side), search.activations[ply]
    biases = network.policy_biases[side]
    origins, targets, halves = row(biases[ORIGINS]), row(biases[TARGETS]), row(biases[_HALVES])
    low, high = active_from(row(activations), 0), active_from(row(activations), 64)
    # One loop for both words, since the end of each loop is a mispredicted branch.
    for _ in range(count_bits(low) + count_bits(high)):
        unit = non_negative(lowest_bit(low if low else high) + 64 * (low == 0))
        low, high = low & low - 1, high & high - (low == 0)
        weights, factor = network.policy[side, unit], activations[unit] * _POLICY_FACTOR
        origins += scaled(row(weights[ORIGINS]), factor)
        targets += scaled(row(weights[TARGETS]), factor)
        halves += scaled(row(weights[_HALVES]), factor)
    save_row(search.outputs[1 + ORIGINS], origins)
    save_row(search.outputs[1 + TARGETS], targets)
    save_row(search.outputs[1 + _HALVES], halves)


@internal
def compute_policy(board: Board, search: Search, ply: int) -> None:
    """Fills in `search.policy`."""
    activate(board, search, ply)
    _compute_outputs(board, search, non_negative(ply))
    mark_squares(board)
    for rank in range(MARGIN, MARGIN + board.width):
        _plan_runs(board, rank)
        if board.width <= WIDEST_SMALL:
            _save_small_rank(search.outputs[1], board.marks, search.policy, rank, board.policy_runs)
        else:
            _save_wide_rank(search.outputs[1], board.marks, search.policy, rank, board.policy_runs)


@inlined
def policy_of(search: Search, move: int) -> int:
    return int(search.policy[ORIGINS, origin_of(move)] + search.policy[TARGETS, target_of(move)])
