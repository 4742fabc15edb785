"""Temporal-difference learning from self-play, as in TD-Gammon. The dice do the exploring."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np

from games.engine.tabula.network import HIDDEN, MOVER, OTHER, Network, load_network
from games.engine.tafl.jit import Array, Floats, Record, reassociating
from games.rules.tabula.moves import HOME
from games.rules.tabula.rules import TABULA
from games.rules.tabula.state import BAR, MEN, MOST_ON_A_POINT, OFF

_LAMBDA = 0.6
_MAX_TURNS = 400
_DICE = 3
_GAMES_A_GENERATION = 10_000
_FIRST_RATE, _LAST_RATE = 0.006, 0.0004


class Game(Record):
    rows: Annotated[Floats, (2, BAR + 1, MEN, HIDDEN)]
    output: Annotated[Floats, HIDDEN]
    throws: Annotated[Array, (_MAX_TURNS, _DICE)]
    men: Annotated[Array, (2, BAR + 1)]  # The mover's and the other's, each by its own numbers.
    sums: Annotated[Floats, (_DICE + 1, HIDDEN)]  # The first layer, after each step of the turn.
    best: float
    played: Annotated[Array, (_MAX_TURNS, 2, BAR + 1)]  # The men after each turn.


@reassociating
def _sum_rows(game: Game) -> None:
    for unit in range(HIDDEN):
        game.sums[0, unit] = 0
    for side in range(2):
        for point in range(BAR + 1):
            for man in range(game.men[side, point]):
                for unit in range(HIDDEN):
                    game.sums[0, unit] += game.rows[side, point, man, unit]


@reassociating
def _logit(game: Game, steps: int) -> float:
    logit = np.float32(0)
    for unit in range(HIDDEN):
        logit += max(game.sums[steps, unit], np.float32(0)) * game.output[unit]
    return float(logit)


@reassociating
def _shift(game: Game, side: int, origin: int, target: int, before: int, after: int) -> None:
    """Moves a man, and works out the sums at index `after` from those at `before`."""
    game.men[side, origin] -= 1
    left, reached = game.rows[side, origin, game.men[side, origin]], game.rows[side, target, game.men[side, target]]
    for unit in range(HIDDEN):
        game.sums[after, unit] = game.sums[before, unit] + reached[unit] - left[unit]
    game.men[side, target] += 1


@reassociating
def _try_steps(game: Game, turn: int, steps: int, used: int, highest: int) -> None:
    """Keeps the best end of the turn in `played`. Steps go from the highest point down, which skips most repeats."""
    own, is_stuck, last = game.men[MOVER], True, BAR
    while last > OFF and not own[last]:
        last -= 1
    for index in range(_DICE if steps < _DICE else 0):
        die = game.throws[turn, index]
        if used >> index & 1 or (index and die == game.throws[turn, index - 1] and not used >> index - 1 & 1):
            continue
        for origin in range(last, BAR - 1 if last == BAR else OFF, -1):
            target = max(origin - die, OFF)
            may_bear_off = last <= HOME and origin in (die, last)
            may_land = game.men[OTHER, BAR - target] < 2 and own[target] < MOST_ON_A_POINT
            if not own[origin] or not (may_land if target else may_bear_off):
                continue
            is_stuck = False
            if origin <= highest or own[target] == MOST_ON_A_POINT - 1:
                takes = target > OFF and game.men[OTHER, BAR - target] == 1
                _shift(game, MOVER, origin, target, steps, steps + 1)
                if takes:
                    _shift(game, OTHER, BAR - target, BAR, steps + 1, steps + 1)
                _try_steps(game, turn, steps + 1, used | 1 << index, origin)
                own[origin], own[target] = own[origin] + 1, own[target] - 1
                game.men[OTHER, BAR - target] += takes
                game.men[OTHER, BAR] -= takes
    if is_stuck and (logit := 1e9 if last == OFF else _logit(game, steps)) > game.best:
        game.best = logit
        for point in range(BAR + 1):
            game.played[turn, MOVER, point], game.played[turn, OTHER, point] = own[point], game.men[OTHER, point]


@reassociating
def _learn(game: Game, label: float, rate: float) -> float:
    """One step of gradient descent on the present men. Returns the chance that the network gave before it."""
    _sum_rows(game)
    chance = 1 / (1 + np.exp(-_logit(game, 0)))
    step = np.float32(rate * (label - chance))
    for unit in range(HIDDEN):
        game.sums[1, unit] = step * game.output[unit] * np.float32(game.sums[0, unit] > 0)
        game.output[unit] += step * max(game.sums[0, unit], np.float32(0))
    for side in range(2):
        for point in range(BAR + 1):
            for man in range(game.men[side, point]):
                for unit in range(HIDDEN):
                    game.rows[side, point, man, unit] += game.sums[1, unit]
    return float(chance)


@reassociating
def play_and_learn(game: Game, rate: float) -> int:
    """Plays one game from `men` with the throws given, learns from its end backwards, and returns its turns."""
    turns = 0
    while turns < _MAX_TURNS and game.men[OTHER, OFF] < MEN:
        _sum_rows(game)
        game.best = -1e9
        _try_steps(game, turns, 0, 0, BAR)
        for point in range(BAR + 1):
            game.men[MOVER, point], game.men[OTHER, point] = (
                game.played[turns, OTHER, point],
                game.played[turns, MOVER, point],
            )
        turns += 1
    label = 1.0 if game.men[OTHER, OFF] == MEN else 0.5
    for turn in range(turns - 1, -1, -1):
        for side in range(2):
            for point in range(BAR + 1):
                game.men[side, point] = game.played[turn, side, point]
        label = 1 - (_LAMBDA * label + (1 - _LAMBDA) * _learn(game, label, rate))
    return turns


def first_network() -> Network:
    network, rng = Network(), np.random.default_rng(0)
    network.rows[:], network.output[:] = rng.normal(0, 0.05, network.rows.shape), rng.normal(0, 0.15, HIDDEN)
    return network


def trained(network: Network, games: int, progress: float, seed: int) -> Network:
    """After so many more games. The steps shrink as `progress` goes from 0 to 1."""
    game, rng, start = Game.zeroed(), np.random.default_rng(seed), TABULA.start()
    game.rows[:], game.output[:] = network.rows, network.output
    for _ in range(games):
        game.men[:], game.throws[:] = (start.own, start.enemy), np.sort(rng.integers(1, 7, (_MAX_TURNS, _DICE)))
        play_and_learn(game, _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** progress)
    after = Network()
    after.rows[:], after.output[:] = game.rows, game.output
    return after


def add_generations(folder: Path, start: Path | None, generations: int) -> Iterator[Path]:
    """Goes on from the last network in the folder, and yields each new one."""
    folder.mkdir(parents=True, exist_ok=True)
    done = sorted(folder.glob("tabula-*.npz"))
    latest = done[-1] if done else start
    network = load_network(latest) if latest else first_network()
    for generation in range(len(done), generations):
        network = trained(network, _GAMES_A_GENERATION, generation / max(generations - 1, 1), seed=generation)
        network.save(folder / "draft.npz")
        yield (folder / "draft.npz").replace(folder / f"tabula-{generation + 1:03}.npz")
