"""The forcing moves: captures, the king's runs for an exit, and the answers to them."""

from games.engine.tafl.board import (
    ATTACKERS,
    EMPTY,
    FILES,
    MARGIN,
    NOWHERE,
    RANKS,
    STEPS,
    STRIDE,
    Board,
    bit_of,
    file_of,
    rank_of,
)
from games.engine.tafl.captures import takes_king
from games.engine.tafl.intrinsics import count_bits, highest_bit, lowest_bit
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.moves import add_jumps, add_move, king_stops, list_moves, list_moves_onto_targets
from games.engine.tafl.planes import across, only, plane, save_plane


@inlined
def open_exits(board: Board, axis: int, line: int, place: int) -> int:
    """The exits that a king at `place` could slide to along one line."""
    return int(king_stops(board, axis, line, place) & board.exits[axis, line])


@inlined
def count_ways_out(board: Board) -> int:
    rank, file = rank_of(board.king), file_of(board.king)
    return count_bits(open_exits(board, RANKS, rank, file)) + count_bits(open_exits(board, FILES, file, rank))


@inlined
def nearest_exit(board: Board, step: int) -> int:
    """The first exit that the king can slide to in one direction, or his own square if there is none."""
    rank, file = rank_of(board.king), file_of(board.king)
    axis, line, place = (RANKS, rank, file) if abs(step) == 1 else (FILES, file, rank)
    exits = open_exits(board, axis, line, place) & (-2 << place if step > 0 else (1 << place) - 1)
    if not exits:
        return board.king
    return board.king + step * (lowest_bit(exits) - place if step > 0 else place - highest_bit(exits))


@inlined
def _mark(board: Board, square: int) -> None:
    board.targets[rank_of(square)] |= bit_of(square)


@internal
def _mark_king_captures(board: Board) -> None:
    for step in STEPS:
        side = board.king + step
        # A commander needs less help than a soldier, and it is not yet known who would come.
        if board.cells[side] == EMPTY and (board.has_jumps_or_runs or takes_king(board, side)):
            _mark(board, side)


@inlined
def mark_captures(board: Board) -> None:
    """Sets `board.targets` to the squares where a move is likely to take something. Ignores shieldwalls."""
    squares = plane(board.squares)
    ours, theirs = plane(board.lines[board.side, RANKS]), plane(board.lines[1 - board.side, RANKS])
    victims = theirs & ~only(squares, board.king)
    save_plane(board.targets, across(ours | plane(board.special[RANKS]), victims) & squares & ~(ours | theirs))
    if board.side == ATTACKERS:
        _mark_king_captures(board)


@internal
def list_captures(board: Board, ply: int) -> None:
    mark_captures(board)
    list_moves_onto_targets(board, ply)
    if board.has_jumps_or_runs:
        add_jumps(board, ply)


@inlined
def is_forced(board: Board) -> bool:
    """Whether a piece is in a run, or the attackers, to move, lose unless they block the king or take him."""
    is_last_turn = board.quiet_turns[board.turn] + 1 >= board.quiet_limit
    return board.runner != NOWHERE or (board.side == ATTACKERS and not is_last_turn and count_ways_out(board) > 0)


@internal
def list_forced_moves(board: Board, ply: int) -> None:
    """Lists the run's moves, or else the attackers' moves that take the king or land on one of his ways out."""
    if board.runner:
        list_moves(board, ply)
        return
    for rank in range(MARGIN, MARGIN + board.width):
        board.targets[rank] = 0
    if board.has_jumps_or_runs:
        mark_captures(board)  # A capture may begin a run that stops him.
    _mark_king_captures(board)
    for step in STEPS:
        for square in range(nearest_exit(board, step), board.king, -step):
            _mark(board, square)
    list_moves_onto_targets(board, ply)
    if board.has_jumps_or_runs:
        add_jumps(board, ply)


@internal
def add_king_runs(board: Board, ply: int) -> None:
    """Adds the king's moves that open a way out."""
    rank, file = rank_of(board.king), file_of(board.king)
    stops = king_stops(board, RANKS, rank, file)
    while stops:
        if open_exits(board, FILES, lowest_bit(stops), rank):
            add_move(board, ply, board.king, rank * STRIDE + lowest_bit(stops))
        stops &= stops - 1
    stops = king_stops(board, FILES, file, rank)
    while stops:
        if open_exits(board, RANKS, lowest_bit(stops), file):
            add_move(board, ply, board.king, lowest_bit(stops) * STRIDE + file)
        stops &= stops - 1


@compiled
def king_has_way_out(board: Board) -> bool:
    return count_ways_out(board) > 0
