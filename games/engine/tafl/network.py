"""The learned judgement: a score for a position, and hunches about which of its moves are worth trying."""

from typing import Annotated

from games.engine.tafl.bits import lowest_bit, natural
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
from games.engine.tafl.jit import Array16, Array32, Record, finder, inlined, internal
from games.engine.tafl.neurons import (
    FIRST,
    ONE,
    SECOND,
    WEIGHT_SCALE,
    Row,
    activated,
    active_from,
    row,
    save_row,
    scaled,
    weigh,
)
from games.engine.tafl.state import Search

SCORE_A_LOGIT = 200  # The side to move wins with the chance 1 / (1 + exp(-score / 200)).
HUNCH_A_LOGIT = 256
_HUNCH_FACTOR = 128
HUNCH_SCALE = HUNCH_A_LOGIT * 65536 / (ONE * _HUNCH_FACTOR)
ORIGINS, TARGETS = 0, 1


class Network(Record):
    """All but the first layer is by the side to move."""

    first: Annotated[Array16, (FEATURES, FIRST)]
    second: Annotated[Array16, (2, FIRST // 2, SECOND, 2)]
    second_biases: Annotated[Array32, (2, SECOND)]
    output: Annotated[Array32, (2, SECOND)]
    output_biases: Annotated[Array32, 2]
    hunches: Annotated[Array16, (2, FIRST, 2, PLACES)]
    hunch_biases: Annotated[Array16, (2, 2, PLACES)]


_network_at = finder(Network)


@internal
def accumulate_afresh(board: Board, search: Search, ply: int) -> None:
    if search.network:
        first = _network_at(search.network).first
        sums = row(first[NOTHING])
        for index in range(list_piece_features(board)):
            sums += row(first[board.features[index]])
        save_row(search.sums[ply], sums)


@inlined
def _soldier(board: Board, network: Network, king: int, side: int, square: int) -> Row:
    return row(network.first[placed(side, square)]) + row(network.first[near_king(board, king, side, square)])


@inlined
def _king(board: Board, network: Network, king: int) -> Row:
    """All that depends on where he stands."""
    sums = row(network.first[placed(KING, king)])
    for side in (ATTACKERS, DEFENDERS):
        first, soldiers = first_near(board, king, side), in_sight(board, king, side)
        while soldiers:
            sums += row(network.first[natural(first + lowest_bit(soldiers))])
            soldiers &= soldiers - 1
    return sums


@internal
def _follow_king(board: Board, search: Search, ply: int, origin: int) -> None:
    network = _network_at(search.network)
    save_row(
        search.sums[ply], row(search.sums[ply]) + _king(board, network, board.king) - _king(board, network, origin)
    )


@inlined
def accumulate(board: Board, search: Search, ply: int) -> None:
    """Brings the first layer's sums from the ply before, by what the last move changed."""
    if not search.network:
        return
    turn = natural(board.turn - 1) + 1
    network, mover, sums = _network_at(search.network), 1 - board.side, row(search.sums[natural(ply - 1)])
    origin, target = origin_of(board.played[turn]), target_of(board.played[turn])
    king = origin if target == board.king else board.king  # Where he stood.
    if origin != king and origin != NOWHERE:
        sums += _soldier(board, network, king, mover, target) - _soldier(board, network, king, mover, origin)
    for index in range(board.taken_ends[turn - 1], board.taken_ends[turn]):
        sums -= _soldier(board, network, king, board.side, board.taken[index] % SQUARES)
    save_row(search.sums[ply], sums)
    if origin == king:
        _follow_king(board, search, ply, origin)


@internal
def judge(board: Board, search: Search, ply: int) -> int:
    """The score of an unfinished game for the side to move, by the network if there is one."""
    if not search.network:
        return evaluate(board)
    list_measures(board)
    network, side, sums = _network_at(search.network), natural(board.side), row(search.sums[natural(ply)])
    for index in range(MEASURES):
        sums += row(network.first[natural(board.features[index])])
    save_row(search.neurons[ply], activated(sums))
    total = weigh(search.neurons[ply], network.second[side], network.second_biases[side], network.output[side])
    total += network.output_biases[side]
    return max(-MAX_EVALUATION, min(total * SCORE_A_LOGIT // (ONE * WEIGHT_SCALE), MAX_EVALUATION))


@internal
def form_hunches(board: Board, search: Search, ply: int) -> None:
    """Scores each place as a move's origin and as its target. `judge` must have seen the position."""
    network, side = _network_at(search.network), board.side
    origins, targets = row(network.hunch_biases[side, ORIGINS]), row(network.hunch_biases[side, TARGETS])
    for first in range(0, FIRST, 64):
        active = active_from(row(search.neurons[ply]), first)
        while active:
            neuron = first + lowest_bit(active)
            factor = search.neurons[ply, neuron] * _HUNCH_FACTOR
            origins += scaled(row(network.hunches[side, neuron, ORIGINS]), factor)
            targets += scaled(row(network.hunches[side, neuron, TARGETS]), factor)
            active &= active - 1
    save_row(search.hunches[ORIGINS], origins)
    save_row(search.hunches[TARGETS], targets)
