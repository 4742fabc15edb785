"""Tries the likeliest moves first. A move's priority is kept in the bits above it."""

from games.engine.tafl.batches import BATCH, add_up, better, end_at, favour, greatest, moves_at
from games.engine.tafl.bits import lowest_bit, natural
from games.engine.tafl.board import (
    FILES,
    MARGIN,
    MOVE_BITS,
    RANKS,
    SQUARE_BITS,
    STRIDE,
    Board,
    bit_of,
    origin_of,
    rank_of,
    target_of,
)
from games.engine.tafl.features import place_of
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import stops
from games.engine.tafl.network import ORIGINS, TARGETS, form_hunches
from games.engine.tafl.state import Search
from games.engine.tafl.threats import mark_captures

# A priority is in the network's units, 256 to a logit.
CAPTURE = 1 << 20
_KILLER, _KING = 768, 64
_MOST_HISTORY = 512
FIRST_OF_ALL = 1 << 60


@inlined
def hunch_about(search: Search, move: int) -> int:
    return int(search.hunches[ORIGINS, place_of(origin_of(move))] + search.hunches[TARGETS, place_of(target_of(move))])


@inlined
def _by_history(board: Board, search: Search, end: int, square: int) -> int:
    """One end's share of a move's priority, where there are no hunches."""
    priority: int = search.history[natural(board.side), end, square]
    if end == ORIGINS:
        return priority + _KING * (square == board.king)
    return priority + CAPTURE * bool(board.targets[rank_of(square)] & bit_of(square))


@inlined
def _rank_squares(board: Board, search: Search, ply: int) -> None:
    """Fills in `search.priorities`. A move's is the sum of its origin's and its target's."""
    mark_captures(board)
    history = search.history[natural(board.side)]
    if search.network:
        form_hunches(board, search, ply)
    for rank in range(MARGIN, MARGIN + board.width):
        for file in range(MARGIN, MARGIN + board.width, BATCH):
            square, captures = rank * STRIDE + file, board.targets[natural(rank)] >> file
            place = place_of(square) if search.network else 0  # With no network, all hunches are zero.
            add_up(search.priorities[ORIGINS], history[ORIGINS], square, search.hunches[ORIGINS], place, 0, 0)
            add_up(
                search.priorities[TARGETS], history[TARGETS], square, search.hunches[TARGETS], place, captures, CAPTURE
            )
    if not search.network:
        search.priorities[ORIGINS, board.king] += _KING


@inlined
def _add_ranked_from(board: Board, search: Search, ply: int, count: int, rank: int, file: int) -> int:
    origin = natural(rank * STRIDE + file)
    start = (search.priorities[ORIGINS, origin] << MOVE_BITS) + (origin << SQUARE_BITS)
    # One loop for both lines, since the processor guesses the end of each loop wrongly.
    targets = stops(board, RANKS, rank, file, origin == board.king)
    targets |= stops(board, FILES, file, rank, origin == board.king) << STRIDE
    while targets:
        bit = lowest_bit(targets)
        target = natural(rank * STRIDE + bit if bit < STRIDE else (bit - STRIDE) * STRIDE + file)
        board.moves[ply, natural(count)] = start + (search.priorities[TARGETS, target] << MOVE_BITS) + target
        count, targets = count + 1, targets & targets - 1
    return count


@inlined
def _finish_list(board: Board, search: Search, ply: int) -> None:
    end_at(board.moves[ply], board.move_counts[ply])
    for index in range(0, board.move_counts[ply], BATCH):
        favour(board.moves[ply], index, search.killers[ply, 0], search.killers[ply, 1], _KILLER << MOVE_BITS)


@internal
def list_ranked(board: Board, search: Search, ply: int) -> None:
    """Lists every move with its priority. If there is a network, `judge` must have seen the position."""
    _rank_squares(board, search, natural(ply))
    count = 0
    for rank in range(MARGIN, MARGIN + board.width):
        pieces = board.lines[natural(board.side), RANKS, natural(rank)]
        while pieces:
            count = _add_ranked_from(board, search, ply, count, rank, lowest_bit(pieces))
            pieces &= pieces - 1
    board.move_counts[ply] = count
    _finish_list(board, search, ply)


@internal
def rank_listed(board: Board, search: Search, ply: int) -> None:
    """Gives priorities to a few moves that are already listed, without asking the network."""
    mark_captures(board)
    for index in range(board.move_counts[ply]):
        move = board.moves[ply, index]
        priority = _by_history(board, search, ORIGINS, origin_of(move))
        priority += _by_history(board, search, TARGETS, target_of(move))
        board.moves[ply, index] = priority << MOVE_BITS | move
    _finish_list(board, search, ply)


@inlined
def next_ranked(board: Board, ply: int, last: int) -> int:
    """The best move ranked below `last`, with its priority. Most are never tried, so sorting would be wasted."""
    best = moves_at(board.moves[ply], board.move_counts[ply])  # The filling.
    for index in range(0, board.move_counts[ply], BATCH):
        best = better(best, moves_at(board.moves[ply], index), last)
    return greatest(best)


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
