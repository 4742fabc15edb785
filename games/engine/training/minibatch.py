"""The compiled half of a training step: the first layer and the policy's outputs, which are both sparse."""

from typing import Annotated

import numpy as np

from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    KING,
    MARGIN,
    MAX_MOVES,
    MAX_WIDTH,
    RANKS,
    SQUARES,
    STRIDE,
    Board,
    bit_of,
    file_of,
    lift,
    origin_of,
    put,
    rank_of,
    target_of,
)
from games.engine.tafl.features import FEATURES, MEASURES, PLACES, SIGHT, WINDOW, list_measures, list_piece_features
from games.engine.tafl.intrinsics import lowest_bit
from games.engine.tafl.jit import Array, Array16, Array32, Floats, Record, compiled, inlined, internal, pointer_cast
from games.engine.tafl.layers import FIRST
from games.engine.tafl.moves import list_moves
from games.engine.tafl.policy import FIRST_MARK, FIRST_SPOT, HALF, ORIGINS, TARGETS
from games.engine.tafl.state import POLICY_ROWS
from games.engine.tafl.survey import MARKS, mark_squares
from games.engine.training.samples import OFFICERS

EACH_SIDE = 512
POSITIONS = 2 * EACH_SIDE
OUTPUTS = POLICY_ROWS * PLACES
_MAX_FEATURES = 256
_MAX_TERMS = 8 * MAX_WIDTH**2
_LARGEST_WEIGHT = 2.0  # So that the sums of a position's rows fit 16 bits.


class Minibatch(Record):
    """The attackers are to move in the first half of its positions, and the defenders in the second."""

    boards: Annotated[Array, POSITIONS]  # The address of a board that has the position's rules.
    ranks: Annotated[Array32, (POSITIONS, 3, MAX_WIDTH)]
    kings: Annotated[Array, POSITIONS]
    played: Annotated[Array, POSITIONS]
    symmetries: Annotated[Array, POSITIONS]

    feature_counts: Annotated[Array, POSITIONS]
    features: Annotated[Array16, (POSITIONS, _MAX_FEATURES)]
    sums: Annotated[Floats, (POSITIONS, FIRST)]
    sum_gradients: Annotated[Floats, (POSITIONS, FIRST)]

    # A term is a square, and one of the policy's outputs that adds to its logit. No square is both ends of a move.
    term_counts: Annotated[Array, POSITIONS]
    terms: Annotated[Array16, (POSITIONS, _MAX_TERMS, 2)]
    move_counts: Annotated[Array, POSITIONS]
    moves: Annotated[Array32, (POSITIONS, MAX_MOVES)]
    outputs: Annotated[Floats, (POSITIONS, OUTPUTS)]
    output_gradients: Annotated[Floats, (POSITIONS, OUTPUTS)]
    logits: Annotated[Floats, SQUARES]
    shares: Annotated[Floats, SQUARES]
    odds: Annotated[Floats, MAX_MOVES]

    weights: Annotated[Floats, (FEATURES, FIRST)]
    gradient: Annotated[Floats, (FEATURES, FIRST)]
    momentum: Annotated[Floats, (FEATURES, FIRST)]
    variance: Annotated[Floats, (FEATURES, FIRST)]


_board_at = pointer_cast(Board)


@inlined
def _transformed(board: Board, square: int, symmetry: int) -> int:
    rank, file, mirror = rank_of(square), file_of(square), 2 * MARGIN + board.width - 1
    rank, file = mirror - rank if symmetry & 1 else rank, mirror - file if symmetry & 2 else file
    return file * STRIDE + rank if symmetry & 4 else rank * STRIDE + file


@internal
def _set_up(board: Board, batch: Minibatch, index: int) -> None:
    board.side = index // EACH_SIDE
    for rank in range(MARGIN, MARGIN + board.width):
        board.officers[rank] = 0
        pieces = board.lines[ATTACKERS, RANKS, rank] | board.lines[DEFENDERS, RANKS, rank]
        while pieces:
            lift(board, rank * STRIDE + lowest_bit(pieces))
            pieces &= pieces - 1
    for rank in range(board.width):
        masks = batch.ranks[index]
        pieces = masks[ATTACKERS, rank] | masks[DEFENDERS, rank]
        while pieces:
            file = lowest_bit(pieces)
            stored = (rank + MARGIN) * STRIDE + file
            square = _transformed(board, stored, batch.symmetries[index])
            put(board, square, KING if stored == batch.kings[index] else masks[DEFENDERS, rank] >> file & 1)
            board.officers[rank_of(square)] |= bit_of(square) * (masks[OFFICERS, rank] >> file & 1)
            pieces &= pieces - 1


@inlined
def _add_term(batch: Minibatch, index: int, square: int, output: int) -> None:
    count = min(batch.term_counts[index], _MAX_TERMS - 1)
    batch.terms[index, count, 0], batch.terms[index, count, 1], batch.term_counts[index] = square, output, count + 1


