"""Fits win chances to half of the real games, and checks those that ship on the other half.

HNEFATAFL_REAL_GAMES=FOLDER uv run python -m tests.benchmarks.win_chances [VARIANT...]

A variant with no real games gets a curve from games between two opponents in the middle of its ladder.
"""

import csv
import os
import random
import sys
from itertools import accumulate
from pathlib import Path
from statistics import mean

import numpy as np
from rich.progress import track

from games.engine.advice import Curve, consider, win_chance
from games.engine.cache import use_cache
from games.engine.families import engine_for
from games.engine.levels import LEVELS
from games.rules import VARIANTS, Choice, get_variant
from games.rules.tafl import Tafl
from tests.rig.engine import ENGINE_CACHE

EFFORT = 1 / 16  # A review's.
SHARE_SAMPLED = {"copenhagen": 0.06, "brandubh": 0.25}
POINTS = {"Black": 1, "White": 0, "Draw": 0.5}
SAMPLED_A_GAME = 6
SOLVED = "three-mens-morris"  # Every line is a known win, draw or loss.
WIDEST_GAP, LEAST_SHARE = 0.1, 0.05


def samples(variant):
    """For each half of the games: the side to move, the best line, and the attackers' result."""
    rules, rng, halves = get_variant(variant).rules, random.Random(0), ([], [])
    with Path(os.environ["HNEFATAFL_REAL_GAMES"], f"{variant}.csv").open() as file:
        # Dealt out by result and length, or a few long games would make the halves unlike each other.
        rows = sorted(csv.reader(file), key=lambda row: (row[3], len(row[0].split())))
    for number, (written, _, _, result) in track(list(enumerate(rows)), variant):
        moves = [move.partition("x")[0] for move in written.split() if move != "timeout"]
        for ply in range(len(moves) if result in POINTS else 0):
            if rng.random() < SHARE_SAMPLED[variant]:
                line = consider(rules, moves[:ply], effort=EFFORT).lines[0]
                halves[number % 2].append((rules.sides[ply % 2], line, POINTS[result]))
    return halves


def played_samples(variant):
    """As one half of `samples`."""
    rules, rng, seen = get_variant(variant).rules, random.Random(0), []
    is_tafl = isinstance(rules, Tafl)
    keys, games = (("weaver.gudrun", "smith.ketil"), 120) if is_tafl else (("fisher.egil", "journeyman"), 240)
    for number in range(games):
        levels = {side: LEVELS[keys[(number + seat) % 2]] for seat, side in enumerate(rules.sides)}
        moves, outcome = engine_for(rules).play_out(rules, levels, rng)
        states = accumulate(
            moves, lambda state, move: rules.apply(state, rules.parse_move(state, move)), initial=rules.start()
        )
        for ply, state in rng.sample(list(enumerate(states)), min(SAMPLED_A_GAME, len(moves))):
            if isinstance(turn := rules.turn(state), Choice) and not turn.forced:
                line = consider(rules, moves[:ply], effort=EFFORT / 16 if is_tafl else EFFORT).lines[0]
                seen.append((turn.side, line, {rules.sides[0]: 1, None: 0.5}.get(outcome.winner, 0)))
    return seen


def fit(variant, seen):
    """The likeliest curve, by Newton's method."""
    first = get_variant(variant).rules.sides[0]
    rows = [(line.score * (1 if side == first else -1), 1, won) for side, line, won in seen if not line.ends_in]
    inputs, won, weights = np.array(rows)[:, :2], np.array(rows)[:, 2], np.zeros(2)
    for _ in range(30):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(inputs.T * (chances * (1 - chances)) @ inputs, inputs.T @ (won - chances))
    return Curve(round(1 / weights[0]), round(weights[1] / weights[0]))


def check(variant, unseen):
    rules, met = get_variant(variant).rules, True
    chances = [(win_chance(rules, side, line), won) for side, line, won in unseen]
    for fifth in range(5):
        inside = [pair for pair in chances if min(int(pair[0] * 5), 4) == fifth]
        said, happened = (mean(column) for column in zip(*inside or [(0, 1)], strict=True))
        share = len(inside) / len(chances)
        print(f"  {20 * fifth}-{20 * fifth + 20}%: {share:.0%} of positions, said {said:.0%}, won {happened:.0%}")
        met &= abs(said - happened) <= WIDEST_GAP and share >= LEAST_SHARE
    return met


def main():
    use_cache(ENGINE_CACHE)
    met = True
    for variant in sys.argv[1:] or [key for key in VARIANTS if key != SOLVED]:
        if variant not in SHARE_SAMPLED:
            seen = played_samples(variant)
            print(f"{variant}: {len(seen)} positions of the ladder's games give {fit(variant, seen)}.", flush=True)
            continue
        seen, unseen = samples(variant)
        print(
            f"{variant}: {len(seen)} positions give {fit(variant, seen)}. The shipped curve, on {len(unseen)} others:"
        )
        met &= check(variant, unseen)
    sys.exit(0 if met else "A fifth is too far from its results, or too rare.")


if __name__ == "__main__":
    main()
