"""What a move takes."""

from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    EMPTY,
    FILES,
    FOUR_SIDES_OR_EDGE,
    KING,
    RANKS,
    SQUARES,
    STEPS,
    STRIDE,
    TWO,
    TWO_AWAY_FROM_THRONE,
    TWO_OFF_THRONE,
    WALL,
    WAS_OFFICER,
    Board,
    bit_of,
    file_of,
    is_corner,
    is_edge,
    is_officer,
    lift,
    put,
    rank_of,
    toggle_officer,
)
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import inlined, internal


@inlined
def _fights_for(board: Board, square: int, side: int) -> bool:
    piece: int = board.cells[square]
    return piece == side or (piece == KING and side == DEFENDERS and board.king_armed)


@inlined
def _is_hostile(board: Board, square: int, piece: int) -> bool:
    return bool(board.cells[square] == EMPTY and board.hostile[piece & 3, rank_of(square)] & bit_of(square))


@internal
def take(board: Board, square: int) -> None:
    entry = lift(board, square) * SQUARES + square
    if board.has_jumps_or_runs and is_officer(board, square):
        toggle_officer(board, square)
        entry += WAS_OFFICER
    board.taken[board.taken_ends[board.turn]] = entry
    board.taken_ends[board.turn] += 1
    board.quiet_turns[board.turn] = 0


@internal
def put_back(board: Board, first: int) -> None:
    """Returns the pieces in `board.taken`, from that index on."""
    for index in range(first, board.taken_ends[board.turn]):
        piece, square = divmod(board.taken[index] % WAS_OFFICER, SQUARES)
        put(board, square, piece)
        if board.taken[index] >= WAS_OFFICER:
            toggle_officer(board, square)


@inlined
def two_take_king(board: Board) -> bool:
    """Whether a sandwich takes the king where he now stands."""
    if board.king_capture == TWO:
        return True
    if board.king == board.throne:
        return False
    if board.king_capture == TWO_AWAY_FROM_THRONE:
        gap = abs(board.king - board.throne)
        return gap != 1 and gap != STRIDE
    return board.king_capture == TWO_OFF_THRONE


@internal
def takes_king(board: Board, mover: int) -> bool:
    """Whether an attacker who lands on `mover`, beside the king, takes him."""
    behind = 2 * board.king - mover
    if board.has_jumps_or_runs and is_officer(board, mover) and board.king != board.throne:
        is_commander = board.cells[behind] == ATTACKERS and is_officer(board, behind)
        if is_commander or is_corner(board, behind):
            return True
    if two_take_king(board):
        return board.cells[behind] == ATTACKERS or _is_hostile(board, behind, KING)
    for step in STEPS:
        side = board.king + step
        if side == mover or board.cells[side] == ATTACKERS or _is_hostile(board, side, KING):
            continue
        if board.king_capture != FOUR_SIDES_OR_EDGE or board.cells[side] != WALL:
            return False
    return True


@internal
def _is_kings_last_guard(board: Board, behind: int) -> bool:
    """The Linnaean capture."""
    if behind != board.king or behind != board.throne:
        return False
    attackers = 0
    for step in STEPS:
        attackers += board.cells[behind + step] == ATTACKERS
    return attackers == 3


@inlined
def _is_enemy(board: Board, square: int, side: int) -> bool:
    piece: int = board.cells[square]
    return piece == 1 - side or (piece == KING and side == ATTACKERS)


@inlined
def _end_of_row(board: Board, square: int, side: int, along: int, inward: int) -> int:
    while _is_enemy(board, square, side) and _fights_for(board, square + inward, side):
        square += along
    return square


@inlined
def _closes_row(board: Board, end: int, side: int) -> bool:
    return _fights_for(board, end, side) or is_corner(board, end)


@internal
def _take_shieldwall(board: Board, start: int, side: int, along: int, inward: int) -> None:
    low, high = _end_of_row(board, start, side, -along, inward), _end_of_row(board, start, side, along, inward)
    if high - low > 2 * along and _closes_row(board, low, side) and _closes_row(board, high, side):
        for square in range(low + along, high, along):
            if board.cells[square] != KING:
                take(board, square)


@internal
def _take_shieldwalls(board: Board, mover: int, side: int) -> None:
    for inward in STEPS:
        along = STRIDE if abs(inward) == 1 else 1
        if board.cells[mover - inward] == WALL:
            _take_shieldwall(board, mover + along, side, along, inward)
            _take_shieldwall(board, mover - along, side, along, inward)
        elif board.shieldwall_front and board.cells[mover - 2 * inward] == WALL:
            _take_shieldwall(board, mover - inward, side, along, inward)


@inlined
def _threatened(board: Board, side: int, axis: int, line: int, place: int) -> int:
    """Not 0 if an enemy beside `place` could be sandwiched, or could be part of a shieldwall."""
    theirs = board.lines[1 - side & 1, axis, line]
    behind = board.lines[side, axis, line] | board.anvils[axis, line] | theirs & board.edge[line]
    return int((theirs & behind >> 1) >> place & 2 | (theirs & behind << 1) << 1 >> place & 1)


@inlined
def may_capture(board: Board, mover: int, side: int) -> bool:
    """A quick filter: true for every move that captures, and false for most others."""
    rank, file, gap = rank_of(mover), file_of(mover), abs(mover - board.king)
    threatened = _threatened(board, side, RANKS, rank, file) | _threatened(board, side, FILES, file, rank)
    return bool(threatened | (side == ATTACKERS) & ((gap == 1) | (gap == STRIDE)))


@inlined
def _is_sandwiched(board: Board, mover: int, side: int, step: int) -> bool:
    victim, behind = non_negative(mover + step), non_negative(mover + 2 * step)
    if board.cells[victim] != 1 - side:
        return victim == board.king and side == ATTACKERS and takes_king(board, mover)
    if _fights_for(board, behind, side) or _is_hostile(board, behind, 1 - side):
        return True
    return board.linnaean and side == ATTACKERS and _is_kings_last_guard(board, behind)


@internal
def take_captives(board: Board, mover: int, side: int) -> None:
    """Lifts the pieces taken by the one that has just landed on `mover`, and notes them for undoing."""
    if not _fights_for(board, non_negative(mover), side):
        return
    # All is decided before anything is lifted, as an emptied square could be hostile, or break a row.
    sandwiched = 0
    for step in STEPS:
        sandwiched = sandwiched << 1 | _is_sandwiched(board, mover, side, step)
    if board.shieldwall and (board.shieldwall_front or is_edge(board, mover)):
        _take_shieldwalls(board, mover, side)
    for step in STEPS:
        if sandwiched & 8 and board.cells[non_negative(mover + step)] != EMPTY:
            take(board, mover + step)
        sandwiched <<= 1
