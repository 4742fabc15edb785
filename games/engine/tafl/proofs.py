"""Proves short forced wins by trying every line. Only the order of the moves is clever."""

from games.engine.tafl.board import Board
from games.engine.tafl.endings import GOING_ON, find_ending, winner_by
from games.engine.tafl.jit import compiled, internal
from games.engine.tafl.moves import list_moves
from games.engine.tafl.turns import make, unmake


@internal
def wins_within(board: Board, side: int, ply: int, turns: int) -> bool:
    """Whether `side` can force a win in so many turns of both sides. It lists moves from `ply` on."""
    ending = find_ending(board)
    if ending != GOING_ON or turns == 0:
        return ending != GOING_ON and winner_by(board, ending) == side
    is_choosing, count = board.side == side, list_moves(board, ply)
    # The two moves that last settled a position at this ply are the likeliest to settle this one.
    for place in range(min(2, count)):
        for index in range(place, count):
            if board.moves[ply, index] == board.settled_by[ply, place]:
                board.moves[ply, index], board.moves[ply, place] = board.moves[ply, place], board.moves[ply, index]
    for index in range(count):
        move = board.moves[ply, index]
        make(board, move)
        wins = wins_within(board, side, ply + 1, turns - 1)
        unmake(board, move)
        if wins == is_choosing:
            if move != board.settled_by[ply, 0]:
                board.settled_by[ply, 1], board.settled_by[ply, 0] = board.settled_by[ply, 0], move
            return wins
    return not is_choosing


@compiled
def wins_after(board: Board, move: int, side: int, turns: int) -> bool:
    """The same, after a legal move."""
    make(board, move)
    wins = wins_within(board, side, 1, turns)
    unmake(board, move)
    return wins
