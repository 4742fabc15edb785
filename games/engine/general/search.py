"""Alpha-beta over whole turns, which averages over the throws where there are dice."""

from collections import defaultdict
from collections.abc import Hashable
from math import inf
from time import monotonic
from typing import Any, Generic, Protocol

from games.engine.general.guide import Guide, State, Turn
from games.rules import Chance

WIN = 1_000_000  # Minus the turns to the win.
DECIDED = WIN - 1_000


class OutOfBudget(Exception):
    """The nodes or the time have run out."""


class Scorer(Protocol):
    """What the root needs of a search."""

    def score(self, state: Any, depth: int, alpha: float = ..., beta: float = ...) -> float: ...


class Search(Generic[State]):
    """Its table holds best turns but no scores, because a score depends on which positions have been repeated."""

    def __init__(
        self, guide: Guide[State], root: State, nodes: float = inf, deadline: float = inf, *, is_neutral: bool = False
    ) -> None:
        """A neutral search, as for a review, has no contempt and no bonus for `progress`."""
        self._guide = guide
        self._progress = None if is_neutral else guide.progress(root)
        self._contempt = 0 if is_neutral else guide.contempt
        self._nodes_left = nodes
        self._deadline = deadline
        self._best_turns: dict[Hashable, Turn] = {}
        # The history heuristic: how many cutoffs each side's turns have caused, weighted by depth.
        self._history: list[defaultdict[Turn, int]] = [defaultdict(int), defaultdict(int)]

    def allow(self, nodes: float) -> None:
        self._nodes_left = nodes

    def best_turn(self, state: State) -> Turn | None:
        """None if the search has not visited the state."""
        return self._best_turns.get(self._guide.key(state))

    def score(self, state: State, depth: int, alpha: float = -inf, beta: float = inf, ply: int = 1) -> float:
        """For the side whose turn begins, `ply` turns after the root. Raises OutOfBudget.

        Only a score between `alpha` and `beta` is exact.
        """
        self._spend(1)
        guide = self._guide
        if outcome := guide.ending(state):
            if outcome.winner is None:
                return self._contempt if ply % 2 else -self._contempt
            return WIN - ply if outcome.winner == guide.rules.side_to_move(state) else ply - WIN
        if depth == 0:
            progress = 0 if self._progress is None else guide.progress(state) - self._progress
            return guide.evaluate(state) + (-progress if ply % 2 else progress)
        if guide.rules.has_dice and isinstance(chance := guide.rules.turn(state), Chance):
            # Spend the nodes for all throws first, since an average over only some of them is useless.
            self._spend(len(chance.throws) * guide.throw_nodes)
            scores = (self._best(guide.rules.apply(state, throw), depth, -inf, inf, ply) for throw in chance.throws)
            return sum(s * weight for s, weight in zip(scores, chance.weights, strict=True)) / sum(chance.weights)
        return self._best(state, depth, alpha, beta, ply)

    def _best(self, state: State, depth: int, alpha: float, beta: float, ply: int) -> float:
        key, history = self._guide.key(state), self._history[ply % 2]
        turns = sorted(self._guide.replies(state), key=history.__getitem__, reverse=True)
        if (known := self._best_turns.get(key)) in turns:
            turns.insert(0, turns.pop(turns.index(known)))
        best = -inf
        for turn in turns:
            score = -self.score(self._guide.after(state, turn), depth - 1, -beta, -max(alpha, best), ply + 1)
            if score > best:
                best, self._best_turns[key] = score, turn
            if score >= beta:
                history[turn] += depth * depth
                break
        return best

    def _spend(self, nodes: int) -> None:
        self._nodes_left -= nodes
        if self._nodes_left < 0 or monotonic() >= self._deadline:
            raise OutOfBudget