@internal
def _list_terms(board: Board, batch: Minibatch, index: int) -> None:
    """Lists the moves, and the terms of the squares that they leave or reach."""
    batch.move_counts[index], batch.term_counts[index] = list_moves(board, 0), 0
    for rank in range(STRIDE):
        board.targets[rank] = 0
    for listed in range(batch.move_counts[index]):
        move = batch.moves[index, listed] = board.moves[0, listed]
        board.targets[rank_of(origin_of(move))] |= bit_of(origin_of(move))
        board.targets[rank_of(target_of(move))] |= bit_of(target_of(move))
    mark_squares(board)
    for rank in range(MARGIN, MARGIN + board.width):
        ours, up = board.lines[board.side, RANKS, rank], rank - rank_of(board.king) + SIGHT
        for mark in range(-1, MARKS):
            files = board.targets[rank] & (board.marks[mark, rank] if mark >= 0 else -1)
            while files:
                file, files = lowest_bit(files), files & files - 1
                square, end = rank * STRIDE + file, ORIGINS if ours >> file & 1 else TARGETS
                along = file - file_of(board.king) + SIGHT
                if mark >= 0:
                    _add_term(batch, index, square, FIRST_MARK + end * HALF + mark)
                    continue
                _add_term(batch, index, square, end * PLACES + board.places[square])
                if 0 <= up < WINDOW and 0 <= along < WINDOW:
                    _add_term(batch, index, square, FIRST_SPOT + end * HALF + up * WINDOW + along)


@compiled
def read_positions(batch: Minibatch) -> None:
    """Transforms each position by its symmetry, and lists its features and moves."""
    for index in range(POSITIONS):
        board = _board_at(batch.boards[index])
        _set_up(board, batch, index)
        _list_terms(board, batch, index)
        list_measures(board)
        for listed in range(MEASURES):
            batch.features[index, listed] = board.features[listed]
        batch.feature_counts[index] = min(MEASURES + list_piece_features(board), _MAX_FEATURES)
        for listed in range(MEASURES, batch.feature_counts[index]):
            batch.features[index, listed] = board.features[listed - MEASURES]


@compiled
def sum_first_layer(batch: Minibatch) -> None:
    for index in range(POSITIONS):
        for unit in range(FIRST):
            batch.sums[index, unit] = 0
        for listed in range(batch.feature_counts[index]):
            feature = np.uint64(batch.features[index, listed])
            for unit in range(FIRST):
                batch.sums[index, unit] += batch.weights[feature, unit]


@internal
def _compare_policy(batch: Minibatch, index: int, origin: int, target: int) -> float:
    """A softmax over the legal moves. Leaves each square's gradient in `shares`."""
    for term in range(batch.term_counts[index]):
        square = np.uint64(batch.terms[index, term, 0])
        batch.logits[square] += batch.outputs[index, np.uint64(batch.terms[index, term, 1])]
    chosen, total = batch.logits[origin] + batch.logits[target], np.float32(0)
    for listed in range(batch.move_counts[index]):
        move = batch.moves[index, listed]
        logit = batch.logits[origin_of(move)] + batch.logits[target_of(move)] - chosen
        batch.odds[listed] = np.exp(max(min(logit, np.float32(30)), np.float32(-30)))
        total += batch.odds[listed]
    for listed in range(batch.move_counts[index]):
        batch.shares[origin_of(batch.moves[index, listed])] += batch.odds[listed] / total
        batch.shares[target_of(batch.moves[index, listed])] += batch.odds[listed] / total
    batch.shares[origin] -= 1
    batch.shares[target] -= 1
    return float(np.log(total))


@compiled
def compare_policies(batch: Minibatch) -> float:
    """The sum of the cross-entropies of the moves played. Fills in `output_gradients`."""
    loss = 0.0
    for index in range(POSITIONS):
        board, move, symmetry = _board_at(batch.boards[index]), batch.played[index], batch.symmetries[index]
        for square in range(SQUARES):
            batch.logits[square] = batch.shares[square] = 0
        for output in range(OUTPUTS):
            batch.output_gradients[index, output] = 0
        origin, target = _transformed(board, origin_of(move), symmetry), _transformed(board, target_of(move), symmetry)
        loss += _compare_policy(batch, index, origin, target)
        for term in range(batch.term_counts[index]):
            share = batch.shares[np.uint64(batch.terms[index, term, 0])]
            batch.output_gradients[index, np.uint64(batch.terms[index, term, 1])] += share
    return loss


@compiled
def backpropagate(batch: Minibatch) -> None:
    for index in range(POSITIONS):
        for listed in range(batch.feature_counts[index]):
            feature = np.uint64(batch.features[index, listed])
            for unit in range(FIRST):
                batch.gradient[feature, unit] += batch.sum_gradients[index, unit]


@compiled
def adamw_step(batch: Minibatch, rate: float, decay: float) -> None:
    step, kept, largest = np.float32(rate), np.float32(1 - rate * decay), np.float32(_LARGEST_WEIGHT)
    tiny = np.float32(1e-16)  # Added in, so that nothing decays to a denormal number, which is slow.
    for feature in range(1, FEATURES):
        for unit in range(FIRST):
            gradient = batch.gradient[feature, unit] + tiny
            momentum = np.float32(0.9) * batch.momentum[feature, unit] + np.float32(0.1) * gradient
            variance = np.float32(0.999) * batch.variance[feature, unit] + np.float32(0.001) * gradient**2 + tiny
            weight = kept * batch.weights[feature, unit] - step * momentum / (np.sqrt(variance) + np.float32(1e-6))
            batch.momentum[feature, unit], batch.variance[feature, unit] = momentum, variance
            batch.weights[feature, unit], batch.gradient[feature, unit] = max(-largest, min(weight, largest)), 0
