"""Making moves and taking them back."""

from games.engine.tafl.board import SIDE_KEY, SQUARES, Board, lift, put
from games.engine.tafl.captures import take_captives
from games.engine.tafl.endings import GOING_ON, find_ending
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.moves import list_moves, origin_of, target_of


@inlined
def count_taken(board: Board) -> int:
    """How many pieces the last move took."""
    return int(board.taken_ends[board.turn] - board.taken_ends[board.turn - 1])


@internal
def make(board: Board, move: int) -> None:
    board.turn += 1
    turn = board.turn
    board.taken_ends[turn] = board.taken_ends[turn - 1]
    put(board, target_of(move), lift(board, origin_of(move)))
    take_captives(board, target_of(move), board.side)
    board.side ^= 1
    board.key ^= SIDE_KEY
    board.keys[turn] = board.key
    board.quiet_turns[turn] = 0 if count_taken(board) else board.quiet_turns[turn - 1] + 1


@internal
def unmake(board: Board, move: int) -> None:
    for index in range(board.taken_ends[board.turn - 1], board.taken_ends[board.turn]):
        piece, square = divmod(board.taken[index], SQUARES)
        put(board, square, piece)
    put(board, origin_of(move), lift(board, target_of(move)))
    board.side ^= 1
    board.key ^= SIDE_KEY
    board.turn -= 1


@compiled
def set_up(board: Board, square: int, piece: int) -> None:
    """Adds a piece to the start position."""
    put(board, square, piece)
    board.keys[0] = board.key


@compiled
def play(board: Board, move: int) -> bool:
    """Makes a move for good, if it is legal."""
    if find_ending(board) != GOING_ON:
        return False
    for index in range(list_moves(board, 0)):
        if board.moves[0, index] == move:
            make(board, move)
            if count_taken(board):
                # No earlier position can come again, so a game of any length fits in the same space.
                board.turn = 0
                board.keys[0] = board.key
            return True
    return False


@compiled
def perft(board: Board, depth: int) -> int:
    """Counts the move sequences of exactly `depth` turns, to compare with other programs."""
    if find_ending(board) != GOING_ON:
        return 0
    count = list_moves(board, depth)
    if depth == 1:
        return count
    total = 0
    for index in range(count):
        move = board.moves[depth, index]
        make(board, move)
        total += perft(board, depth - 1)
        unmake(board, move)
    return total
