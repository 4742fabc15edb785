"""The board as the search sees it: a cell for each square, and a bit mask for each rank and file."""

from typing import Annotated

import numpy as np

from games.engine.tafl.jit import Array, Array16, Array32, Record, inlined

# A square is rank * STRIDE + file, both counted from MARGIN: two steps off any edge are still in bounds.
STRIDE = 32
MARGIN = 2
MAX_WIDTH = 19
SQUARES = (MAX_WIDTH + 2 * MARGIN) * STRIDE
STEPS = (1, -1, STRIDE, -STRIDE)
NOWHERE = 0

MAX_PLY = 64
MAX_QUIET_TURNS = 200
MAX_TURNS = MAX_QUIET_TURNS + MAX_PLY + 1
MAX_MOVES = 4 * MAX_WIDTH**2 + 28  # At most four pieces reach a square. The rest is room for whole vectors.
KEY_BUCKETS = 2048

# A move is origin << 10 | target.
SQUARE_BITS = 10
SQUARE_MASK = (1 << SQUARE_BITS) - 1
MOVE_BITS = 2 * SQUARE_BITS
MOVE_MASK = (1 << MOVE_BITS) - 1

# A soldier's cell holds his side's number, and `piece & 1` is any piece's side.
ATTACKERS, DEFENDERS, NOBODY = 0, 1, 2
EMPTY, KING, WALL = 2, 3, 4
RANKS, FILES = 0, 1
FOUR_SIDES, FOUR_SIDES_OR_EDGE, TWO_AWAY_FROM_THRONE, TWO_OFF_THRONE, TWO = range(5)
WAS_OFFICER = (KING + 1) * SQUARES
MOVER, OPPONENT = 3, 4  # Besides a side or nobody, who can lose by repetition.

MAX_TRAITS = 64

_OFFICER, _RUNNER = EMPTY, KING + 1  # Rows of keys that no piece uses.
_KEYS = np.random.default_rng(0).integers(1, 2**63, (_RUNNER + 1, SQUARES), dtype=np.int64)
SIDE_KEY = int(_KEYS[EMPTY, NOWHERE])


class Board(Record):
    # The rules.
    width: int
    throne: int  # NOWHERE if there is none.
    king_armed: bool
    king_capture: int
    encirclement: bool
    shieldwall: bool
    exit_fort: bool
    repetition_limit: int
    repetition_loser: int
    quiet_limit: int
    linnaean: bool
    shieldwall_front: bool
    # Without them, all pieces cross all squares, and only the king stops on the special ones. That is quicker to list.
    has_obstacles: bool
    has_jumps_or_runs: bool
    berserk: bool
    king_jumps: bool

    # Kinds of square, by rank. Those with two dimensions are by RANKS or FILES, and then by index.
    inside: int  # The squares of any one line.
    squares: Annotated[Array32, STRIDE]
    edge: Annotated[Array32, STRIDE]
    corners: Annotated[Array32, STRIDE]  # Empty where the corners are ordinary squares.
    special: Annotated[Array32, (2, STRIDE)]
    anvils: Annotated[Array32, (2, STRIDE)]  # Whatever a piece may be taken against, other than an enemy.
    exits: Annotated[Array32, (2, STRIDE)]
    posts: Annotated[Array32, STRIDE]  # Where attackers shut a corner off.

    # The position.
    cells: Annotated[Array, SQUARES]
    lines: Annotated[Array32, (2, 2, STRIDE)]  # By side, RANKS or FILES, and index. The king is a defender.
    men: Annotated[Array, 2]
    king: int  # NOWHERE once he is taken.
    side: int
    key: int
    runner: int  # The piece that has captured and may go on, or NOWHERE.

    # The past, by turn: from the game's last capture to the end of the line being searched.
    turn: int
    played: Annotated[Array, MAX_TURNS]
    keys: Annotated[Array, MAX_TURNS]
    key_counts: Annotated[Array32, KEY_BUCKETS]  # Counts `keys` by their low bits: a quick test for repetition.
    quiet_turns: Annotated[Array, MAX_TURNS]
    taken_ends: Annotated[Array, MAX_TURNS]  # How much of `taken` was in use.
    taken: Annotated[Array, MAX_WIDTH**2]  # Each is piece * SQUARES + square, plus WAS_OFFICER if he was.

    # Rules that the usual variants seldom or never look up. All but the camps are by piece first.
    hostile: Annotated[Array32, (KING + 1, STRIDE)]
    camps: Annotated[Array32, (2, STRIDE)]
    no_stop: Annotated[Array32, (KING + 1, 2, STRIDE)]
    no_cross: Annotated[Array32, (KING + 1, 2, STRIDE)]
    ranges: Annotated[Array, KING + 1]

    # Berserk. `runs.py` explains runs.
    officers: Annotated[Array32, STRIDE]  # By rank. In `cells` they are soldiers.
    runners: Annotated[Array, MAX_TURNS]  # By turn.
    run_targets: Annotated[Array, MAX_TURNS]  # By turn, as `targets_of` gives them.

    # How the network sees these rules.
    places: Annotated[Array16, SQUARES]
    area_scale: int  # In 256ths. It brings a count of squares on a wide board down to what 11x11 would have.
    trait_count: int
    traits: Annotated[Array, MAX_TRAITS]

    # Working space.
    ending: int
    targets: Annotated[Array32, STRIDE]
    policy_runs: Annotated[Array, 8]
    counts: Annotated[Array16, STRIDE]
    marks: Annotated[Array32, (16, STRIDE)]
    features: Annotated[Array, 2 * MAX_WIDTH**2]
    settled_by: Annotated[Array, (MAX_PLY, 2)]
    move_counts: Annotated[Array, MAX_PLY]
    moves: Annotated[Array, (MAX_PLY, MAX_MOVES)]
    tried: Annotated[Array, (MAX_PLY, MAX_MOVES)]


