"""Plays the engine against itself, and labels each position with its chance of winning."""

from dataclasses import dataclass
from math import exp
from random import Random
from typing import Any

import numpy as np

from games.engine.tafl import turns
from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    MARGIN,
    MAX_WIDTH,
    NOBODY,
    RANKS,
    Board,
    is_officer,
    lift,
    toggle_officer,
)
from games.engine.tafl.endings import GOING_ON, find_ending, winner_by
from games.engine.tafl.game import Game
from games.engine.tafl.jit import compiled, copy_of, reset
from games.engine.tafl.network import SCORE_PER_LOGIT, Network
from games.engine.tafl.searcher import Limits, Searcher
from games.engine.tafl.state import WIN
from games.engine.tafl.threats import king_has_way_out
from games.engine.tafl.turns import clear_history, make_pass
from games.engine.training.samples import SAMPLE, Corpus
from games.rules.tafl import Tafl

# TD(lambda): a label mixes the search's score with the next label, and so in the end with the result.
_LAMBDA = 0.94
# A later win counts a little less. Otherwise the side that is ahead has no reason to make progress.
_DISCOUNT = 0.998
_MAX_TURNS = 240
_DECIDED = 0.95
_PLAYED_OUT = 0.3  # The share of lost games that go on to the end, to learn how to finish.
_NOISE = 12
_WRONG_SIDE = 0.2  # The share of openings whose handicap goes to the side that has been doing worse.
_MOST_FAILURES = 300  # Openings in a row. Under some rules, one side wins at once whatever its handicap.
_MAX_MEN_LOST = 0.45
_LOPSIDED = 0.03  # The share of uneven openings that are played all the same.

_Seen = tuple[Any, int, int, bool, int]  # The first five fields of a sample.


@compiled
def remove_soldier(board: Board, square: int) -> None:
    lift(board, square)
    if is_officer(board, square):
        toggle_officer(board, square)
    clear_history(board)


@compiled
def skip_turn(board: Board) -> None:
    make_pass(board)
    clear_history(board)


@dataclass(frozen=True)
class Chunk:
    rules: Tafl
    network: Network | None
    positions: int
    nodes: int
    seed: int


def play_chunk(chunk: Chunk) -> tuple[Corpus, list[int]]:
    """The samples, and each game's winner."""
    searcher = Searcher(chunk.network, slots=1 << 15)
    player = _Player(searcher, Random(chunk.seed), chunk.nodes, has_network=chunk.network is not None)
    start, rows, winners, failures = Game(chunk.rules).board, list[tuple[Any, ...]](), [], 0
    board = copy_of(start, Board)
    while len(rows) < chunk.positions and failures < _MOST_FAILURES:
        reset(board, start)
        failures += 1
        if player.play_opening(board):
            game, winner = player.play_on(board)
            rows += game
            winners.append(winner)
            failures = 0
    return Corpus(np.array(rows, SAMPLE), [chunk.rules]), winners


class _Player:
    def __init__(self, searcher: Searcher, rng: Random, nodes: int, *, has_network: bool) -> None:
        self._searcher, self._rng, self._nodes, self._has_network = searcher, rng, nodes, has_network
        self._generator = np.random.default_rng(rng.getrandbits(64))
        self._lead = 0.2  # How far the defenders tend to come out ahead of an opening, from -1 to 1.

    def _search(self, board: Board, nodes: int, noise: int) -> tuple[int, int]:
        search = self._searcher.search
        self._searcher.begin(board)
        search.biases[: search.count] = self._generator.integers(-noise, noise + 1, search.count)
        self._searcher.run(board, Limits(nodes=nodes), proves=False)
        return int(search.moves[0]), int(search.scores[0] - search.biases[0])

    def _chance(self, score: int) -> float:
        logit = score / (SCORE_PER_LOGIT if self._has_network else 2 * SCORE_PER_LOGIT)
        return 1 / (1 + exp(-max(min(logit, 20), -20)))

    def play_opening(self, board: Board) -> bool:
        """Plays an opening in which one side loses some turns and men at random. Returns whether to keep it."""
        rng = self._rng
        handicapped = DEFENDERS if (self._lead > 0) != (rng.random() < _WRONG_SIDE) else ATTACKERS
        skip_rate, blunder_rate = rng.random(), rng.random() ** 2
        for _ in range(int(board.men[handicapped] * _MAX_MEN_LOST * rng.random() ** 2)):
            remove_soldier(board, rng.choice(np.flatnonzero(board.cells == handicapped)))
        for _ in range(rng.randint(2, 3 * min(board.width, 13) - 4)):
            if find_ending(board) != GOING_ON:
                break
            if board.side == handicapped and rng.random() < skip_rate and not board.runner:
                skip_turn(board)
            else:
                noise = 1000 if rng.random() < (blunder_rate if board.side == handicapped else 0.1) else 40
                turns.play(board, self._search(board, self._nodes // 5, noise)[0])
        if (ending := find_ending(board)) != GOING_ON:
            self._lead += 0.2 * ((1 if winner_by(board, ending) == DEFENDERS else -1) - self._lead)
            return False
        if board.runner:
            return False
        chance = self._chance(self._search(board, self._nodes, 0)[1])
        self._lead += 0.2 * ((2 * chance - 1) * (1 if board.side == DEFENDERS else -1) - self._lead)
        return rng.random() < (4 * chance * (1 - chance)) ** 3 + _LOPSIDED

    def play_on(self, board: Board) -> tuple[list[tuple[Any, ...]], int]:
        ranks = slice(MARGIN, MARGIN + MAX_WIDTH)
        masks = (*board.lines[:, RANKS, ranks], board.officers[ranks])
        seen: list[_Seen] = []
        chances: list[float] = []  # The defenders'.
        may_resign = self._has_network and self._rng.random() > _PLAYED_OUT
        while (ending := find_ending(board)) == GOING_ON and len(seen) < _MAX_TURNS:
            if may_resign and len(seen) > 4 and (min(chances[-4:]) > _DECIDED or max(chances[-4:]) < 1 - _DECIDED):
                break
            position, king, side, is_forced = np.array(masks), board.king, int(board.side), king_has_way_out(board)
            is_in_run = board.runner
            move, score = self._search(board, self._nodes, _NOISE)
            turns.play(board, move)
            if not is_in_run:
                has_captured = board.turn == 0
                seen.append((position, king, side, not (is_forced or has_captured or score >= WIN - 1), move))
                chances.append(self._chance(score if side == DEFENDERS else -score))
        if ending == GOING_ON:
            return _labelled(seen, chances, chances[-1]), NOBODY if len(seen) == _MAX_TURNS else round(chances[-1])
        winner = winner_by(board, ending)
        return _labelled(seen, chances, 0.5 if winner == NOBODY else winner), winner


def _labelled(seen: list[_Seen], chances: list[float], result: float) -> list[tuple[Any, ...]]:
    rows, label = [], result
    for row, chance in zip(reversed(seen), reversed(chances), strict=True):
        label = 0.5 + _DISCOUNT * (_LAMBDA * label + (1 - _LAMBDA) * chance - 0.5)
        rows.append((*row, label if row[2] == DEFENDERS else 1 - label, 0))
    return rows
