"""Plays the engine against itself, and labels each position with what came of it."""

from dataclasses import dataclass
from math import exp
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.tafl import turns
from games.engine.tafl.board import ATTACKERS, DEFENDERS, MARGIN, NOBODY, STRIDE, Board
from games.engine.tafl.endings import GOING_ON, find_ending, winner_by
from games.engine.tafl.features import WIDEST
from games.engine.tafl.game import Game
from games.engine.tafl.jit import copy_of
from games.engine.tafl.network import SCORE_A_LOGIT
from games.engine.tafl.searcher import WITH_HUNCHES, WITHOUT_HUNCHES, Limits, Searcher
from games.engine.tafl.state import WIN
from games.engine.tafl.threats import is_king_loose
from games.engine.training.handicaps import remove_soldier, skip_turn
from games.engine.weights import load_network
from games.rules.tafl import Tafl

Samples = NDArray[Any]
SAMPLE = np.dtype(
    [
        ("cells", np.int8, (WIDEST, WIDEST)),
        ("side", np.int8),
        ("is_quiet", np.bool_),  # The search would trust its judgement here, with nothing to play out first.
        ("move", np.int32),
        ("chance", np.float32),  # That the side to move wins.
    ]
)

# A label mixes the search's score with the next label, and so in the end with the result.
_TRUST_IN_LATER = 0.94
# A win that is further off counts a little less, or a side that is ahead would have no reason to get on with it.
_PATIENCE = 0.998
_MOST_TURNS = 240
_HOPELESS = 0.95
_PLAYED_OUT = 0.3  # The share of hopeless games that go on to the end, to learn how to finish.
_NOISE = 12
_SIDES = (ATTACKERS, DEFENDERS, DEFENDERS)  # Those to hinder. Weak players find attacking much the harder.
_MOST_MEN_LOST = 0.45
_LOPSIDED = 0.03  # The share of uneven openings that are played all the same.


@dataclass(frozen=True)
class Batch:
    rules: Tafl
    network: Path | None
    positions: int
    nodes: int
    seed: int


def play_batch(batch: Batch) -> tuple[Samples, list[int]]:
    """The samples, and each game's winner."""
    network = load_network(batch.network) if batch.network else None
    searcher = Searcher(network, WITHOUT_HUNCHES if network is None else WITH_HUNCHES, slots=1 << 15)
    player = _Player(searcher, Random(batch.seed), batch.nodes, is_learned=network is not None)
    start, rows, winners = Game(batch.rules).board, list[tuple[Any, ...]](), []
    while len(rows) < batch.positions:
        if player.open(board := copy_of(start, Board)):
            game, winner = player.play_on(board)
            rows += game
            winners.append(winner)
    return np.array(rows, SAMPLE), winners


class _Player:
    def __init__(self, searcher: Searcher, rng: Random, nodes: int, *, is_learned: bool) -> None:
        self._searcher, self._rng, self._nodes, self._is_learned = searcher, rng, nodes, is_learned
        self._generator = np.random.default_rng(rng.getrandbits(64))

    def _think(self, board: Board, nodes: int, noise: int) -> tuple[int, int]:
        search = self._searcher.search
        self._searcher.begin(board)
        search.biases[: search.count] = self._generator.integers(-noise, noise + 1, search.count)
        self._searcher.run(board, Limits(nodes=nodes), proves=False)
        return int(search.moves[0]), int(search.scores[0] - search.biases[0])

    def _chance(self, score: int) -> float:
        logit = score / (SCORE_A_LOGIT if self._is_learned else 2 * SCORE_A_LOGIT)
        return 1 / (1 + exp(-max(min(logit, 20), -20)))

    def open(self, board: Board) -> bool:
        """One side loses turns and men, to a degree left to chance. Says whether that left an even game."""
        rng = self._rng
        hindered, sloth, carelessness = rng.choice(_SIDES), rng.random(), rng.random() ** 2
        for _ in range(int(board.men[hindered] * _MOST_MEN_LOST * rng.random() ** 2)):
            remove_soldier(board, rng.choice(np.flatnonzero(board.cells == hindered)))
        for _ in range(rng.randint(2, 3 * board.width - 4)):
            if board.side == hindered and rng.random() < sloth:
                skip_turn(board)
            else:
                noise = 1000 if rng.random() < (carelessness if board.side == hindered else 0.1) else 40
                turns.play(board, self._think(board, self._nodes // 5, noise)[0])
            if find_ending(board) != GOING_ON:
                return False
        chance = self._chance(self._think(board, self._nodes, 0)[1])
        return rng.random() < (4 * chance * (1 - chance)) ** 3 + _LOPSIDED

    def play_on(self, board: Board) -> tuple[list[tuple[Any, ...]], int]:
        cells = board.cells.reshape(-1, STRIDE)[MARGIN : MARGIN + WIDEST, MARGIN : MARGIN + WIDEST]
        seen: list[tuple[Any, int, bool, int]] = []
        chances: list[float] = []  # The defenders'.
        may_give_up = self._is_learned and self._rng.random() > _PLAYED_OUT
        while (ending := find_ending(board)) == GOING_ON and len(seen) < _MOST_TURNS:
            if may_give_up and len(seen) > 4 and (min(chances[-4:]) > _HOPELESS or max(chances[-4:]) < 1 - _HOPELESS):
                break
            side, position, is_forced = int(board.side), cells.astype(np.int8), is_king_loose(board)
            move, score = self._think(board, self._nodes, _NOISE)
            turns.play(board, move)
            has_captured = board.turn == 0
            seen.append((position, side, not (is_forced or has_captured or score >= WIN - 1), move))
            chances.append(self._chance(score if side == DEFENDERS else -score))
        if ending == GOING_ON:
            return _labelled(seen, chances, chances[-1]), NOBODY if len(seen) == _MOST_TURNS else round(chances[-1])
        winner = winner_by(board, ending)
        return _labelled(seen, chances, 0.5 if winner == NOBODY else winner), winner


def _labelled(seen: list[tuple[Any, int, bool, int]], chances: list[float], result: float) -> list[tuple[Any, ...]]:
    rows, label = [], result
    for row, chance in zip(reversed(seen), reversed(chances), strict=True):
        label = 0.5 + _PATIENCE * (_TRUST_IN_LATER * label + (1 - _TRUST_IN_LATER) * chance - 0.5)
        rows.append((*row, label if row[1] == DEFENDERS else 1 - label))
    return rows
