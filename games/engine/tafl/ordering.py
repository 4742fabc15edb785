"""Move ordering. A move's priority is kept in the bits above it, and moves are compared a vector at a time."""

from typing import Any, cast

from games.engine.tafl.board import (
    MARGIN,
    MOVE_BITS,
    MOVE_MASK,
    RANKS,
    SQUARE_BITS,
    STRIDE,
    Board,
    bit_of,
    origin_of,
    rank_of,
    target_of,
)
from games.engine.tafl.intrinsics import lowest_bit, non_negative
from games.engine.tafl.jit import Array, Array16, Array32, inlined, internal
from games.engine.tafl.moves import first_target, targets_of
from games.engine.tafl.policy import ORIGINS, TARGETS, compute_policy
from games.engine.tafl.state import Search
from games.engine.tafl.threats import mark_captures
from games.engine.tafl.vectors import WORD, Vector, traced

# A priority is in the network's units, 256 to a logit.
CAPTURE = 1 << 20
_CAPTURE_BY_POLICY = 520  # The policy knows captures already, and many are not best.
_KILLER, _KING = 350, 64
_MAX_HISTORY, _MAX_GAIN = 192, 128
FIRST_OF_ALL = 1 << 60
BATCH = 16
NONE_LEFT = -(1 << 60) | MOVE_MASK  # Padding. Its move bits match no killer, not even an unset one.


class Moves(Vector):
    BITS, LANES = 64, BATCH


class _Priorities(Vector):
    BITS, LANES = 32, BATCH


class _Policy(Vector):
    BITS, LANES = 16, BATCH


@traced
def moves_at(moves: Array, index: int) -> Moves:
    return Moves.at(moves, index)


@traced
def pad_from(moves: Array, index: int) -> None:
    """Pads the list from `index` on, so that the last batch is whole."""
    Moves(cast(Any, moves).builder, None).filled(NONE_LEFT).put(moves, index)


@traced
def add_to_killers(moves: Array, index: int, first: int, second: int, gain: int) -> None:
    """Adds `gain` to the two killer moves, if they are in this batch."""
    batch = Moves.at(moves, index)
    builder, bare = batch.builder, (batch & batch.filled(MOVE_MASK)).value
    found = builder.or_(*(builder.icmp_signed("==", bare, batch.filled(move).value) for move in (first, second)))
    batch.of(builder.select(found, (batch + batch.filled(gain)).value, batch.value)).put(moves, index)


@traced
def max_below(best: Moves, batch: Moves, limit: int) -> Moves:
    """The greater of each lane's two moves, leaving out those of the batch that are not below the limit."""
    is_below = batch.builder.icmp_signed("<", batch.value, batch.filled(limit).value)
    return best.of(best.builder.select(is_below, best.call("smax", batch), best.value))


@traced
def greatest(batch: Moves) -> int:
    return cast(int, batch.call("vector.reduce.smax", gives=WORD))


@traced
def sum_priorities(priorities: Array32, history: Array32, square: int, policy: Array16, marks: int, gain: int) -> None:
    """For a batch of squares along a rank: adds history, policy, and the gain where `marks` has a bit."""
    total = _Priorities.at(history, square)
    builder = total.builder
    total += total.of(builder.sext(_Policy.at(policy, square).value, total.value.type))
    bits = total.filled(marks) & total.of(total.value.type([1 << lane for lane in range(BATCH)]))
    is_marked = builder.icmp_unsigned("!=", bits.value, total.value.type(None))
    total.of(builder.select(is_marked, (total + total.filled(gain)).value, total.value)).put(priorities, square)


@inlined
def _by_history(board: Board, search: Search, end: int, square: int) -> int:
    """One end's share of a move's priority, without a network."""
    priority: int = search.history[non_negative(board.side), end, square]
    if end == ORIGINS:
        return priority + _KING * (square == board.king)
    return priority + CAPTURE * bool(board.targets[rank_of(square)] & bit_of(square))


