"""What a beginner likes about a move before thinking of the reply."""

from games.engine.tafl.board import ATTACKERS, KING, STEPS, Board, file_of, origin_of, rank_of, target_of
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.turns import count_taken

_CAPTURE = 150
_CONTACT = 25
_STEP_TO_KING = 5
_BESIDE_KING = 60


@inlined
def _distance(square: int, other: int) -> int:
    return abs(rank_of(square) - rank_of(other)) + abs(file_of(square) - file_of(other))


@inlined
def _contact(board: Board, square: int, side: int) -> int:
    appeal = 0
    for step in STEPS:
        if board.cells[square + step] == 1 - side:
            appeal += _CONTACT
        elif board.cells[square + step] == KING and side == ATTACKERS:
            appeal += _BESIDE_KING
    return appeal


@internal
def appeal(board: Board, move: int) -> int:
    """For the move just made: it takes a man, goes up to one, or closes in on the king."""
    side, origin, target = 1 - board.side, origin_of(move), target_of(move)
    score = _CAPTURE * count_taken(board) + _contact(board, target, side) - _contact(board, origin, side)
    if side == ATTACKERS:
        score += _STEP_TO_KING * (_distance(origin, board.king) - _distance(target, board.king))
    return score
