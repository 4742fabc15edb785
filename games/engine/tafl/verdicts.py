"""The scores of positions that need no search."""

from games.engine.tafl.board import DEFENDERS, MAX_PLY, NOBODY, Board
from games.engine.tafl.endings import GOING_ON, REPETITION, ending_of, occurrences, winner_by
from games.engine.tafl.evaluation import MAX_EVALUATION, evaluate
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.state import OPEN, WIN, Search
from games.engine.tafl.threats import count_ways_out


@inlined
def _score_ending(board: Board, search: Search, ending: int, win: int) -> int:
    winner = winner_by(board, ending)
    if winner == NOBODY:
        return -search.contempt if board.side == search.side else search.contempt
    return win if winner == board.side else -win


@internal
def verdict(board: Board, search: Search, ply: int) -> int:
    """The score for the side to move, or OPEN."""
    ending = ending_of(board)
    if ending != GOING_ON:
        return _score_ending(board, search, ending, WIN - ply)
    if board.side == DEFENDERS and count_ways_out(board):
        return WIN - ply - 1
    if occurrences(board, ply) > 1:
        # A circle that both sides chose once can be run to the limit. It is not yet a forced win.
        return _score_ending(board, search, REPETITION, MAX_EVALUATION)
    return evaluate(board) if ply == MAX_PLY - 1 else OPEN
