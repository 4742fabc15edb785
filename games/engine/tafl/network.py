"""The network (NNUE): a value head that scores a position, and a policy head that orders its moves."""

from typing import Annotated

from games.engine.tafl.board import ATTACKERS, DEFENDERS, KING, NOWHERE, SQUARES, Board, origin_of, target_of
from games.engine.tafl.evaluation import MAX_EVALUATION, evaluate
from games.engine.tafl.features import (
    FEATURES,
    MEASURES,
    NOTHING,
    PLACES,
    first_near,
    in_sight,
    list_measures,
    list_piece_features,
    near_king,
    placed,
)
from games.engine.tafl.intrinsics import lowest_bit, non_negative, prefetch
from games.engine.tafl.jit import Array16, Array32, Record, inlined, internal, pointer_cast
from games.engine.tafl.layers import (
    FIRST,
    ONE,
    SECOND,
    WEIGHT_SCALE,
    Row,
    activated,
    row,
    save_row,
    value_head,
)
from games.engine.tafl.state import CACHED_SCORES, POLICY_ROWS, Search

SCORE_PER_LOGIT = 200  # The side to move wins with the chance 1 / (1 + exp(-score / 200)).
_SCORE_MASK = (1 << 16) - 1


class Network(Record):
    """Every layer after the first has one set of weights for each side to move."""

    first: Annotated[Array16, (FEATURES, FIRST)]
    second: Annotated[Array16, (2, FIRST // 2, SECOND, 2)]
    second_biases: Annotated[Array32, (2, SECOND)]
    output: Annotated[Array32, (2, SECOND)]
    output_biases: Annotated[Array32, 2]
    policy: Annotated[Array16, (2, FIRST, POLICY_ROWS, PLACES)]
    policy_biases: Annotated[Array16, (2, POLICY_ROWS, PLACES)]


network_at = pointer_cast(Network)


@internal
def refresh_accumulator(board: Board, search: Search, ply: int) -> None:
    if search.network:
        first = network_at(search.network).first
        sums = row(first[NOTHING])
        for index in range(list_piece_features(board)):
            sums += row(first[board.features[index]])
        save_row(search.accumulators[ply], sums)


@inlined
def _soldier(board: Board, network: Network, king: int, side: int, square: int) -> Row:
    return row(network.first[placed(board, side, square)]) + row(network.first[near_king(board, king, side, square)])


@inlined
def _king(board: Board, network: Network, king: int) -> Row:
    """The sum of the rows that depend on the king's square."""
    sums = row(network.first[placed(board, KING, king)])
    for side in (ATTACKERS, DEFENDERS):
        first, soldiers = first_near(board, king, side), in_sight(board, king, side)
        while soldiers:
            sums += row(network.first[non_negative(first + lowest_bit(soldiers))])
            soldiers &= soldiers - 1
    return sums


@internal
def _follow_king(board: Board, search: Search, ply: int, origin: int) -> None:
    network = network_at(search.network)
    change = _king(board, network, board.king) - _king(board, network, origin)
    save_row(search.accumulators[ply], row(search.accumulators[ply]) + change)


@inlined
def update_accumulator(board: Board, search: Search, ply: int) -> None:
    """Updates the previous ply's accumulator by what the last move changed."""
    if not search.network:
        return
    turn = non_negative(board.turn - 1) + 1
    network, mover, sums = network_at(search.network), 1 - board.side, row(search.accumulators[non_negative(ply - 1)])
    origin, target = origin_of(board.played[turn]), target_of(board.played[turn])
    king = origin if target == board.king else board.king  # The king's square before the move.
    if origin != king and origin != NOWHERE:
        sums += _soldier(board, network, king, mover, target) - _soldier(board, network, king, mover, origin)
    for index in range(board.taken_ends[turn - 1], board.taken_ends[turn]):
        sums -= _soldier(board, network, king, board.side, board.taken[index] % SQUARES)
    save_row(search.accumulators[ply], sums)
    if origin == king:
        _follow_king(board, search, ply, origin)


@internal
def activate(board: Board, search: Search, ply: int) -> None:
    """Fills in the first layer's activations, from which both heads start."""
    if search.activated_keys[non_negative(ply)] == board.key:
        return
    list_measures(board)
    sums = row(search.accumulators[ply])
    for index in range(MEASURES):
        sums += row(network_at(search.network).first[non_negative(board.features[index])])
    save_row(search.activations[ply], activated(sums))
    search.activated_keys[ply] = board.key


@internal
def _value(board: Board, search: Search, ply: int) -> int:
    activate(board, search, non_negative(ply))
    network, side = network_at(search.network), non_negative(board.side)
    total = value_head(search.activations[ply], network.second[side], network.second_biases[side], network.output[side])
    total += network.output_biases[side]
    return max(-MAX_EVALUATION, min(total * SCORE_PER_LOGIT // (ONE * WEIGHT_SCALE), MAX_EVALUATION))


@inlined
def prefetch_score(search: Search, key: int) -> None:
    prefetch(search.cached_scores[key & CACHED_SCORES - 1 :])


@inlined
def static_eval(board: Board, search: Search, ply: int) -> int:
    """The score of an unfinished game for the side to move, by the network if there is one."""
    if not search.network:
        return evaluate(board)
    # A third of the positions have been scored before. A slot holds the score in place of its key's low bits.
    slot, check = board.key & CACHED_SCORES - 1, board.key & ~_SCORE_MASK
    if search.cached_scores[slot] & ~_SCORE_MASK != check:
        search.cached_scores[slot] = check | _value(board, search, ply) + MAX_EVALUATION
    return int(search.cached_scores[slot] & _SCORE_MASK) - MAX_EVALUATION
