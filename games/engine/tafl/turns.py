"""Making moves and taking them back."""

from games.engine.tafl.board import (
    KEY_BUCKETS,
    NOWHERE,
    SIDE_KEY,
    SQUARE_BITS,
    Board,
    is_exit,
    key_after,
    origin_of,
    put,
    set_runner,
    shift,
    target_of,
    toggle_officer,
)
from games.engine.tafl.captures import may_capture, put_back, take_captives
from games.engine.tafl.endings import GOING_ON, find_ending
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.moves import NO_MOVE, is_legal
from games.engine.tafl.runs import land, run_targets, shift_any


@inlined
def count_taken(board: Board) -> int:
    """How many pieces the last move took."""
    before = non_negative(board.turn - 1)
    return int(board.taken_ends[before + 1] - board.taken_ends[before])


@inlined
def _note_turn(board: Board, move: int, key: int) -> None:
    before = non_negative(board.turn)
    taken, quiet = board.taken_ends[before], board.quiet_turns[before]
    board.turn, board.side, board.key = before + 1, board.side ^ 1, key
    board.played[before + 1], board.taken_ends[before + 1], board.quiet_turns[before + 1] = move, taken, quiet + 1


@inlined
def _note_key(board: Board) -> None:
    key = board.key
    board.keys[non_negative(board.turn)] = key
    board.key_counts[key & KEY_BUCKETS - 1] += 1


@inlined
def unmake_pass(board: Board) -> None:
    before = non_negative(board.turn - 1)
    board.key_counts[board.keys[before + 1] & KEY_BUCKETS - 1] -= 1
    board.turn, board.side, board.key = before, board.side ^ 1, board.keys[before]


@inlined
def make_pass(board: Board) -> None:
    """A null move. It is not legal, so no repetition is counted across it."""
    _note_turn(board, NO_MOVE, board.key ^ SIDE_KEY)
    board.quiet_turns[board.turn], board.runners[board.turn] = 0, NOWHERE
    _note_key(board)


@inlined
def make_plain(board: Board, move: int) -> None:
    side, origin, target = non_negative(board.side), origin_of(move), target_of(move)
    _note_turn(board, move, key_after(board, origin, target))
    may_take = may_capture(board, target, side)
    shift(board, side, origin, target)
    if may_take:
        take_captives(board, target, side)
    _note_key(board)


@inlined
def unmake_plain(board: Board, move: int) -> None:
    if count_taken(board):
        put_back(board, board.taken_ends[board.turn - 1])
    unmake_pass(board)
    shift(board, non_negative(board.side), target_of(move), origin_of(move))


@internal
def _make_in_berserk(board: Board, move: int) -> None:
    side, origin, target, targets = board.side, origin_of(move), target_of(move), 0
    _note_turn(board, move, key_after(board, origin, target))
    if origin == target:
        board.quiet_turns[board.turn] = 0
        targets = board.run_targets[board.turn - 1] if board.cells[origin] & 1 != side else 0
    else:
        land(board, side, origin, target)
        if board.berserk and count_taken(board) and board.king != NOWHERE and not is_exit(board, board.king):
            targets = run_targets(board, target)
    set_runner(board, target if targets else NOWHERE, targets)
    _note_key(board)


@internal
def _unmake_in_berserk(board: Board, move: int) -> None:
    put_back(board, board.taken_ends[board.turn - 1])
    if origin_of(move) != target_of(move):
        shift_any(board, 1 - board.side, target_of(move), origin_of(move))
    unmake_pass(board)
    board.runner = board.runners[board.turn]


@internal
def make(board: Board, move: int) -> None:
    if board.has_jumps_or_runs:
        _make_in_berserk(board, move)
    else:
        make_plain(board, move)


@internal
def unmake(board: Board, move: int) -> None:
    if board.has_jumps_or_runs:
        _unmake_in_berserk(board, move)
    else:
        unmake_plain(board, move)


@compiled
def set_up(board: Board, square: int, piece: int, is_officer: bool) -> None:
    """Adds a piece to the start position."""
    put(board, square, piece)
    if is_officer:
        toggle_officer(board, square)


@compiled
def start_in_run(board: Board, runner: int) -> None:
    set_runner(board, runner, run_targets(board, runner))


@compiled
def clear_history(board: Board) -> None:
    """Clears the history, so that this position is the first."""
    for index in range(KEY_BUCKETS):
        board.key_counts[index] = index == board.key & KEY_BUCKETS - 1
    board.runners[0], board.run_targets[0] = board.runner, board.run_targets[board.turn]
    board.turn, board.keys[0] = 0, board.key


@compiled
def play(board: Board, move: int) -> bool:
    """Plays a move of the game itself, if it is legal. It cannot be unmade."""
    if find_ending(board) != GOING_ON or not is_legal(board, move):
        return False
    make(board, move)
    if board.quiet_turns[board.turn] == 0:
        # No earlier position can come again, so a game of any length fits in the same space.
        clear_history(board)
    if board.runner:
        make(board, board.runner << SQUARE_BITS | board.runner)  # The other side waits.
        clear_history(board)
    return True
