"""Move ordering. A move's priority is its origin's plus its target's, and is kept in the bits above it.

Most moves are never tried, so they are neither listed nor sorted. `board.moves[ply]` holds candidates: each piece's
best move, and the killers. When a piece's move is picked, his next best takes its place.
"""

from games.engine.tafl.board import (
    FILES,
    MARGIN,
    MOVE_BITS,
    MOVE_MASK,
    RANKS,
    SQUARE_BITS,
    SQUARE_MASK,
    STRIDE,
    Board,
    bit_of,
    file_of,
    origin_of,
    rank_of,
    target_of,
)
from games.engine.tafl.intrinsics import lowest_bit, non_negative
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import is_legal, targets_of
from games.engine.tafl.planes import plane, ranks_of
from games.engine.tafl.policy import ORIGINS, TARGETS, compute_policy
from games.engine.tafl.state import Search
from games.engine.tafl.threats import mark_captures
from games.engine.tafl.tiles import (
    TILE,
    best_among,
    fill_from,
    greater,
    greatest,
    moves_at,
    sum_priorities,
    transpose_tile,
)

# A priority is in the network's units, 256 to a logit.
CAPTURE = 1 << 20
_CAPTURE_BY_POLICY = 520  # The policy knows captures already, and many are not best.
_KILLER, _KING = 350, 64
_MAX_HISTORY, _MAX_GAIN = 192, 128
FIRST_OF_ALL = 1 << 60
NONE_LEFT = -(1 << 48) | MOVE_MASK
_INDEX_BITS = 11  # A candidate has its own index below its move.
_NO_CANDIDATE = NONE_LEFT << _INDEX_BITS


@inlined
def _rank_targets(board: Board, search: Search, ply: int) -> None:
    mark_captures(board)
    history, gain = search.history[non_negative(board.side), TARGETS], _CAPTURE_BY_POLICY if search.network else CAPTURE
    if search.network:
        compute_policy(board, search, ply)  # Without a network, the policy stays all zeros.
    by_rank, by_file, end = search.targets[ply, RANKS], search.targets[ply, FILES], MARGIN + board.width
    for file in range(0, end, TILE):
        for rank in range(MARGIN, end):
            captures = board.targets[non_negative(rank)] >> file
            sum_priorities(by_rank, rank * STRIDE + file, history, search.policy[TARGETS], captures, gain)
        for rank in range(0, end, TILE):
            transpose_tile(by_rank, rank * STRIDE + file, by_file, file * STRIDE + rank)


@inlined
def _origin_priority(board: Board, search: Search, origin: int) -> int:
    priority: int = search.history[non_negative(board.side), ORIGINS, origin] + search.policy[ORIGINS, origin]
    return priority + _KING * ((origin == board.king) & (search.network == 0))


@inlined
def _target_priority(search: Search, ply: int, target: int) -> int:
    return int(search.targets[ply, RANKS, target] >> SQUARE_BITS)


@inlined
def _best_target(board: Board, search: Search, ply: int, origin: int, targets: int) -> int:
    """With its priority above it. `targets` is as `targets_of` gives them."""
    by_rank, by_file = search.targets[ply, RANKS], search.targets[ply, FILES]
    rank, file = rank_of(origin) * STRIDE, file_of(origin) * STRIDE
    best = best_among(by_rank, rank, targets, by_file, file, targets >> STRIDE)
    if MARGIN + board.width > TILE:
        rank, file, targets = rank + TILE, file + TILE, targets >> TILE
        best = max(best, best_among(by_rank, rank, targets, by_file, file, targets >> STRIDE))
    return best


@inlined
def _put_piece(board: Board, search: Search, ply: int, index: int, origin: int, priority: int, targets: int) -> None:
    """Makes a candidate of the piece's best move to one of the targets. The priority is his origin's."""
    best = _best_target(board, search, ply, origin, targets)
    ranked = priority + (best >> SQUARE_BITS) << MOVE_BITS | origin << SQUARE_BITS | best & SQUARE_MASK
    board.moves[ply, index] = (ranked if targets else NONE_LEFT) << _INDEX_BITS | index
    search.untried[ply, index] = targets


