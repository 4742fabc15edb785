"""What one search keeps beside the board, and the scale of its scores."""

from typing import Annotated

from games.engine.tafl.board import MAX_MOVES, MAX_PLY, SQUARES, STRIDE
from games.engine.tafl.features import PLACES
from games.engine.tafl.intrinsics import load_atomically
from games.engine.tafl.jit import Array, Array16, Array32, Record, inlined, pointer_cast
from games.engine.tafl.layers import FIRST

WIN = 30_000  # Minus the plies to the win, so that the quickest win scores most.
DECIDED = WIN - 2 * MAX_PLY
INFINITY = WIN + 1
UNKNOWN = INFINITY  # In place of a score that is not known yet.
MAX_SLOTS = 1 << 19
POLICY_ROWS = 3
CACHED_SCORES = 1 << 16


class Shared(Record):
    """Shared by the threads that search one position."""

    time_is_up: Annotated[Array, 1]
    slots: Annotated[Array, (MAX_SLOTS, 2)]


shared_at = pointer_cast(Shared)


class Search(Record):
    shared: int  # The address of a `Shared`.
    network: int  # The address of a `Network`, or 0.
    slot_mask: int

    side: int  # To move at the root.
    contempt: int  # It plays on rather than draw, unless it is this far behind.
    depth: int
    nodes: int
    max_nodes: int
    stopped: bool

    # See `Selectivity`.
    is_selective: bool
    margin: int
    first_moves: int
    more_moves: float
    reductions: Annotated[Array16, (MAX_PLY, MAX_PLY)]  # By depth, and the move's index in the order.

    # The moves at the root, best first.
    count: int
    moves: Annotated[Array, MAX_MOVES]
    scores: Annotated[Array, MAX_MOVES]
    biases: Annotated[Array, MAX_MOVES]
    proofs: Annotated[Array, MAX_MOVES]  # Exact scores, or UNKNOWN.

    statics: Annotated[Array, MAX_PLY]
    killers: Annotated[Array, (MAX_PLY, 2)]
    history: Annotated[Array32, (2, 2, SQUARES)]  # By side, origin or target, and square.
    targets: Annotated[Array32, (MAX_PLY, 2, STRIDE * STRIDE)]  # Squares with their priorities, by RANKS or FILES.
    untried: Annotated[Array, (MAX_PLY, MAX_MOVES)]  # Each candidate's targets, as `targets_of` gives them.

    # The network's working space.
    accumulators: Annotated[Array16, (MAX_PLY, FIRST)]
    activations: Annotated[Array16, (MAX_PLY, FIRST)]
    activated_keys: Annotated[Array, MAX_PLY]  # The positions that the activations belong to.
    outputs: Annotated[Array16, (1 + POLICY_ROWS + 1, PLACES)]  # The spare rows take vectors that overhang.
    policy: Annotated[Array16, (2, SQUARES)]  # By origin or target, and square.
    cached_scores: Annotated[Array, CACHED_SCORES]


@inlined
def is_time_up(search: Search) -> bool:
    return load_atomically(shared_at(search.shared).time_is_up) != 0


@inlined
def count_node(search: Search) -> None:
    search.nodes += 1
    if search.nodes >= search.max_nodes or is_time_up(search):
        search.stopped = True
