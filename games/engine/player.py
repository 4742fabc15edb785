"""The engine's front door: a game so far goes in, a move comes out."""

from collections.abc import Sequence
from random import Random
from time import monotonic
from typing import Any

from games.engine.levels import LEVELS, Level
from games.rules import Rules, get_variant
from games.rules.tafl import Tafl

LONGEST_SEARCH_SECONDS = 2.0


def warm_up() -> None:
    """Compiles the engine, or loads it from the cache, so that no player waits for that."""
    choose_move(get_variant("brandubh").rules, [], LEVELS["journeyman"])


def choose_move(
    rules: Rules[Any, Any],
    moves: Sequence[str],
    level: Level,
    *,
    max_seconds: float | None = None,
    seed: int | None = None,
) -> str:
    """The move that `level` plays after `moves`. Raises ValueError if one is illegal or the game is over.

    The same seed gives the same move, unless time runs out before the level's nodes do.
    """
    if not isinstance(rules, Tafl):
        raise TypeError(f"No engine plays {type(rules).__name__}.")
    # Importing is what compiles, so it waits until the engine is wanted.
    from games.engine.tafl.choice import choose
    from games.engine.tafl.game import Game

    seconds = LONGEST_SEARCH_SECONDS if max_seconds is None else min(max_seconds, LONGEST_SEARCH_SECONDS)
    deadline = monotonic() + seconds
    return choose(Game(rules, moves), level, deadline, Random(seed))