@inlined
def _rank_squares(board: Board, search: Search, ply: int) -> None:
    """Fills in `search.priorities`. A move's is the sum of its origin's and its target's."""
    mark_captures(board)
    history, gain = search.history[non_negative(board.side)], _CAPTURE_BY_POLICY if search.network else CAPTURE
    if search.network:
        compute_policy(board, search, ply)  # Without a network, the policy stays all zeros.
    for rank in range(MARGIN, MARGIN + board.width):
        for file in range(MARGIN, MARGIN + board.width, BATCH):
            square, captures = rank * STRIDE + file, board.targets[non_negative(rank)] >> file
            sum_priorities(search.priorities[ORIGINS], history[ORIGINS], square, search.policy[ORIGINS], 0, 0)
            sum_priorities(
                search.priorities[TARGETS],
                history[TARGETS],
                square,
                search.policy[TARGETS],
                captures,
                gain,
            )
    if not search.network:
        search.priorities[ORIGINS, board.king] += _KING


@inlined
def _add_ranked_from(board: Board, search: Search, ply: int, count: int, rank: int, file: int) -> int:
    origin = non_negative(rank * STRIDE + file)
    start = (search.priorities[ORIGINS, origin] << MOVE_BITS) + (origin << SQUARE_BITS)
    # One loop for both lines, since the end of each loop is a mispredicted branch.
    targets = targets_of(board, rank, file)
    while targets:
        target = first_target(targets, rank, file)
        board.moves[ply, non_negative(count)] = start + (search.priorities[TARGETS, target] << MOVE_BITS) + target
        count, targets = count + 1, targets & targets - 1
    return count


@inlined
def _finish_list(board: Board, search: Search, ply: int) -> None:
    pad_from(board.moves[ply], board.move_counts[ply])
    for index in range(0, board.move_counts[ply], BATCH):
        add_to_killers(
            board.moves[ply],
            index,
            search.killers[ply, 0],
            search.killers[ply, 1],
            _KILLER << MOVE_BITS,
        )


@internal
def list_ranked(board: Board, search: Search, ply: int) -> None:
    """Lists every move with its priority. If there is a network, `static_eval` must have seen the position."""
    _rank_squares(board, search, non_negative(ply))
    count = 0
    for rank in range(MARGIN, MARGIN + board.width):
        pieces = board.lines[non_negative(board.side), RANKS, non_negative(rank)]
        while pieces:
            count = _add_ranked_from(board, search, ply, count, rank, lowest_bit(pieces))
            pieces &= pieces - 1
    board.move_counts[ply] = count
    _finish_list(board, search, ply)


@internal
def rank_listed(board: Board, search: Search, ply: int) -> None:
    """Gives priorities to a few moves that are already listed, without asking the network."""
    mark_captures(board)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        priority = _by_history(board, search, ORIGINS, origin_of(move))
        priority += _by_history(board, search, TARGETS, target_of(move))
        board.moves[ply, index] = priority << MOVE_BITS | move
    _finish_list(board, search, ply)


@inlined
def next_ranked(board: Board, ply: int, last: int) -> int:
    """The best move ranked below `last`, with its priority. Most are never tried, so sorting would be wasted."""
    best = moves_at(board.moves[ply], board.move_counts[ply])  # Starts as padding.
    for index in range(0, board.move_counts[ply], BATCH):
        best = max_below(best, moves_at(board.moves[ply], index), last)
    return greatest(best)


@inlined
def _update_history(search: Search, side: int, end: int, square: int, gain: int) -> None:
    """Old entries decay, so that history stays on the policy's scale."""
    search.history[side, end, square] += gain - search.history[side, end, square] * abs(gain) // _MAX_HISTORY


@inlined
def _update_move_history(board: Board, search: Search, move: int, gain: int) -> None:
    _update_history(search, board.side, ORIGINS, origin_of(move), gain // 2)
    _update_history(search, board.side, TARGETS, target_of(move), gain)


@internal
def record_cutoff(board: Board, search: Search, ply: int, depth: int, tried: int) -> None:
    """Rewards the move that caused a cutoff, which was tried last, and penalises those before it."""
    move, gain = board.tried[ply, tried - 1], min(8 * depth * depth, _MAX_GAIN)
    if search.killers[ply, 0] != move:
        search.killers[ply, 1] = search.killers[ply, 0]
        search.killers[ply, 0] = move
    _update_move_history(board, search, move, gain)
    for index in range(tried - 1):
        _update_move_history(board, search, board.tried[ply, index], -gain // 2)