@inlined
def rank_of(square: int) -> int:
    return square >> 5 & 31  # The mask tells the compiler that the index is not negative.


@inlined
def file_of(square: int) -> int:
    return square & 31


@inlined
def origin_of(move: int) -> int:
    return move >> SQUARE_BITS & SQUARE_MASK


@inlined
def target_of(move: int) -> int:
    return move & SQUARE_MASK


@inlined
def bit_of(square: int) -> int:
    """The square's bit in a mask of its rank."""
    return 1 << (square & 31)


@inlined
def is_corner(board: Board, square: int) -> bool:
    return bool(board.corners[rank_of(square)] & bit_of(square))


@inlined
def is_exit(board: Board, square: int) -> bool:
    return bool(board.exits[RANKS, rank_of(square)] & bit_of(square))


@inlined
def is_edge(board: Board, square: int) -> bool:
    return bool(board.edge[rank_of(square)] & bit_of(square))


@inlined
def _toggle(board: Board, square: int, side: int) -> None:
    rank, file = rank_of(square), file_of(square)
    board.lines[side, RANKS, rank] ^= 1 << file
    board.lines[side, FILES, file] ^= 1 << rank


@inlined
def put(board: Board, square: int, piece: int) -> None:
    _toggle(board, square, piece & 1)
    board.key ^= _KEYS[piece, square]
    board.cells[square] = piece
    board.men[piece & 1] += 1
    if piece == KING:
        board.king = square


@inlined
def lift(board: Board, square: int) -> int:
    piece: int = board.cells[square]
    _toggle(board, square, piece & 1)
    board.key ^= _KEYS[piece, square]
    board.cells[square] = EMPTY
    board.men[piece & 1] -= 1
    if piece == KING:
        board.king = NOWHERE
    return piece


@inlined
def key_after(board: Board, origin: int, target: int) -> int:
    """The Zobrist key after a move, before any capture."""
    piece = board.cells[origin] & 3
    return int(board.key ^ SIDE_KEY ^ _KEYS[piece, origin] ^ _KEYS[piece, target])


@inlined
def shift(board: Board, side: int, origin: int, target: int) -> None:
    """Moves a piece, and does not update the key."""
    piece, king = board.cells[origin], board.king
    _toggle(board, origin, side)
    _toggle(board, target, side)
    board.cells[origin], board.cells[target] = EMPTY, piece
    board.king = target if piece == KING else king


@inlined
def is_officer(board: Board, square: int) -> bool:
    return bool(board.officers[rank_of(square)] & bit_of(square))


@inlined
def toggle_officer(board: Board, square: int) -> None:
    board.officers[rank_of(square)] ^= bit_of(square)
    board.key ^= _KEYS[_OFFICER, square]


@inlined
def set_runner(board: Board, square: int, targets: int) -> None:
    board.key ^= _KEYS[_RUNNER, board.runner] ^ _KEYS[_RUNNER, square]
    board.runner, board.runners[board.turn], board.run_targets[board.turn] = square, square, targets
