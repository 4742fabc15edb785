"""The attackers' ring and the king's fort, found by flooding `board.region` a rank at a time."""

from games.engine.tafl.bits import highest_bit
from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    EMPTY,
    MARGIN,
    RANKS,
    STEPS,
    Board,
    bit_of,
    is_edge,
    rank_of,
)
from games.engine.tafl.jit import inlined, internal


@inlined
def _spread_along(squares: int, passable: int) -> int:
    # A carry runs up through a row of ones; going down takes doubling steps.
    squares |= ((passable + squares) ^ passable) & passable
    for shift in (1, 2, 4, 8, 16):
        squares |= squares >> shift & passable
        passable &= passable >> shift
    return squares


@inlined
def _flood_rank(board: Board, rank: int) -> bool:
    """Spreads the region into one rank and along it. Says whether it grew."""
    entered = (board.region[rank - 1] | board.region[rank + 1]) & board.passable[rank] & ~board.region[rank]
    if not entered:
        return False
    board.region[rank] |= _spread_along(entered, board.passable[rank])
    return True


@internal
def flood(board: Board) -> None:
    """Spreads `board.region` over every square of `board.passable`, which must hold it, that it touches."""
    last = MARGIN + board.width - 1
    for rank in range(MARGIN, last + 1):
        if board.region[rank]:
            board.region[rank] = _spread_along(board.region[rank], board.passable[rank])
        _flood_rank(board, rank)
    rank, step = last, -1
    while True:
        grew = False
        for _ in range(board.width - 1):
            rank += step
            grew |= _flood_rank(board, rank)
        if not grew:
            return
        step = -step


@internal
def is_encircled(board: Board) -> bool:
    for rank in range(MARGIN, MARGIN + board.width):
        attackers, defenders = board.lines[ATTACKERS, RANKS, rank], board.lines[DEFENDERS, RANKS, rank]
        pieces = attackers | defenders
        # Nearly always a defender is outermost on some rank, and no flood is needed.
        if defenders and defenders & (pieces & -pieces | 1 << highest_bit(pieces)):
            return False
        board.region[rank] = defenders
        board.passable[rank] = board.inside & ~attackers
    flood(board)
    reached = 0
    for rank in range(MARGIN, MARGIN + board.width):
        reached |= board.region[rank] & board.edge[rank]
    return reached == 0


@inlined
def _in_region(board: Board, square: int) -> bool:
    return bool(board.region[rank_of(square)] & bit_of(square))


@internal
def _cross_throne(board: Board) -> bool:
    """Carries the region straight over the throne. Says whether it grew."""
    if not board.throne:
        return False
    for step in STEPS:
        beyond = board.throne + step
        is_open = board.passable[rank_of(beyond)] & bit_of(beyond) and not _in_region(board, beyond)
        if is_open and _in_region(board, board.throne - step):
            board.region[rank_of(beyond)] |= bit_of(beyond)
            return True
    return False


@inlined
def _hostile(board: Board, rank: int) -> int:
    return int(board.region[rank] | board.restricted[rank])


@internal
def _fell_defenders(board: Board) -> bool:
    """Opens the squares of the soldiers that attackers in the region could take. Says whether any fell."""
    any_fell = False
    for rank in range(MARGIN, MARGIN + board.width):
        beside = _hostile(board, rank)
        between = beside << 1 & beside >> 1 | _hostile(board, rank - 1) & _hostile(board, rank + 1)
        fallen = board.standing[rank] & between
        board.standing[rank] ^= fallen
        board.passable[rank] |= fallen
        any_fell |= fallen != 0
    return any_fell


@internal
def has_exit_fort(board: Board) -> bool:
    king = board.king
    if not is_edge(board, king):
        return False
    can_move = False
    for step in STEPS:
        can_move |= board.cells[king + step] == EMPTY
    if not can_move:
        return False
    for rank in range(MARGIN, MARGIN + board.width):
        board.region[rank] = board.lines[ATTACKERS, RANKS, rank]
        board.standing[rank] = board.lines[DEFENDERS, RANKS, rank]
        board.passable[rank] = board.inside & ~board.standing[rank] & ~board.restricted[rank]
    board.standing[rank_of(king)] ^= bit_of(king)
    while True:
        flood(board)
        for step in STEPS:
            if _in_region(board, king + step):
                return False
        if not _cross_throne(board) and not _fell_defenders(board):
            return True
