"""Tries every move for a few turns, so that no pruning can hide a quick win or a loss at once."""

from games.engine.tafl.board import Board
from games.engine.tafl.endings import GOING_ON, find_ending, winner_by
from games.engine.tafl.jit import compiled, internal
from games.engine.tafl.moves import list_moves
from games.engine.tafl.state import WIN, Search, is_time_up
from games.engine.tafl.turns import make, unmake

PROVEN_TURNS = 3


@internal
def _wins_within(board: Board, side: int, ply: int, turns: int) -> bool:
    ending = find_ending(board)
    if ending != GOING_ON or turns == 0:
        return ending != GOING_ON and winner_by(board, ending) == side
    is_choosing = board.side == side
    for index in range(list_moves(board, ply)):
        move = board.moves[ply, index]
        make(board, move)
        wins = _wins_within(board, side, ply + 1, turns - 1)
        unmake(board, move)
        if wins == is_choosing:
            return wins
    return not is_choosing


@compiled
def prove(board: Board, search: Search) -> None:
    """Fills in `search.proofs`."""
    for index in range(search.count):
        move = search.moves[index]
        make(board, move)
        if find_ending(board) == GOING_ON and not is_time_up(search):
            if _wins_within(board, board.side, 1, 1):
                search.proofs[index] = -(WIN - 2)
            elif _wins_within(board, search.side, 1, PROVEN_TURNS - 1):
                search.proofs[index] = WIN - PROVEN_TURNS
        unmake(board, move)
