"""Plays morris against itself, and labels each position with the share of the point that its mover can expect."""

from math import exp
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.engine.morris.board import NONE, TURN_MASK, after, count_men, side_of, targets_of, without_removed
from games.engine.morris.network import SCORE_PER_LOGIT, Network
from games.engine.morris.search import WIN, Search, Searcher, list_turns, negamax
from games.engine.tafl.jit import compiled

SAMPLE = np.dtype([("own", np.int32), ("enemy", np.int32), ("flying", np.bool_), ("label", np.float32)])
_LAMBDA = 0.8  # TD(lambda): a label mixes the search's score with the next label.
_DISCOUNT = 0.997  # A later win counts a little less, so that the side that is ahead makes progress.
_LONGEST_QUIET = 40
_RANDOM_IN_PLACING, _RANDOM_LATER = 0.25, 0.06  # The most that a game has, as shares of its turns.
_DECIDED, _PLAYED_OUT = 0.96, 0.25  # That share of the decided games goes on, to learn how to finish.
_MAX_DEPTH = 30


@compiled
def count_turns(search: Search, own: int, enemy: int) -> int:
    """Also lists them. There are none once the game is lost."""
    return list_turns(search, own, enemy, 0, targets_of(own, enemy, search.flying)) if count_men(own) >= 3 else 0


@compiled
def _deepen(search: Search, own: int, enemy: int, nodes: int) -> int:
    """Finishes the depth in which the nodes run out."""
    search.nodes_left, score = 100 * nodes, 0
    for depth in range(1, _MAX_DEPTH):
        found = negamax(search, own, enemy, 0, depth, 0, -WIN, WIN)
        score = found if search.nodes_left >= 0 else score
        if search.nodes_left < 100 * nodes - nodes // 2:
            break
    return score


@compiled
def key_after(own: int, enemy: int, turn: int) -> int:
    return without_removed(enemy, turn) << 28 | after(own, turn)


def play(network: Network, positions: int, nodes: int, seed: int) -> NDArray[np.void]:
    """Half of the games are with flying."""
    rng, rows = Random(seed), list[tuple[int, int, bool, float]]()
    searchers = [Searcher(network, flying=flying, slots=1 << 14) for flying in (False, True)]
    while len(rows) < positions:
        rows += _game(rng.choice(searchers).search, nodes, rng)
    return np.array(rows, SAMPLE)


def _game(search: Search, nodes: int, rng: Random) -> list[tuple[int, int, bool, float]]:
    own = enemy = side_of(0, 9)
    seen: dict[tuple[int, int], tuple[float, bool]] = {}  # With the search's chance, and whether its turn was played.
    quiet, wildness, may_resign, label = 0, rng.random() ** 2, rng.random() > _PLAYED_OUT, 0.0
    search.history[:] = 0
    while count := count_turns(search, own, enemy):
        if (own, enemy) in seen:
            label = 0.5
            break
        is_random = len(seen) < 3 or rng.random() < wildness * (_RANDOM_IN_PLACING if len(seen) < 18 else _RANDOM_LATER)
        turn = search.turns[0, rng.randrange(count)] & TURN_MASK
        label = 1 / (1 + exp(-max(min(_deepen(search, own, enemy, nodes) / SCORE_PER_LOGIT, 20), -20)))
        turn = turn if is_random else search.best_turns[0]
        seen[own, enemy] = label, not is_random
        quiet = quiet + 1 if turn >> 10 == NONE and len(seen) > 18 else 0
        (own, enemy), label = divmod(key_after(own, enemy, turn), 1 << 28), 1 - label
        if quiet > _LONGEST_QUIET or (may_resign and max(label, 1 - label) > _DECIDED):
            break
    else:
        label = 0
    rows = []
    for position, (chance, is_best) in reversed(seen.items()):
        label = 0.5 + _DISCOUNT * ((_LAMBDA * (1 - label) + (1 - _LAMBDA) * chance if is_best else chance) - 0.5)
        rows.append((*position, bool(search.flying), label))
    return rows
