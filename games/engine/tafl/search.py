"""Alpha-beta search below the root, with its pruning and reductions."""

from games.engine.tafl.board import MAX_PLY, MOVE_BITS, MOVE_MASK, Board
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import NO_MOVE, is_legal
from games.engine.tafl.network import prefetch_score, static_eval, update_accumulator
from games.engine.tafl.ordering import (
    CAPTURE,
    FIRST_OF_ALL,
    NONE_LEFT,
    list_ranked,
    pick_next,
    rank_listed,
    record_cutoff,
)
from games.engine.tafl.quiescence import quiesce, terminal_score
from games.engine.tafl.state import DECIDED, INFINITY, UNKNOWN, WIN, Search, count_node
from games.engine.tafl.table import LOWER_BOUND, UPPER_BOUND, allows_cutoff, prefetch_entry, probe, score_of, store
from games.engine.tafl.threats import count_ways_out, is_forced, list_forced_moves
from games.engine.tafl.turns import count_taken, make, make_pass, unmake, unmake_pass

_NO_TABLE_MOVE_DEPTH = 4  # From this depth, a node with no move in the table is searched one ply less.
_NEAR_WIN_TURNS = 7
_FUTILITY_DEPTH = 5
_NULL_MOVE_MEN = 3  # With fewer, zugzwang is likely, and passing would hide it.
_NULL_MOVE_SLACK, _IMPROVING_MARGIN = 28, 35
_RAZOR_DEPTH, _RAZOR_MARGIN = 2, 220
# A move's gap is how far its priority is below the best move's, at 256 to a logit.
_WIDEST_GAP, _GAP_A_PLY = 950, 60
_GAP_A_REDUCTION, _FREE_GAP = 465, 140


@inlined
def has_near_win(search: Search, side: int, alpha: int, beta: int) -> bool:
    """Whether a short forced win is known. Only a quicker one matters then, and pruning might miss it."""
    return (alpha if side == search.side else -beta) >= WIN - _NEAR_WIN_TURNS


@inlined
def _is_selective(board: Board, search: Search, alpha: int, beta: int) -> bool:
    return search.is_selective and not has_near_win(search, board.side, alpha, beta)


@inlined
def is_futile(search: Search, depth: int, ply: int, beta: int) -> bool:
    """Reverse futility pruning: the static score is so far above beta that a few plies will not change that."""
    static: int = search.statics[ply]
    is_improving = ply < 3 or static > search.statics[ply - 2]
    return depth <= _FUTILITY_DEPTH and static + _IMPROVING_MARGIN * is_improving - search.margin * depth >= beta


@inlined
def _is_far_below(search: Search, static: int, depth: int, alpha: int) -> bool:
    """Razoring: only a capture could bring the score up to alpha, so the quiescence search can decide."""
    return search.network != 0 and depth <= _RAZOR_DEPTH and static + _RAZOR_MARGIN * depth < alpha


@inlined
def allows_null_move(board: Board, static: int, depth: int, beta: int) -> bool:
    """Null-move pruning: if the score reaches beta even after a pass, no real move need be tried."""
    has_passed = board.played[board.turn] == NO_MOVE
    return (
        depth >= 2 and static + _NULL_MOVE_SLACK >= beta and not has_passed and board.men[board.side] >= _NULL_MOVE_MEN
    )


@inlined
def null_move_depth(depth: int) -> int:
    return depth - 4 - depth // 4


@inlined
def quiet_moves_to_try(search: Search, static: int, depth: int, alpha: int) -> int:
    most = search.first_moves + int(search.more_moves * depth * depth)
    return most // 2 if static + search.margin * depth < alpha else most


