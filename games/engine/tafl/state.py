"""What one search keeps beside the board, and the scale of its scores."""

from typing import Annotated

from games.engine.tafl.bits import load_atomically
from games.engine.tafl.board import MAX_MOVES, MAX_PLY, SQUARES
from games.engine.tafl.jit import Array, Record, inlined

WIN = 30_000  # Less the turns that it takes, so that the quickest win scores most.
DECIDED = WIN - 2 * MAX_PLY
INFINITY = WIN + 1
TABLE_SIZE = 1 << 18


class Search(Record):
    side: int  # The one that the search is for.
    depth: int
    nodes: int
    max_nodes: int
    time_is_up: Annotated[Array, 1]  # Set by another thread.
    stopped: bool

    # The moves at the root, best first.
    count: int
    moves: Annotated[Array, MAX_MOVES]
    scores: Annotated[Array, MAX_MOVES]
    biases: Annotated[Array, MAX_MOVES]

    killers: Annotated[Array, (MAX_PLY, 2)]
    history: Annotated[Array, (2, 2, SQUARES)]  # By side, origin or target, and square.
    table: Annotated[Array, (TABLE_SIZE, 2)]


@inlined
def count_node(search: Search) -> None:
    search.nodes += 1
    if search.nodes >= search.max_nodes or load_atomically(search.time_is_up):
        search.stopped = True
