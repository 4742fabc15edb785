"""Which moves a selective search passes over, and which it tries less deeply."""

from games.engine.tafl.board import MAX_PLY, Board
from games.engine.tafl.jit import inlined
from games.engine.tafl.moves import NO_MOVE
from games.engine.tafl.state import WIN, Search
from games.engine.tafl.threats import count_ways_out
from games.engine.tafl.turns import count_taken

_NEAR_WIN_TURNS = 7
_MOST_STANDING_DEPTH = 5
_FEWEST_TO_PASS = 3  # With fewer men, having to move can be the whole trouble.


@inlined
def is_racing(search: Search, side: int, alpha: int, beta: int) -> bool:
    """A near win is in hand. Only a quicker one matters then, and any pruning might miss it."""
    return (alpha if side == search.side else -beta) >= WIN - _NEAR_WIN_TURNS


@inlined
def stands_well_enough(search: Search, standing: int, depth: int, beta: int) -> bool:
    """The position looks so good that a few turns will not spoil it."""
    return depth <= _MOST_STANDING_DEPTH and standing - search.margin * depth >= beta


@inlined
def may_pass(board: Board, standing: int, depth: int, beta: int) -> bool:
    """If the position holds even after passing, no real move need be tried."""
    has_passed = board.played[board.turn] == NO_MOVE
    return depth >= 2 and standing >= beta and not has_passed and board.men[board.side] >= _FEWEST_TO_PASS


@inlined
def depth_after_passing(depth: int) -> int:
    return depth - 3 - depth // 4


@inlined
def quiet_moves_to_try(search: Search, standing: int, depth: int, alpha: int) -> int:
    most = search.first_moves + search.more_moves * depth * depth
    return most // 2 if standing + search.margin * depth < alpha else most


@inlined
def reduction(board: Board, search: Search, depth: int, index: int) -> int:
    """How much less deeply to try the move just made, the `index`th in order."""
    less = search.reductions[min(depth, MAX_PLY - 1), min(index, MAX_PLY - 1)]
    if less and (count_taken(board) or (board.king and count_ways_out(board))):
        return int(less - 1)
    return int(less)
