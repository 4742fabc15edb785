"""Fits win chances to half of the real games, and checks those that ship on the other half.

HNEFATAFL_REAL_GAMES=FOLDER uv run python -m tests.benchmarks.win_chances
"""

import csv
import os
import random
import sys
from itertools import product
from math import log
from pathlib import Path
from statistics import mean

from rich.progress import track

from games.engine.advice import Curve, consider, win_chance
from games.engine.cache import use_cache
from games.rules import get_variant
from tests.rig.engine import ENGINE_CACHE

EFFORT = 1 / 16  # A review's.
SHARE_SAMPLED = {"copenhagen": 0.06, "brandubh": 0.25}
POINTS = {"Black": 1, "White": 0, "Draw": 0.5}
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


def fit(seen):
    """The likeliest curve, on a grid."""
    scores = [(line.score * (1 if side == "attackers" else -1), won) for side, line, won in seen if not line.ends_in]

    def surprise(curve):
        return -sum(won * log(curve.chance(s)) + (1 - won) * log(1 - curve.chance(s)) for s, won in scores)

    return min((Curve(*pair) for pair in product(range(100, 1500, 20), range(-600, 600, 10))), key=surprise)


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
    for variant in SHARE_SAMPLED:
        seen, unseen = samples(variant)
        print(f"{variant}: {len(seen)} positions give {fit(seen)}. The curve that ships, on {len(unseen)} others:")
        met &= check(variant, unseen)
    sys.exit(0 if met else "A fifth is too far from its results, or too rare.")


if __name__ == "__main__":
    main()
