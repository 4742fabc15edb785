"""Scores the search's leaves: finished games, and quiescence search over captures and the king's runs."""

from games.engine.tafl.board import DEFENDERS, MAX_PLY, NOBODY, Board
from games.engine.tafl.endings import GOING_ON, REPETITION, ending_of, occurrences, winner_by
from games.engine.tafl.evaluation import MAX_EVALUATION, evaluate
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.network import prefetch_score, static_eval, update_accumulator
from games.engine.tafl.state import UNKNOWN, WIN, Search, count_node
from games.engine.tafl.threats import add_king_runs, count_ways_out, is_forced, list_captures, list_forced_moves
from games.engine.tafl.turns import make, unmake

_RUN_TURNS = 2
_CAPTURE_TURNS = 4
_LARGEST_GAIN = 440


@inlined
def _score_ending(board: Board, search: Search, ending: int, win: int) -> int:
    winner = winner_by(board, ending)
    if winner == NOBODY:
        return -search.contempt if board.side == search.side else search.contempt
    return win if winner == board.side else -win


@internal
def terminal_score(board: Board, search: Search, ply: int) -> int:
    """The score for the side to move if the position needs no search, or UNKNOWN."""
    ending = ending_of(board)
    if ending != GOING_ON:
        return _score_ending(board, search, ending, WIN - ply)
    if board.side == DEFENDERS and count_ways_out(board) and not board.runner:
        return WIN - ply - 1
    if occurrences(board, ply) > 1:
        # A repetition inside the search could be repeated up to the limit. Score that, but not as a forced win.
        return _score_ending(board, search, REPETITION, MAX_EVALUATION)
    return evaluate(board) if ply == MAX_PLY - 1 else UNKNOWN


@inlined
def _is_hopeless(static: int, turns: int, alpha: int) -> bool:
    """Delta pruning. A network's score allows for threats already, so it also needs a turn less."""
    return static + _LARGEST_GAIN < alpha or turns >= _CAPTURE_TURNS - 1


@internal
def quiesce(board: Board, search: Search, turns: int, ply: int, alpha: int, beta: int) -> int:
    """The score for the side to move, `turns` past the end of the full search."""
    count_node(search)
    best = terminal_score(board, search, non_negative(ply))
    if best != UNKNOWN:
        return best
    update_accumulator(board, search, ply)
    if is_forced(board):
        best = -(WIN - ply - 2)
        list_forced_moves(board, ply)
    else:
        best = static_eval(board, search, ply)
        if best >= beta or turns >= _CAPTURE_TURNS or (search.network and _is_hopeless(best, turns, alpha)):
            return best
        list_captures(board, ply)
        if board.side == DEFENDERS and turns < _RUN_TURNS:
            add_king_runs(board, ply)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        make(board, move)
        prefetch_score(search, board.key)
        best = max(best, -quiesce(board, search, turns + 1, ply + 1, -beta, -max(alpha, best)))
        unmake(board, move)
        if best >= beta or search.stopped:
            break
    return best
