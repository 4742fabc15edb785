"""Tries the likeliest moves first. A move's priority is kept in the bits above it."""

from games.engine.tafl.board import Board, bit_of, rank_of
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import MOVE_BITS, MOVE_MASK, origin_of, target_of
from games.engine.tafl.state import Search
from games.engine.tafl.threats import mark_captures

_FROM_TABLE, _CAPTURE, _KILLER, _KING = 1 << 40, 1 << 39, 1 << 38, 1 << 6
_SORTED_MOVES = 16  # A cut-off comes early or not at all, so sorting the rest is wasted.


@internal
def rank_moves(board: Board, search: Search, ply: int, table_move: int) -> None:
    mark_captures(board)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        origin, target = origin_of(move), target_of(move)
        priority = search.history[board.side, 0, origin] // 4 + search.history[board.side, 1, target]
        priority += _FROM_TABLE * (move == table_move) + _KING * (origin == board.king)
        priority += _CAPTURE * (board.targets[rank_of(target)] & bit_of(target) != 0)
        priority += _KILLER * (move == search.killers[ply, 0] or move == search.killers[ply, 1])
        board.moves[ply, index] = priority << MOVE_BITS | move


@inlined
def next_move(board: Board, ply: int, index: int) -> int:
    """The move to try once `index` others have been."""
    if index < _SORTED_MOVES:
        best = index
        for other in range(index + 1, board.move_counts[ply]):
            if board.moves[ply, other] > board.moves[ply, best]:
                best = other
        board.moves[ply, index], board.moves[ply, best] = board.moves[ply, best], board.moves[ply, index]
    return int(board.moves[ply, index] & MOVE_MASK)


@inlined
def note_cut_off(board: Board, search: Search, ply: int, depth: int, move: int) -> None:
    if search.killers[ply, 0] != move:
        search.killers[ply, 1] = search.killers[ply, 0]
        search.killers[ply, 0] = move
    search.history[board.side, 0, origin_of(move)] += depth * depth
    search.history[board.side, 1, target_of(move)] += depth * depth
