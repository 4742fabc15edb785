"""Lets the general search's root use the compiled search below it."""

from functools import cache, partial
from math import ceil, floor, inf
from time import monotonic

from games.engine.general import search as general
from games.engine.morris.board import SIDE_BITS, side_of
from games.engine.morris.network import shipped_network
from games.engine.morris.search import DECIDED, WIN, Searcher, negamax
from games.rules import Outcome, repetition
from games.rules.morris.rules import Morris
from games.rules.morris.state import State

_NODES_PER_GENERAL_NODE = 150
_SLOWEST_NODES_PER_S = 2_000_000
_MEASURED_AFTER_NODES = 20_000


class CompiledScorer:
    def __init__(self, rules: Morris, root: State, nodes: float, deadline: float) -> None:
        self._rules, self._deadline, self._started = rules, deadline, monotonic()
        self._nodes, self._spent = nodes * _NODES_PER_GENERAL_NODE, 0
        self._searcher = Searcher(shipped_network(), flying=rules.flying, quiet_limit=rules.quiet_limit)
        self._search = self._searcher.search
        self._search.keys[0] = side_of(root.own, root.own_hand) << SIDE_BITS | side_of(root.enemy, root.enemy_hand)
        self._settled = cache(partial(_settled, rules))

    def score(self, state: State, depth: int, alpha: float = -inf, beta: float = inf) -> float:
        """As the general search's, for a state one turn after the root."""
        if (settled := self._settled(state)) is not None:
            return settled
        low, high = floor(_narrowed(alpha)), ceil(_narrowed(beta))
        # A null window is enough to show that most turns are worse than the best so far.
        if beta == inf or (score := self._negamax(state, depth, high - 1, high)) < high:
            score = self._negamax(state, depth, low, high)
        return score if abs(score) < DECIDED else (general.WIN - WIN + abs(score)) * (1 if score > 0 else -1)

    def _negamax(self, state: State, depth: int, alpha: int, beta: int) -> int:
        sides = side_of(state.own, state.own_hand), side_of(state.enemy, state.enemy_hand)
        allowed = self._search.nodes_left = self._allowance()
        score = negamax(self._search, *sides, repetition.quiet_turns(state.seen), depth, 1, alpha, beta)
        left = int(self._search.nodes_left)
        self._spent += allowed - left
        if left < 0:
            raise general.OutOfBudget
        return score

    def _allowance(self) -> int:
        """Compiled code cannot read the clock, so the time left is turned into nodes at the speed so far."""
        now = monotonic()
        speed = (
            self._spent / (now - self._started + 1e-9) if self._spent > _MEASURED_AFTER_NODES else _SLOWEST_NODES_PER_S
        )
        return int(max(min(self._nodes - self._spent, (self._deadline - now) * speed, 2**62), 0))


def _settled(rules: Morris, state: State) -> int | None:
    """The score, if it needs no search."""
    if isinstance(outcome := rules.turn(state), Outcome):
        return 0 if outcome.winner is None else (general.WIN - 1) * (1 if outcome.winner == state.side else -1)
    # The compiled search knows no earlier positions, so this keeps a won game moving.
    return 0 if rules.repetitions(state) > 1 else None


def _narrowed(score: float) -> float:
    """From the general search's scale, which differs only for forced wins."""
    if abs(score) < general.DECIDED:
        return score
    return min(WIN - general.WIN + abs(score), WIN + 1) * (1 if score > 0 else -1)
