"""Tries the likeliest moves first. A move's priority is kept in the bits above it."""

from games.engine.tafl.board import MOVE_BITS, Board, bit_of, origin_of, rank_of, target_of
from games.engine.tafl.features import place_of
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.network import ORIGINS, TARGETS, form_hunches
from games.engine.tafl.state import Search
from games.engine.tafl.threats import mark_captures

# A priority is in the network's units, 256 to a logit.
CAPTURE = 1 << 20
_KILLER, _KING = 768, 64
_MOST_HISTORY = 512
FIRST_OF_ALL = 1 << 60
NONE_LEFT = -FIRST_OF_ALL


@inlined
def hunch_about(search: Search, move: int) -> int:
    return int(search.hunches[ORIGINS, place_of(origin_of(move))] + search.hunches[TARGETS, place_of(target_of(move))])


@internal
def rank_moves(board: Board, search: Search, ply: int, has_hunches: bool) -> None:
    mark_captures(board)
    side, killers = board.side, (search.killers[ply, 0], search.killers[ply, 1])
    if has_hunches:
        form_hunches(board, search, ply)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        origin, target = origin_of(move), target_of(move)
        priority = search.history[side, ORIGINS, origin] + search.history[side, TARGETS, target]
        priority += hunch_about(search, move) if has_hunches else _KING * (origin == board.king)
        priority += CAPTURE * (board.targets[rank_of(target)] & bit_of(target) != 0)
        priority += _KILLER * ((move == killers[0]) | (move == killers[1]))
        board.moves[ply, index] = priority << MOVE_BITS | move


@inlined
def next_ranked(board: Board, ply: int, last: int) -> int:
    """The best move ranked below `last`, with its priority. Most are never tried, so sorting would be wasted."""
    best = NONE_LEFT
    for index in range(board.move_counts[ply]):
        ranked = board.moves[ply, index]
        best = max(best, ranked if ranked < last else NONE_LEFT)
    return best


@inlined
def _remember(search: Search, side: int, end: int, square: int, gain: int) -> None:
    """Old news fades, so that history stays on the scale of the hunches."""
    search.history[side, end, square] += gain - search.history[side, end, square] * abs(gain) // _MOST_HISTORY


@inlined
def note_move(board: Board, search: Search, move: int, gain: int) -> None:
    _remember(search, board.side, ORIGINS, origin_of(move), gain // 2)
    _remember(search, board.side, TARGETS, target_of(move), gain)


@internal
def note_cut_off(board: Board, search: Search, ply: int, depth: int, tried: int) -> None:
    """The last move tried was good enough, and those before it were not."""
    move, gain = board.tried[ply, tried - 1], min(8 * depth * depth, _MOST_HISTORY // 4)
    if search.killers[ply, 0] != move:
        search.killers[ply, 1] = search.killers[ply, 0]
        search.killers[ply, 0] = move
    note_move(board, search, move, gain)
    for index in range(tried - 1):
        note_move(board, search, board.tried[ply, index], -gain // 2)
