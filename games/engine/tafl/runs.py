"""Berserk's jumps and runs.

The search needs sides that move in turn. So while a piece is in a run, the other side has one move, which changes
nothing. That move, and the one that stops a run, both go from the runner's square to the same square.
"""

from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    NOWHERE,
    STRIDE,
    Board,
    file_of,
    is_exit,
    is_officer,
    rank_of,
    shift,
    toggle_officer,
)
from games.engine.tafl.captures import put_back, take, take_captives
from games.engine.tafl.jit import internal
from games.engine.tafl.moves import first_target, targets_of


@internal
def shift_any(board: Board, side: int, origin: int, target: int) -> None:
    """As `shift`, for a piece that may be an officer."""
    shift(board, side, origin, target)
    if is_officer(board, origin):
        toggle_officer(board, origin)
        toggle_officer(board, target)


@internal
def land(board: Board, side: int, origin: int, target: int) -> None:
    """Moves a piece, and lifts what it takes."""
    over = (origin + target) // 2
    is_knight = side == DEFENDERS and is_officer(board, origin)
    has_jumped = is_knight and abs(target - origin) in (2, 2 * STRIDE) and board.cells[over] == ATTACKERS
    shift_any(board, side, origin, target)
    take_captives(board, target, side)
    if has_jumped and board.cells[over] == ATTACKERS:
        take(board, over)


@internal
def run_targets(board: Board, runner: int) -> int:
    """Where a piece that has captured may go on to: wherever it captures again, and the king also to an exit."""
    to_move, quiet, first = board.side, board.quiet_turns[board.turn], board.taken_ends[board.turn]
    side = board.side = board.cells[runner] & 1
    untried, found = targets_of(board, rank_of(runner), file_of(runner)), 0
    while untried:
        target = first_target(untried, rank_of(runner), file_of(runner))
        land(board, side, runner, target)
        if board.taken_ends[board.turn] > first or (board.king != NOWHERE and is_exit(board, board.king)):
            found |= untried & -untried
        put_back(board, first)
        board.taken_ends[board.turn] = first
        shift_any(board, side, target, runner)
        untried &= untried - 1
    board.side, board.quiet_turns[board.turn] = to_move, quiet
    return found
