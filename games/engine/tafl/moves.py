"""Lists moves in `board.moves[ply]`."""

from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    EMPTY,
    FILES,
    KING,
    MARGIN,
    RANKS,
    SQUARE_BITS,
    STEPS,
    STRIDE,
    WALL,
    Board,
    bit_of,
    file_of,
    is_corner,
    is_officer,
    origin_of,
    rank_of,
    target_of,
)
from games.engine.tafl.intrinsics import highest_bit, lowest_bit, non_negative
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.planes import plane, ranks_of

NO_MOVE = 0


@inlined
def span(board: Board, axis: int, line: int, place: int) -> int:
    """The empty squares on both sides of `place`, up to the first piece or the edge."""
    blocked: int = board.lines[ATTACKERS, axis, line] | board.lines[DEFENDERS, axis, line] | ~board.inside
    above = blocked & (-2 << place)
    below = blocked & ((1 << place) - 1)
    return ((above & -above) - (2 << highest_bit(below))) ^ (1 << place)


@internal
def _within_reach(board: Board, axis: int, line: int, place: int, piece: int) -> int:
    """Where a piece could stop if it were alone on the board. In a camp, he has the freedom of the camps."""
    camps = board.camps[axis, line]
    binding = ~camps if camps >> place & 1 else -1
    walls: int = board.no_cross[piece, axis, line] & binding | ~board.inside
    above, below = walls & (-2 << place), walls & ((1 << place) - 1)
    up_to_walls = 2 * (above & -above) - (1 << highest_bit(below))
    near = (2 << 2 * board.ranges[piece]) - 1 << place >> board.ranges[piece]
    return int(up_to_walls & near & ~(board.no_stop[piece, axis, line] & binding))


@inlined
def stops(board: Board, axis: int, line: int, place: int, is_king: bool) -> int:
    """The squares of its span on which the king, or a soldier of the side to move, may end a move."""
    squares = span(board, axis, line, place)
    if board.has_obstacles:
        return squares & _within_reach(board, axis, line, place, KING if is_king else board.side)
    return squares if is_king else squares & ~board.special[axis, line]


@inlined
def king_stops(board: Board, axis: int, line: int, place: int) -> int:
    """The same, for a king who stood on `place`."""
    squares = span(board, axis, line, place)
    return squares & _within_reach(board, axis, line, place, KING) if board.has_obstacles else squares


@internal
def jump_targets(board: Board, origin: int) -> int:
    """Where a piece lands by jumping one ordinary enemy soldier, in the form that `targets_of` gives."""
    piece, targets = board.cells[origin], 0
    if not (board.king_jumps if piece == KING else is_officer(board, origin)):
        return 0
    in_camp = board.camps[RANKS, rank_of(origin)] & bit_of(origin)
    for step in STEPS:
        over, target = origin + step, origin + 2 * step
        if board.cells[over] != 1 - (piece & 1) or is_officer(board, over) or board.cells[target] != EMPTY:
            continue
        closed = board.no_stop[piece, RANKS, rank_of(target)] & ~(board.camps[RANKS, rank_of(target)] if in_camp else 0)
        is_royal = board.throne in (origin, target) or is_corner(board, origin) or is_corner(board, target)
        if not closed & bit_of(target) and (piece != KING or is_royal):
            targets |= bit_of(target) if abs(step) == 1 else 1 << STRIDE + rank_of(target)
    return targets


@inlined
def targets_of(board: Board, rank: int, file: int) -> int:
    """Where a piece of the side to move can go: a mask of its rank, and above that a mask of its file."""
    origin = rank * STRIDE + file
    targets = stops(board, RANKS, rank, file, origin == board.king)
    targets |= stops(board, FILES, file, rank, origin == board.king) << STRIDE
    return targets | jump_targets(board, origin) if board.has_jumps_or_runs else targets


@inlined
def first_target(targets: int, rank: int, file: int) -> int:
    bit = lowest_bit(targets)
    return non_negative(rank * STRIDE + bit if bit < STRIDE else (bit - STRIDE) * STRIDE + file)


@inlined
def add_move(board: Board, ply: int, origin: int, target: int) -> None:
    board.moves[ply, board.move_counts[ply]] = origin << SQUARE_BITS | target
    board.move_counts[ply] += 1


@inlined
def _add_moves_from(board: Board, ply: int, count: int, origin: int, targets: int) -> int:
    while targets:
        board.moves[ply, count] = origin << SQUARE_BITS | first_target(targets, rank_of(origin), file_of(origin))
        count, targets = count + 1, targets & targets - 1
    return count


