"""Whether the game is over, tested in the rules' order."""

from games.engine.tafl.board import ATTACKERS, DEFENDERS, KEY_BUCKETS, MOVER, NOBODY, NOWHERE, OPPONENT, Board, is_exit
from games.engine.tafl.enclosures import has_exit_fort, is_encircled, may_have_closed_ring
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import compiled, inlined
from games.engine.tafl.moves import has_move

GOING_ON, KING_CAPTURED, KING_ESCAPED, EXIT_FORT, ENCIRCLED, NO_MOVES, REPETITION, QUIET_LIMIT = range(8)


@inlined
def occurrences(board: Board, turns_back: int) -> int:
    """How often this position has occurred, now included, in the last so many turns."""
    count = 1
    if board.key_counts[board.key & KEY_BUCKETS - 1] <= 1:
        return count
    for back in range(4, min(turns_back, board.quiet_turns[board.turn]) + 1, 2):
        count += board.keys[board.turn - back] == board.key
    return count


@inlined
def ending_of(board: Board) -> int:
    if board.king == NOWHERE:
        return KING_CAPTURED
    if is_exit(board, board.king):
        return KING_ESCAPED
    if board.runner:
        return GOING_ON
    if board.exit_fort and has_exit_fort(board):
        return EXIT_FORT
    if board.encirclement and (may_have_closed_ring(board) or board.has_jumps_or_runs) and is_encircled(board):
        return ENCIRCLED
    if not has_move(board):
        return NO_MOVES
    if occurrences(board, board.turn) >= board.repetition_limit:
        return REPETITION
    if board.quiet_turns[non_negative(board.turn)] >= board.quiet_limit:
        return QUIET_LIMIT
    return GOING_ON


@compiled
def find_ending(board: Board) -> int:
    return ending_of(board)


@compiled
def winner_by(board: Board, ending: int) -> int:
    if ending in (KING_CAPTURED, ENCIRCLED):
        return ATTACKERS
    if ending in (KING_ESCAPED, EXIT_FORT):
        return DEFENDERS
    if ending == NO_MOVES:
        return 1 - board.side
    if ending != REPETITION or board.repetition_loser == NOBODY:
        return NOBODY
    if board.repetition_loser == MOVER:
        return board.side
    return 1 - (board.side if board.repetition_loser == OPPONENT else board.repetition_loser)
