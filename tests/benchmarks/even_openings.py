"""Prints openings that leave the sides about even, for `hnefatafl match --openings`.

uv run python -m tests.benchmarks.even_openings VARIANT [SWITCHES]
"""

import json
import re
import sys

from games.engine.advice import consider
from games.engine.arena import random_openings
from games.engine.cache import use_cache
from games.rules import get_variant
from tests.rig.engine import ENGINE_CACHE

DRAWN, KEPT, MOVES = 2_000, 100, 8
EFFORT = 1 / 100


def even_openings(variant, switches):
    """Of some random ones, those whose score is nearest to zero."""
    rules = get_variant(variant).rules.customise(switches)
    drawn = random_openings(variant, DRAWN, MOVES, switches=switches)

    def lead(moves):
        written = [re.sub(r"(?<=\d)(?=[a-z])", "-", move) for move in moves]
        return abs(consider(rules, written, effort=EFFORT).lines[0].score)

    return sorted(drawn, key=lead)[:KEPT]


if __name__ == "__main__":
    use_cache(ENGINE_CACHE)
    for opening in even_openings(sys.argv[1], json.loads(sys.argv[2]) if sys.argv[2:] else {}):
        print(*opening)
