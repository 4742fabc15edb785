"""Counts lines of play, to compare the engine's rules with other programs'. A worker never compiles it."""

from games.engine.tafl.board import Board
from games.engine.tafl.endings import GOING_ON, ending_of, find_ending
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import compiled, inlined
from games.engine.tafl.moves import list_moves
from games.engine.tafl.turns import make, make_plain, unmake, unmake_plain


@inlined
def _try_each(board: Board, count: int) -> int:
    for index in range(count):
        move = board.moves[1, non_negative(index)]
        make_plain(board, move)
        board.ending = ending_of(board)
        unmake_plain(board, move)
    return count


@compiled
def perft(board: Board, depth: int) -> int:
    """Counts the move sequences of exactly `depth` turns. It makes them all."""
    if depth == 0 or find_ending(board) != GOING_ON:
        return int(depth == 0)
    count = list_moves(board, depth)
    if depth == 1 and not board.has_jumps_or_runs:
        return _try_each(board, count)
    total = 0
    for index in range(count):
        move = board.moves[depth, index]
        make(board, move)
        total += perft(board, depth - 1)
        unmake(board, move)
    return total
