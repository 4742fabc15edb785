"""Alpha-beta search below the root."""

from games.engine.tafl.board import Board
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import MOVE_MASK, NO_MOVE, list_moves, target_of
from games.engine.tafl.ordering import next_move, note_cut_off, rank_moves
from games.engine.tafl.quiescence import quiesce
from games.engine.tafl.state import DECIDED, WIN, Search, count_node
from games.engine.tafl.table import AT_LEAST, AT_MOST, look_up, score_of, settles, store
from games.engine.tafl.threats import count_ways_out, list_king_stoppers, must_stop_king
from games.engine.tafl.turns import count_taken, make, unmake
from games.engine.tafl.verdicts import OPEN, verdict

_EARLY_MOVES = 4
_LATE_MOVES = 16


@inlined
def _known_score(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score if it can be had without trying every move, or OPEN."""
    if depth <= 0:
        return quiesce(board, search, 0, ply, alpha, beta)
    count_node(search)
    score = verdict(board, search, ply)
    if score != OPEN:
        return score
    if alpha >= WIN - ply - 1:  # A quicker win is in hand.
        return alpha
    entry = look_up(search, board.key)
    return score_of(entry, ply) if settles(entry, depth, ply, alpha, beta) else OPEN


@inlined
def _prepare_moves(board: Board, search: Search, depth: int, ply: int) -> int:
    """Lists the moves worth trying, and gives the depth to search them to."""
    depth -= 1
    if must_stop_king(board):
        list_king_stoppers(board, ply)
        depth += ply < 2 * search.depth  # A forced answer is free, within reason.
    else:
        list_moves(board, ply)
    rank_moves(board, search, ply, look_up(search, board.key) & MOVE_MASK)
    return depth


@inlined
def reduction(board: Board, move: int, depth: int, index: int, alpha: int) -> int:
    """How much less deeply to try the move just made, the `index`th in order."""
    # Once a win is known only a quicker one matters, and a shallower search would miss it.
    if depth < 2 or index < _EARLY_MOVES or abs(alpha) >= DECIDED:
        return 0
    if count_taken(board) or target_of(move) == board.king or count_ways_out(board):
        return 0
    return 2 if depth > 2 and index >= _LATE_MOVES else 1


@internal
def negamax(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for the side to move. It means nothing once the search has stopped."""
    known = _known_score(board, search, depth, ply, alpha, beta)
    if known != OPEN:
        return known
    below = _prepare_moves(board, search, depth, ply)
    # With no move worth trying, the king escapes next turn.
    best, best_move = -(WIN - ply - 2) if board.move_counts[ply] == 0 else -WIN, NO_MOVE
    for index in range(board.move_counts[ply]):
        move, floor = next_move(board, ply, index), max(alpha, best)
        make(board, move)
        score, less = floor + 1, 0
        if index > 0:
            # Most moves can be shown to be worse by a narrow, shallow search.
            less = reduction(board, move, below, index, floor)
            score = -negamax(board, search, below - less, ply + 1, -floor - 1, -floor)
        if score > floor and (index == 0 or less > 0 or score < beta):
            score = -negamax(board, search, below, ply + 1, -beta, -floor)
        unmake(board, move)
        if search.stopped:
            return 0
        if score > best:
            best, best_move = score, move
        if best >= beta:
            note_cut_off(board, search, ply, depth, move)
            break
    bounds = AT_LEAST * (best > alpha) | AT_MOST * (best < beta)
    store(search, board.key, depth, ply, best, bounds, best_move)
    return best
