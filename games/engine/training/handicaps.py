"""Changes to a position that no rule allows, by which self-play evens its games out."""

from games.engine.tafl.board import Board, lift
from games.engine.tafl.jit import compiled
from games.engine.tafl.turns import forget_past, make_pass


@compiled
def remove_soldier(board: Board, square: int) -> None:
    lift(board, square)
    forget_past(board)


@compiled
def skip_turn(board: Board) -> None:
    make_pass(board)
    forget_past(board)