@inlined
def _run_targets(board: Board) -> int:
    return int(board.run_targets[board.turn]) if board.cells[board.runner] & 1 == board.side else 0


@compiled
def list_moves(board: Board, ply: int) -> int:
    """Lists every move of the side to move, and counts them."""
    if board.runner:
        board.move_counts[ply] = _add_moves_from(board, ply, 0, board.runner, _run_targets(board))
        add_move(board, ply, board.runner, board.runner)
        return int(board.move_counts[ply])
    count = 0
    for rank in range(MARGIN, MARGIN + board.width):
        pieces = board.lines[board.side, RANKS, rank]
        while pieces:
            file = lowest_bit(pieces)
            count = _add_moves_from(board, ply, count, rank * STRIDE + file, targets_of(board, rank, file))
            pieces &= pieces - 1
    board.move_counts[ply] = count
    return count


@internal
def add_jumps(board: Board, ply: int) -> None:
    for rank in range(MARGIN, MARGIN + board.width):
        pieces = board.lines[board.side, RANKS, rank]
        while pieces:
            origin = rank * STRIDE + lowest_bit(pieces)
            count = board.move_counts[ply]
            board.move_counts[ply] = _add_moves_from(board, ply, count, origin, jump_targets(board, origin))
            pieces &= pieces - 1


@internal
def is_legal(board: Board, move: int) -> bool:
    """For a move from the table, which may belong to another position with the same key."""
    origin, target = origin_of(move), target_of(move)
    piece, rank, file = board.cells[origin], rank_of(origin), file_of(origin)
    if board.runner:
        if origin != board.runner or target == origin:
            return origin == board.runner
        targets = _run_targets(board)
    elif piece == board.side or (piece == KING and board.side == DEFENDERS):
        targets = targets_of(board, rank, file)
    else:
        return False
    if rank == rank_of(target):
        return bool(targets & bit_of(target))
    return file == file_of(target) and bool(targets >> STRIDE + rank_of(target) & 1)


@internal
def _can_any_move(board: Board) -> bool:
    for rank in range(MARGIN, MARGIN + board.width):
        pieces = board.lines[board.side, RANKS, rank]
        while pieces:
            if targets_of(board, rank, lowest_bit(pieces)):
                return True
            pieces &= pieces - 1
    return False


@inlined
def has_move(board: Board) -> bool:
    """Nearly always a piece can step along the rank below the throne, which usually has no special square."""
    rank, side = non_negative(MARGIN + board.width // 2 - 1), board.side & 1
    ours, theirs = board.lines[side, RANKS, rank], board.lines[side ^ 1, RANKS, rank]
    can_step = bool((ours << 1 | ours >> 1) & board.inside & ~(ours | theirs))
    return (can_step and not board.has_obstacles) or _can_any_move(board)


@inlined
def _add_if_legal(board: Board, ply: int, origin: int, target: int) -> None:
    piece = board.cells[origin]
    if piece == WALL or piece & 1 != board.side:
        return
    if board.has_obstacles:
        if is_legal(board, origin << SQUARE_BITS | target):
            add_move(board, ply, origin, target)
    elif piece == KING or not board.special[RANKS, rank_of(target)] & bit_of(target):
        add_move(board, ply, origin, target)


@internal
def add_moves_onto(board: Board, ply: int, target: int) -> None:
    """Adds the moves that end on one empty square."""
    rank, file = rank_of(target), file_of(target)
    along = span(board, RANKS, rank, file) | 1 << file
    _add_if_legal(board, ply, rank * STRIDE + lowest_bit(along) - 1, target)
    _add_if_legal(board, ply, rank * STRIDE + highest_bit(along) + 1, target)
    along = span(board, FILES, file, rank) | 1 << rank
    _add_if_legal(board, ply, (lowest_bit(along) - 1) * STRIDE + file, target)
    _add_if_legal(board, ply, (highest_bit(along) + 1) * STRIDE + file, target)


@internal
def list_moves_onto_targets(board: Board, ply: int) -> None:
    """Lists the moves that end on a square of `board.targets`."""
    board.move_counts[ply] = 0
    ranks = ranks_of(plane(board.targets))
    while ranks:
        rank = lowest_bit(ranks)
        ranks &= ranks - 1
        targets = board.targets[rank]
        while targets:
            add_moves_onto(board, ply, rank * STRIDE + lowest_bit(targets))
            targets &= targets - 1
