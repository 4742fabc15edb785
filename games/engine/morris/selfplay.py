"""Plays morris against itself, and labels each position with the share of the point that its mover can expect."""

from math import exp
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.engine.morris.board import NONE, SIDE_BITS, TURN_MASK, after, count_men, side_of, targets_of, without_removed
from games.engine.morris.network import SCORE_PER_LOGIT, Network
from games.engine.morris.search import WIN, Search, Searcher, list_turns, negamax
from games.engine.tafl.jit import compiled

SAMPLE = np.dtype([("own", np.int32), ("enemy", np.int32), ("flying", np.bool_), ("label", np.float32)])
_LAMBDA = 0.8  # TD(lambda): a label mixes the search's score with the next label.
_DISCOUNT = 0.997  # A later win counts a little less, so that the side that is ahead makes progress.
_LONGEST_QUIET = 40
_RANDOM_IN_PLACING, _RANDOM_LATER = 0.25, 0.06  # The most that a game has, as shares of its turns.
_RANDOM_TURNS, _PLACING_TURNS = 3, 18
_RESIGNING_CHANCE = 0.96
_PLAYED_OUT = 0.25  # The share of lost games that go on to the end, to learn how to finish.
_MAX_DEPTH, _NO_LIMIT = 30, 1 << 62


@compiled
def count_turns(search: Search, own: int, enemy: int) -> int:
    """Also lists them. There are none once the game is lost."""
    return list_turns(search, own, enemy, 0, targets_of(own, enemy, search.flying)) if count_men(own) >= 3 else 0


@compiled
def _deepen(search: Search, own: int, enemy: int, nodes: int) -> int:
    """Finishes the depth in which half of the nodes are spent, and so takes about that many."""
    search.nodes_left, score = _NO_LIMIT, 0
    for depth in range(1, _MAX_DEPTH):
        score = negamax(search, own, enemy, 0, depth, 0, -WIN, WIN)
        if _NO_LIMIT - search.nodes_left > nodes // 2:
            break
    return score


@compiled
def key_after(own: int, enemy: int, turn: int) -> int:
    return without_removed(enemy, turn) << SIDE_BITS | after(own, turn)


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
    quiet, randomness, may_resign = 0, rng.random() ** 2, rng.random() > _PLAYED_OUT
    search.history[:] = 0
    while (count := count_turns(search, own, enemy)) and (own, enemy) not in seen:
        share = randomness * (_RANDOM_IN_PLACING if len(seen) < _PLACING_TURNS else _RANDOM_LATER)
        is_random = len(seen) < _RANDOM_TURNS or rng.random() < share
        turn = search.turns[0, rng.randrange(count)] & TURN_MASK
        chance = 1 / (1 + exp(-max(min(_deepen(search, own, enemy, nodes) / SCORE_PER_LOGIT, 20), -20)))
        turn = turn if is_random else search.best_turns[0]
        seen[own, enemy] = chance, not is_random
        quiet = quiet + 1 if turn >> 10 == NONE and len(seen) > _PLACING_TURNS else 0
        if quiet > _LONGEST_QUIET or (may_resign and max(chance, 1 - chance) > _RESIGNING_CHANCE):
            return _labelled(seen, 1 - chance, flying=bool(search.flying))
        own, enemy = divmod(key_after(own, enemy, turn), 1 << SIDE_BITS)
    return _labelled(seen, 0.5 if count else 0, flying=bool(search.flying))


def _labelled(
    seen: dict[tuple[int, int], tuple[float, bool]], result: float, *, flying: bool
) -> list[tuple[int, int, bool, float]]:
    """`result` is for the side that would have moved next. What follows a random turn says nothing of its position."""
    rows, label = [], result
    for position, (chance, is_best) in reversed(seen.items()):
        label = 0.5 + _DISCOUNT * ((_LAMBDA * (1 - label) + (1 - _LAMBDA) * chance if is_best else chance) - 0.5)
        rows.append((*position, flying, label))
    return rows
