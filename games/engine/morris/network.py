"""Scores a position by a network, with the same layers as tafl's value head."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import numpy as np

from games.engine.morris.board import HAND, HAS_POINT, MEN, POINTS, beside, count_men, goes_anywhere
from games.engine.tafl.intrinsics import count_bits, non_negative
from games.engine.tafl.jit import Array, Array16, Array32, Record, inlined, internal, pointer_cast
from games.engine.tafl.layers import FIRST, ONE, SECOND, WEIGHT_SCALE, activated, row, save_row, value_head
from games.engine.weight_files import SHIPPED, copy_layers, read_layers, write_layers
from games.rules.morris.boards import NINE, points_in

FORMAT = 1
SCORE_PER_LOGIT, MAX_SCORE = 200, 3_000
PHASES = 3
_PLACING, _STEPPING, _FLYING = range(PHASES)

# A position's inputs are rows of the first layer. There is one for what stands on each line, in each phase,
_LINES, _PATTERNS = len(NINE.mills), 27
# and one each for the men left, the men in hand, and how many points each side can step to.
_MEN_LEFT = PHASES * _LINES * _PATTERNS
_IN_HAND = _MEN_LEFT + 2 * 10 * 10
_ROOM = _IN_HAND + 10 * 10
FEATURES, INPUTS = _ROOM + 2 * 10 * 10, _LINES + 3

_DIGITS = np.zeros((POINTS, _LINES), np.int64)
for _line, _mill in enumerate(NINE.mills):
    _DIGITS[list(points_in(_mill)), _line] = 1, 3, 9
# A line's pattern is a number in base 3, with a digit for each point. One word holds eight lines, a byte for each.
# This table is by word, and then by the place and the value of a byte of men.
_CODES = np.array([HAS_POINT @ half @ 256 ** np.arange(8) for half in np.hsplit(_DIGITS, 2)])


class Network(Record):
    """Every layer after the first has one set of weights for each phase."""

    first: Annotated[Array16, (FEATURES, FIRST)]
    second: Annotated[Array16, (PHASES, FIRST // 2, SECOND, 2)]
    second_biases: Annotated[Array32, (PHASES, SECOND)]
    output: Annotated[Array32, (PHASES, SECOND)]
    output_biases: Annotated[Array32, PHASES]


class Evaluator(Record):
    network: int  # The address of a `Network`.
    flying: bool
    inputs: Annotated[Array, INPUTS]
    activations: Annotated[Array16, FIRST]


_network_at = pointer_cast(Network)
evaluator_at = pointer_cast(Evaluator)


@inlined
def _codes(half: int, men: int) -> int:
    return int(_CODES[half, 0, men & 255] + _CODES[half, 1, men >> 8 & 255] + _CODES[half, 2, men >> 16 & 255])


@inlined
def _pair(first: int, second: int) -> int:
    return 10 * min(first, 9) + min(second, 9)


@inlined
def list_inputs(evaluator: Evaluator, own: int, enemy: int) -> int:
    """Fills in `inputs`, and returns the phase."""
    flying, inputs, empty = evaluator.flying, evaluator.inputs, MEN & ~(own | enemy)
    is_placing, flies = max(own, enemy) >= HAND, goes_anywhere(own, flying) or goes_anywhere(enemy, flying)
    phase = _PLACING if is_placing else _FLYING if flies else _STEPPING
    for half in range(2):
        codes = _codes(half, own) + 2 * _codes(half, enemy)
        for line in range(8):
            inputs[8 * half + line] = (phase * _LINES + 8 * half + line) * _PATTERNS + (codes >> 8 * line & 255)
    inputs[_LINES] = _MEN_LEFT + 100 * flying + _pair(count_men(own), count_men(enemy))
    inputs[_LINES + 1] = _IN_HAND + _pair(own >> POINTS, enemy >> POINTS)
    room = _pair(count_bits(beside(own) & empty), count_bits(beside(enemy) & empty))
    inputs[_LINES + 2] = _ROOM + 100 * is_placing + room
    return phase


@internal
def evaluate(evaluator: Evaluator, own: int, enemy: int) -> int:
    """For `own`, who is to move, and expects 1 / (1 + exp(-score / 200)) of the point."""
    network, phase = _network_at(evaluator.network), non_negative(list_inputs(evaluator, own, enemy))
    sums = row(network.first[non_negative(evaluator.inputs[0])])
    for index in range(1, INPUTS):
        sums += row(network.first[non_negative(evaluator.inputs[index])])
    save_row(evaluator.activations, activated(sums))
    total = value_head(
        evaluator.activations, network.second[phase], network.second_biases[phase], network.output[phase]
    )
    total += network.output_biases[phase]
    return max(-MAX_SCORE, min(total * SCORE_PER_LOGIT // (ONE * WEIGHT_SCALE), MAX_SCORE))


def _arrays(network: Network) -> dict[str, Any]:
    return {name: getattr(network, name) for name in get_type_hints(Network)}


def load_network(path: Path) -> Network:
    """Raises OSError or ValueError."""
    network = Network.zeroed()
    copy_layers(read_layers(path, FORMAT)[1], _arrays(network), path)
    return network


def save_network(network: Network, path: Path) -> None:
    write_layers(_arrays(network), FORMAT, path)


@cache
def shipped_network() -> Network:
    return load_network(SHIPPED / "morris.npz")