@inlined
def _put_move(board: Board, search: Search, ply: int, index: int, move: int, priority: int) -> None:
    board.moves[ply, index] = (priority << MOVE_BITS | move) << _INDEX_BITS | index
    search.untried[ply, index] = 0


@inlined
def _is_killer(search: Search, ply: int, move: int) -> bool:
    return bool((move == search.killers[ply, 0]) | (move == search.killers[ply, 1]))


@internal
def list_ranked(board: Board, search: Search, ply: int) -> None:
    """Lists the candidates among all moves."""
    _rank_targets(board, search, non_negative(ply))
    ours, count = board.lines[non_negative(board.side), RANKS], non_negative(board.men[non_negative(board.side)])
    # One loop with no branch inside, since the end of a loop over each rank would be mispredicted.
    ranks, unseen = ranks_of(plane(ours)), -1
    for index in range(count):
        rank = non_negative(lowest_bit(ranks))
        pieces = ours[rank] & unseen
        file, rest = lowest_bit(pieces), pieces & pieces - 1
        ranks, unseen = ranks & ranks - (rest == 0), rest - (rest == 0)
        origin, targets = non_negative(rank * STRIDE + file), targets_of(board, rank, file)
        _put_piece(board, search, ply, index, origin, _origin_priority(board, search, origin), targets)
    for move in search.killers[ply]:
        if is_legal(board, move):
            priority = _origin_priority(board, search, origin_of(move)) + _target_priority(search, ply, target_of(move))
            _put_move(board, search, ply, count, move, priority + _KILLER)
            count += 1
    board.move_counts[ply] = count
    fill_from(board.moves[ply], count, _NO_CANDIDATE)


@internal
def rank_listed(board: Board, search: Search, ply: int) -> None:
    """Makes candidates of a few moves that are already listed, without asking the network."""
    mark_captures(board)
    history = search.history[non_negative(board.side)]
    for index in range(board.move_counts[non_negative(ply)]):
        move = board.moves[ply, index]
        origin, target = origin_of(move), target_of(move)
        priority = history[ORIGINS, origin] + history[TARGETS, target] + _KING * (origin == board.king)
        priority += CAPTURE * bool(board.targets[rank_of(target)] & bit_of(target))
        _put_move(board, search, ply, index, move, priority + _KILLER * _is_killer(search, ply, move))
    fill_from(board.moves[ply], board.move_counts[ply], _NO_CANDIDATE)


@inlined
def _best_candidate(board: Board, ply: int) -> int:
    best = moves_at(board.moves[ply], 0)
    for index in range(TILE, board.move_counts[ply], TILE):
        best = greater(best, moves_at(board.moves[ply], index))
    return greatest(best)


@internal
def pick_next(board: Board, search: Search, ply: int, table_move: int) -> int:
    """The best move not yet picked, with its priority, or NONE_LEFT. It skips the table's move."""
    while True:
        best = _best_candidate(board, non_negative(ply))
        ranked, index = best >> _INDEX_BITS, best & (1 << _INDEX_BITS) - 1
        if ranked == NONE_LEFT:
            return ranked
        origin, target, untried = origin_of(ranked), target_of(ranked), search.untried[ply, index]
        picked = bit_of(target) if rank_of(target) == rank_of(origin) else 1 << STRIDE + rank_of(target)
        priority = (ranked >> MOVE_BITS) - _target_priority(search, ply, target)
        _put_piece(board, search, ply, index, origin, priority, untried & ~picked)
        # A killer has been picked already, as a candidate of its own, by the time that its piece comes to it.
        was_tried = (ranked & MOVE_MASK == table_move) | ((untried != 0) & _is_killer(search, ply, ranked & MOVE_MASK))
        if not was_tried:
            return ranked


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
