"""What the engine thinks of a position, for people to read: its best lines, and their chances to win."""

import csv
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain
from math import exp
from pathlib import Path
from typing import Any, NamedTuple, cast

from games.engine.families import engine_for
from games.engine.opinion import Line, Opinion
from games.rules import AnyRules, Side, get_variant


def consider(
    rules: AnyRules, moves: Sequence[str], *, effort: float, lines: int = 1, tried: str | None = None
) -> Opinion:
    """The position after `moves`, in which a player must have a choice. `tried` is a legal move to compare.

    `effort` is a share of Master's nodes. No clock applies, so a busy machine gives the same opinion.
    """
    return engine_for(rules).consider(rules, moves, effort, lines, tried)


class Curve(NamedTuple):
    scale: float  # The score that multiplies the odds by e.
    lead: float = 0  # What the first side is worth beyond its score, in the games that it was fitted to.

    def chance(self, score: float) -> float:
        """Only a forced end is certain."""
        logit = min(max((score + self.lead) / self.scale, -_SUREST_LOGIT), _SUREST_LOGIT)
        return 1 / (1 + exp(-logit))


_SUREST_LOGIT = 4.6  # 99%.

# From tests/benchmarks/win_chances.py, which fits each to real games or to games between the ladder's opponents.
_ROWS = list(csv.DictReader(Path(__file__).with_name("curves.csv").read_text(encoding="utf-8").splitlines()))
_CURVES = {row["variant"]: Curve(float(row["scale"]), float(row["lead"])) for row in _ROWS}


def _has_rules_of(variant: str, rules: AnyRules) -> bool:
    """From any starting position."""
    known = get_variant(variant).rules
    return (known.dump_switches(), known.layout) == (rules.dump_switches(), rules.layout)


def is_fitted(rules: AnyRules) -> bool:
    """Whether its chances were checked against real games. If not, they say little more than who is ahead."""
    return any(_has_rules_of(row["variant"], rules) for row in _ROWS if row["fitted_to"] == "people")


@lru_cache(maxsize=64)
def _curve_of(rules: Any) -> Curve:
    # Two variants may differ only in where the pieces start.
    same = (key for key in _CURVES if get_variant(key).rules == rules)
    key = next(chain(same, (key for key in _CURVES if _has_rules_of(key, rules))), None)
    return _CURVES[key] if key else Curve(engine_for(rules).chance_scale(rules))


def win_chance(rules: AnyRules, mover: Side, line: Line) -> float:
    """For the first of the rules' sides. A draw counts as half."""
    score = line.score if mover == rules.sides[0] else -line.score
    if line.ends_in:
        return float(score > 0)
    return _curve_of(cast(Hashable, rules)).chance(score)
