"""Lets the general search's root use the compiled search below it."""

from functools import cache
from math import ceil, floor, inf
from time import monotonic

import numpy as np

from games.engine.general import search as general
from games.engine.morris.search import DECIDED, POINTS, WIN, Search, negamax
from games.rules import Outcome, repetition
from games.rules.morris.boards import NINE
from games.rules.morris.rules import Morris
from games.rules.morris.state import State

_NODES_PER_GENERAL_NODE = 150
_SLOWEST_NODES_PER_S = 2_000_000
_MEASURED_AFTER_NODES = 20_000


class CompiledScorer:
    def __init__(self, rules: Morris, root: State, nodes: float, deadline: float) -> None:
        self._rules, self._deadline, self._started = rules, deadline, monotonic()
        self._nodes, self._spent = nodes * _NODES_PER_GENERAL_NODE, 0
        self._search = search = Search.zeroed()
        search.flying, search.quiet_limit = rules.flying, rules.quiet_limit or 2**62
        search.keys[0] = _side(root.own, root.own_hand) << 28 | _side(root.enemy, root.enemy_hand)
        for name, table in _tables().items():
            getattr(search, name)[:] = table

    def score(self, state: State, depth: int, alpha: float = -inf, beta: float = inf) -> float:
        """As the general search's, for a state one turn after the root."""
        if isinstance(outcome := self._rules.turn(state), Outcome):
            return 0 if outcome.winner is None else (general.WIN - 1) * (1 if outcome.winner == state.side else -1)
        if self._rules.repetitions(state) > 1:
            return 0  # The compiled search knows no earlier positions, so this keeps a won game moving.
        sides = _side(state.own, state.own_hand), _side(state.enemy, state.enemy_hand)
        allowed = self._search.nodes_left = self._allowance()
        window = floor(_narrowed(alpha)), ceil(_narrowed(beta))
        score = negamax(self._search, *sides, repetition.quiet_turns(state.seen), depth, 1, *window)
        self._spent += allowed - self._search.nodes_left
        if self._search.nodes_left < 0:
            raise general.OutOfBudget
        return score if abs(score) < DECIDED else (general.WIN - WIN + abs(score)) * (1 if score > 0 else -1)

    def _allowance(self) -> int:
        """Compiled code cannot read the clock, so the time left is turned into nodes at the speed so far."""
        now = monotonic()
        speed = (
            self._spent / (now - self._started + 1e-9) if self._spent > _MEASURED_AFTER_NODES else _SLOWEST_NODES_PER_S
        )
        return int(max(min(self._nodes - self._spent, (self._deadline - now) * speed, 2**62), 0))


def _side(men: int, hand: int) -> int:
    return hand << POINTS | men


def _narrowed(score: float) -> float:
    """From the general search's scale, which differs only for forced wins."""
    if abs(score) < general.DECIDED:
        return score
    return min(WIN - general.WIN + abs(score), WIN + 1) * (1 if score > 0 else -1)


@cache
def _tables() -> dict[str, object]:
    halves = np.arange(1 << 12) << np.array([[0], [12]])
    has_point = halves[..., None] >> np.arange(POINTS) & 1
    on_lines = [sum((mill >> point & 1) << 2 * line for line, mill in enumerate(NINE.mills)) for point in range(POINTS)]
    return {
        "neighbours": NINE.neighbours,
        "partners": [[mill ^ 1 << point for mill in NINE.mills if mill >> point & 1] for point in range(POINTS)],
        "beside": np.bitwise_or.reduce(has_point * NINE.neighbours, axis=-1),
        "on_lines": has_point @ on_lines,
        "line_points": NINE.mills,
    }
