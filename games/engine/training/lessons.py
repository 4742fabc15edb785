"""The compiled half of a training step: the first layer, whose inputs are sparse."""

from typing import Annotated

import numpy as np

from games.engine.tafl.board import (
    EMPTY,
    KING,
    MARGIN,
    STRIDE,
    Board,
    file_of,
    lift,
    origin_of,
    put,
    rank_of,
    target_of,
)
from games.engine.tafl.features import FEATURES, MEASURES, PLACES, WIDEST, list_measures, list_piece_features, place_of
from games.engine.tafl.jit import Array, Array16, Floats, Record, compiled, inlined
from games.engine.tafl.network import ORIGINS, TARGETS
from games.engine.tafl.neurons import FIRST

EACH_SIDE = 512
POSITIONS = 2 * EACH_SIDE
_MOST_FEATURES = 256
_RULED_OUT = -30.0
_LARGEST_WEIGHT = 2.0  # So that the sums of a position's rows fit 16 bits.


class Lesson(Record):
    """The attackers are to move in the first half of its positions, and the defenders in the second."""

    cells: Annotated[Array16, (POSITIONS, WIDEST, WIDEST)]
    moves: Annotated[Array, POSITIONS]
    symmetries: Annotated[Array, POSITIONS]

    feature_counts: Annotated[Array, POSITIONS]
    features: Annotated[Array16, (POSITIONS, _MOST_FEATURES)]
    chosen: Annotated[Array, (POSITIONS, 2)]  # The move's places.
    handicaps: Annotated[Floats, (POSITIONS, 2, PLACES)]  # Rules out the places that no move could have.
    sums: Annotated[Floats, (POSITIONS, FIRST)]
    blame: Annotated[Floats, (POSITIONS, FIRST)]  # The loss's gradient by the sums.

    weights: Annotated[Floats, (FEATURES, FIRST)]
    gradient: Annotated[Floats, (FEATURES, FIRST)]
    momentum: Annotated[Floats, (FEATURES, FIRST)]
    spread: Annotated[Floats, (FEATURES, FIRST)]


@inlined
def _turned(board: Board, square: int, symmetry: int) -> int:
    rank, file, mirror = rank_of(square), file_of(square), 2 * MARGIN + board.width - 1
    rank, file = mirror - rank if symmetry & 1 else rank, mirror - file if symmetry & 2 else file
    return file * STRIDE + rank if symmetry & 4 else rank * STRIDE + file


@inlined
def _set_up(board: Board, lesson: Lesson, index: int) -> None:
    board.side = index // EACH_SIDE
    for place in range(PLACES):
        lesson.handicaps[index, ORIGINS, place] = lesson.handicaps[index, TARGETS, place] = _RULED_OUT
    for rank in range(board.width):
        for file in range(board.width):
            square = _turned(board, (rank + MARGIN) * STRIDE + file + MARGIN, lesson.symmetries[index])
            piece = lesson.cells[index, rank, file]
            if board.cells[square] != EMPTY:
                king = board.king
                if lift(board, square) == KING and king != square:
                    board.king = king  # He is on his new square already.
            if piece == EMPTY:
                lesson.handicaps[index, TARGETS, place_of(square)] = 0
            else:
                put(board, square, piece)
                lesson.handicaps[index, ORIGINS, place_of(square)] = _RULED_OUT * (piece & 1 != board.side)


@compiled
def read_positions(board: Board, lesson: Lesson) -> None:
    """Turns each position by its symmetry, and lists its features."""
    for index in range(POSITIONS):
        _set_up(board, lesson, index)
        move, symmetry = lesson.moves[index], lesson.symmetries[index]
        lesson.chosen[index, ORIGINS] = place_of(_turned(board, origin_of(move), symmetry))
        lesson.chosen[index, TARGETS] = place_of(_turned(board, target_of(move), symmetry))
        list_measures(board)
        for listed in range(MEASURES):
            lesson.features[index, listed] = board.features[listed]
        lesson.feature_counts[index] = MEASURES + list_piece_features(board)
        for listed in range(MEASURES, lesson.feature_counts[index]):
            lesson.features[index, listed] = board.features[listed - MEASURES]


@compiled
def add_up(lesson: Lesson) -> None:
    for index in range(POSITIONS):
        for neuron in range(FIRST):
            lesson.sums[index, neuron] = 0
        for listed in range(lesson.feature_counts[index]):
            feature = np.uint64(lesson.features[index, listed])
            for neuron in range(FIRST):
                lesson.sums[index, neuron] += lesson.weights[feature, neuron]


@compiled
def share_blame(lesson: Lesson) -> None:
    for index in range(POSITIONS):
        for listed in range(lesson.feature_counts[index]):
            feature = np.uint64(lesson.features[index, listed])
            for neuron in range(FIRST):
                lesson.gradient[feature, neuron] += lesson.blame[index, neuron]


@compiled
def correct(lesson: Lesson, rate: float, decay: float) -> None:
    """One step of AdamW."""
    step, kept, largest = np.float32(rate), np.float32(1 - rate * decay), np.float32(_LARGEST_WEIGHT)
    tiny = np.float32(1e-16)  # Added in, so that nothing decays to a denormal number, which is slow.
    for feature in range(1, FEATURES):
        for neuron in range(FIRST):
            gradient = lesson.gradient[feature, neuron] + tiny
            momentum = np.float32(0.9) * lesson.momentum[feature, neuron] + np.float32(0.1) * gradient
            spread = np.float32(0.999) * lesson.spread[feature, neuron] + np.float32(0.001) * gradient**2 + tiny
            weight = kept * lesson.weights[feature, neuron] - step * momentum / (np.sqrt(spread) + np.float32(1e-6))
            lesson.momentum[feature, neuron], lesson.spread[feature, neuron] = momentum, spread
            lesson.weights[feature, neuron], lesson.gradient[feature, neuron] = max(-largest, min(weight, largest)), 0