@inlined
def reduction(board: Board, search: Search, depth: int, index: int, gap: int) -> int:
    """Late move reduction: the plies to take off the move just made, the `index`th in order."""
    reduced_by: int = search.reductions[min(depth, MAX_PLY - 1), min(index, MAX_PLY - 1)]
    if reduced_by and (count_taken(board) or (board.king and count_ways_out(board))):
        reduced_by -= 1
    return max(reduced_by + (gap - _FREE_GAP) // _GAP_A_REDUCTION, 0) if gap and depth >= 2 else reduced_by


@inlined
def _known_score(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score if it can be had without trying every move, or UNKNOWN."""
    prefetch_score(search, board.key)
    if depth <= 0:
        return quiesce(board, search, 0, ply, alpha, beta)
    prefetch_entry(search, board.key)
    count_node(search)
    score = terminal_score(board, search, ply)
    if score != UNKNOWN:
        return score
    if alpha >= WIN - ply - 1:  # Mate distance pruning: a quicker win is already known.
        return alpha
    update_accumulator(board, search, ply)
    # The table seldom makes the static score needless, and finding it first gives the prefetch time to finish.
    may_prune = _is_selective(board, search, alpha, beta) and not is_forced(board)
    search.statics[ply] = static_eval(board, search, ply) if may_prune else -INFINITY
    entry = probe(search, board.key)
    return score_of(entry, ply) if beta - alpha == 1 and allows_cutoff(entry, depth, ply, alpha, beta) else UNKNOWN


@inlined
def _next_move(board: Board, search: Search, ply: int, last: int, table_move: int, has_few: bool) -> int:
    """The next move with its priority. The table's move is first, and the others are listed only if needed."""
    if last == FIRST_OF_ALL and table_move != NO_MOVE:
        return FIRST_OF_ALL // 2 | table_move
    if last >= FIRST_OF_ALL // 2:
        if has_few:
            list_forced_moves(board, ply)
            rank_listed(board, search, ply)
        else:
            list_ranked(board, search, ply)
    return pick_next(board, search, ply, table_move)


@internal
def negamax(board: Board, search: Search, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for the side to move. It means nothing once the search has stopped."""
    known = _known_score(board, search, depth, non_negative(ply), alpha, beta)
    if known != UNKNOWN:
        return known
    table_move = probe(search, board.key) & MOVE_MASK
    table_move = table_move if is_legal(board, table_move) else NO_MOVE
    has_few = is_forced(board)
    # Stopping the king costs no depth, and nor does a run, up to twice the root's.
    # If no move stops him, he escapes next turn.
    below, best, most = depth - (ply >= 2 * search.depth), -(WIN - ply - 2), INFINITY
    if not has_few:
        below, best = depth - 1, -WIN
    is_selective = _is_selective(board, search, alpha, beta)
    widest_gap = FIRST_OF_ALL
    if is_selective and not has_few:
        static: int = search.statics[ply]
        if beta - alpha == 1 and abs(beta) < DECIDED:
            if _is_far_below(search, static, depth, alpha):
                score = quiesce(board, search, 0, ply, alpha, beta)
                if score <= alpha:
                    return score
            if is_futile(search, depth, ply, beta):
                return (static + beta) // 2
            if allows_null_move(board, static, depth, beta):
                make_pass(board)
                score = -negamax(board, search, null_move_depth(depth), ply + 1, -beta, -alpha)
                unmake_pass(board)
                if score >= beta:
                    return score if score < DECIDED else beta
            widest_gap = _WIDEST_GAP + _GAP_A_PLY * depth
        most = quiet_moves_to_try(search, static, depth, alpha) * (1 if beta - alpha == 1 else 3)
        below -= table_move == NO_MOVE and depth >= _NO_TABLE_MOVE_DEPTH

    best_move, ranked, tried, top = NO_MOVE, FIRST_OF_ALL, 0, -INFINITY
    while best < beta:
        ranked = _next_move(board, search, ply, ranked, table_move, has_few)
        priority, gap = ranked >> MOVE_BITS, 0
        if search.network and not has_few and priority < CAPTURE // 2:
            top = max(top, priority)
            gap = top - priority + 1
        if ranked == NONE_LEFT or ((tried >= most or gap > widest_gap) and best > -DECIDED and priority < CAPTURE // 2):
            break
        move, floor = ranked & MOVE_MASK, max(alpha, best)
        make(board, move)
        score, reduced_by = floor + 1, 0
        if tried > 0:
            # A reduced, null-window search is enough to show that most moves are worse.
            reduced_by = reduction(board, search, depth, tried, gap) if is_selective else 0
            score = -negamax(board, search, below - reduced_by, ply + 1, -floor - 1, -floor)
            if score > floor and reduced_by > 0:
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
        record_cutoff(board, search, ply, depth, tried)
    bounds = LOWER_BOUND * (best > alpha) | UPPER_BOUND * (best < beta)
    store(search, board.key, depth, ply, best, bounds, best_move if best > alpha else table_move)
    return best
