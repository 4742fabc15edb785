"""Plays out captures and the king's runs, so that no position is judged in the middle of one."""

from games.engine.tafl.bits import natural
from games.engine.tafl.board import DEFENDERS, Board
from games.engine.tafl.jit import internal
from games.engine.tafl.network import accumulate, judge
from games.engine.tafl.state import OPEN, WIN, Search, count_node
from games.engine.tafl.threats import add_king_runs, list_captures, list_king_stoppers, must_stop_king
from games.engine.tafl.turns import make, unmake
from games.engine.tafl.verdicts import verdict

_RUN_TURNS = 2
_CAPTURE_TURNS = 4


@internal
def quiesce(board: Board, search: Search, turns: int, ply: int, alpha: int, beta: int) -> int:
    """The score for the side to move, `turns` past the end of the full search."""
    count_node(search)
    best = verdict(board, search, natural(ply))
    if best != OPEN:
        return best
    accumulate(board, search, ply)
    if must_stop_king(board):
        best = -(WIN - ply - 2)
        list_king_stoppers(board, ply)
    else:
        best = judge(board, search, ply)
        if best >= beta or turns >= _CAPTURE_TURNS:
            return best
        list_captures(board, ply)
        if board.side == DEFENDERS and turns < _RUN_TURNS:
            add_king_runs(board, ply)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        make(board, move)
        best = max(best, -quiesce(board, search, turns + 1, ply + 1, -beta, -max(alpha, best)))
        unmake(board, move)
        if best >= beta or search.stopped:
            break
    return best
