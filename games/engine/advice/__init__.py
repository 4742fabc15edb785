"""What the engine thinks of a position, for people to read: its best lines, and their chances to win."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain
from math import exp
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

# tests/benchmarks/win_chances.py fits these to real games, and the others to games between the ladder's opponents.
FITTED = {"copenhagen": Curve(186, 102), "brandubh": Curve(400, 110)}
# Magpie and fox and geese have none: at that strength, the score says next to nothing of who wins.
_FITTED_TO_THE_LADDER = {
    "hnefatafl": Curve(177, -147),
    "fetlar": Curve(192, -41),
    "tablut": Curve(272, -44),
    "tawlbwrdd": Curve(246, -6),
    "sea-battle": Curve(232, 42),
    "berserk": Curve(139, -87),
    "saami-tablut": Curve(263, 64),
    "lewis-cross": Curve(234, 63),
    "ard-ri": Curve(398, 464),
    "saxon-7": Curve(268, 14),
    "saxon-9": Curve(201, 86),
    "saxon-11": Curve(176, 8),
    "saxon-13": Curve(298, -78),
    "nine-mens-morris": Curve(76, -12),
    "nine-mens-morris-flying": Curve(122, -35),
    "halatafl": Curve(195, 45),
    "tabula": Curve(362, 152),
    "saxon-15": Curve(296, -150),
    "saxon-19": Curve(151, 73),
}


def _has_rules_of(variant: str, rules: AnyRules) -> bool:
    """From any starting position."""
    known = get_variant(variant).rules
    return (known.dump_switches(), known.layout) == (rules.dump_switches(), rules.layout)


def is_fitted(rules: AnyRules) -> bool:
    """Whether its chances were checked against real games. If not, they say little more than who is ahead."""
    return any(_has_rules_of(variant, rules) for variant in FITTED)


@lru_cache(maxsize=64)
def _curve_of(rules: Any) -> Curve:
    curves = FITTED | _FITTED_TO_THE_LADDER
    # Two variants may differ only in where the pieces start.
    same = (key for key in curves if get_variant(key).rules == rules)
    key = next(chain(same, (key for key in curves if _has_rules_of(key, rules))), None)
    return curves[key] if key else Curve(engine_for(rules).chance_scale(rules))


def win_chance(rules: AnyRules, mover: Side, line: Line) -> float:
    """For the first of the rules' sides. A draw counts as half."""
    score = line.score if mover == rules.sides[0] else -line.score
    if line.ends_in:
        return float(score > 0)
    return _curve_of(cast(Hashable, rules)).chance(score)
