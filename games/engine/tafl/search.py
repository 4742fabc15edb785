"""Alpha-beta search below the root."""

from games.engine.tafl.batches import NONE_LEFT
from games.engine.tafl.bits import natural
from games.engine.tafl.board import MOVE_BITS, MOVE_MASK, Board
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import NO_MOVE, is_legal
from games.engine.tafl.network import accumulate, judge
from games.engine.tafl.ordering import CAPTURE, FIRST_OF_ALL, list_ranked, next_ranked, note_cut_off, rank_listed
from games.engine.tafl.pruning import (
    depth_after_passing,
    is_racing,
    may_pass,
    quiet_moves_to_try,
    reduction,
    stands_well_enough,
)
from games.engine.tafl.quiescence import quiesce
from games.engine.tafl.state import DECIDED, INFINITY, OPEN, WIN, Search, count_node
from games.engine.tafl.table import AT_LEAST, AT_MOST, expect, look_up, score_of, settles, store
from games.engine.tafl.threats import list_king_stoppers, must_stop_king
from games.engine.tafl.turns import make, make_pass, unmake, unmake_pass
from games.engine.tafl.verdicts import verdict

_UNGUIDED_DEPTH = 4  # From here, a position that has no move in the table is not worth its full depth.


@inlined
def _known_score(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score if it can be had without trying every move, or OPEN."""
    if depth <= 0:
        return quiesce(board, search, 0, ply, alpha, beta)
    expect(search, board.key)
    count_node(search)
    score = verdict(board, search, ply)
    if score != OPEN:
        return score
    if alpha >= WIN - ply - 1:  # A quicker win is in hand.
        return alpha
    accumulate(board, search, ply)  # While the table's entry is on its way.
    entry = look_up(search, board.key)
    return score_of(entry, ply) if beta - alpha == 1 and settles(entry, depth, ply, alpha, beta) else OPEN


@inlined
def _next_move(board: Board, search: Search, ply: int, last: int, hint: int, is_forced: bool) -> int:
    """The table's move, and only if that is not enough the others, each with its priority."""
    if last == FIRST_OF_ALL and hint != NO_MOVE:
        return FIRST_OF_ALL // 2 | hint
    if last >= FIRST_OF_ALL // 2:
        if is_forced:
            list_king_stoppers(board, ply)
            rank_listed(board, search, ply)
        else:
            list_ranked(board, search, ply)
    ranked = next_ranked(board, ply, last)
    return next_ranked(board, ply, ranked) if ranked & MOVE_MASK == hint else ranked


@internal
def negamax(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for the side to move. It means nothing once the search has stopped."""
    known = _known_score(board, search, depth, natural(ply), alpha, beta)
    if known != OPEN:
        return known
    hint = look_up(search, board.key) & MOVE_MASK
    hint = hint if is_legal(board, hint) else NO_MOVE
    is_forced = must_stop_king(board)
    # A forced answer is free, within reason. With none, the king escapes next turn.
    below, best, most = depth - (ply >= 2 * search.depth), -(WIN - ply - 2), INFINITY
    if not is_forced:
        below, best = depth - 1, -WIN
    is_selective = search.is_selective and not is_racing(search, board.side, alpha, beta)
    if is_selective and not is_forced:
        standing = judge(board, search, ply)
        if beta - alpha == 1 and abs(beta) < DECIDED:
            if stands_well_enough(search, standing, depth, beta):
                return (standing + beta) // 2
            if may_pass(board, standing, depth, beta):
                make_pass(board)
                score = -negamax(board, search, depth_after_passing(depth), ply + 1, -beta, -alpha)
                unmake_pass(board)
                if score >= beta:
                    return score if score < DECIDED else beta
        most = quiet_moves_to_try(search, standing, depth, alpha) * (1 if beta - alpha == 1 else 3)
        below -= hint == NO_MOVE and depth >= _UNGUIDED_DEPTH

    best_move, ranked, tried = NO_MOVE, FIRST_OF_ALL, 0
    while best < beta:
        ranked = _next_move(board, search, ply, ranked, hint, is_forced)
        if ranked == NONE_LEFT or (tried >= most and best > -DECIDED and ranked >> MOVE_BITS < CAPTURE // 2):
            break
        move, floor = ranked & MOVE_MASK, max(alpha, best)
        make(board, move)
        score, less = floor + 1, 0
        if tried > 0:
            # Most moves can be shown to be worse by a narrow, shallow search.
            less = reduction(board, search, depth, tried) if is_selective else 0
            score = -negamax(board, search, below - less, ply + 1, -floor - 1, -floor)
            if score > floor and less > 0:
                score = -negamax(board, search, below, ply + 1, -floor - 1, -floor)
        if tried == 0 or floor < score < beta:
            score = -negamax(board, search, below, ply + 1, -beta, -floor)
        unmake(board, move)
        if search.stopped:
            return 0
        board.tried[ply, tried], tried = move, tried + 1
        if score > best:
            best, best_move = score, move
    if best >= beta and tried:
        note_cut_off(board, search, ply, depth, tried)
    bounds = AT_LEAST * (best > alpha) | AT_MOST * (best < beta)
    store(search, board.key, depth, ply, best, bounds, best_move if best > alpha else hint)
    return best
