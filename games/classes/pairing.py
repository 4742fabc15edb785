"""Pairs pupils: each with somebody new, on the side that they have had less, and in a tournament with an equal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

import rustworkx

# Each outweighs all that come after it.
_REPEAT, _POINTS, _SAME_SIDE, _CHANCE = 10**9, 10**4, 100, 10


@dataclass
class Record:
    """What a pupil has done in earlier rounds."""

    pupil: int
    half_points: int = 0
    first_side_surplus: int = 0
    computer_games: int = 0
    met: Counter[int] = field(default_factory=Counter)


def pair(records: Sequence[Record], rng: Random) -> list[tuple[int | None, int | None]]:
    """Each pair is the first side and the second. None is the computer, for the odd one out."""
    records = rng.sample(records, len(records))
    pairs: list[tuple[int | None, int | None]] = []
    if len(records) % 2:
        records.remove(odd := min(records, key=lambda each: (each.computer_games, each.half_points)))
        pairs.append((odd.pupil, None) if odd.first_side_surplus < 0 else (None, odd.pupil))
    costs = {
        (one, other): _cost(records[one], records[other]) + rng.randrange(_CHANCE)
        for one, other in combinations(range(len(records)), 2)
    }
    graph: rustworkx.PyGraph[Record, int] = rustworkx.PyGraph()
    graph.add_nodes_from(records)
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    for ends in sorted(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)):
        first, second = sorted((records[end] for end in ends), key=lambda each: each.first_side_surplus)
        pairs.insert(0, (first.pupil, second.pupil))
    return pairs


def _cost(one: Record, other: Record) -> int:
    wants_same_side = one.first_side_surplus * other.first_side_surplus > 0
    gap = one.half_points - other.half_points
    return _REPEAT * one.met[other.pupil] + _POINTS * gap**2 + _SAME_SIDE * wants_same_side
