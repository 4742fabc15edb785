"""Three men's morris is small enough to solve, which makes its evaluation exact."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache

from games.engine.general.morris import MorrisGuide, without_past
from games.rules import Choice
from games.rules.morris.rules import THREE_MENS, Morris
from games.rules.morris.state import State

WON, TURN = 10_000, 100  # A turn outweighs any noise, so a won game always comes nearer its end.


class SolvedGuide(MorrisGuide):
    deepest = 1

    def evaluate(self, state: State) -> float:
        return solution()[self.key(state)]

    def turns_to_end(self, score: float) -> int | None:
        return 1 + round((WON - abs(score)) / TURN) if 0 < abs(score) <= WON else None


def is_solved(rules: Morris) -> bool:
    """House rules on draws do not matter: a side that could avoid losing still can."""
    same_moves = rules.board == THREE_MENS.board and rules.first_mill_wins and not rules.flying
    return same_moves and without_past(rules.start()) in solution()


@cache
def solution() -> Mapping[Hashable, int]:
    """Every state's score for the side to move, worked backwards from the lost ones."""
    parents, ways_out = _graph()
    decided = [key for key, count in ways_out.items() if count == 0]
    scores = dict.fromkeys(ways_out, 0) | dict.fromkeys(decided, -WON)
    for key in decided:
        for parent in parents[key]:
            ways_out[parent] -= 1
            if not scores[parent] and (scores[key] < 0 or ways_out[parent] == 0):
                scores[parent] = -scores[key] + (TURN if scores[key] > 0 else -TURN)
                decided.append(parent)
    return scores


def _graph() -> tuple[dict[Hashable, list[Hashable]], dict[Hashable, int]]:
    """The states that lead to each, and how many moves it has. Whoever has none has lost."""
    parents: dict[Hashable, list[Hashable]] = defaultdict(list)
    ways_out: dict[Hashable, int] = {}
    waiting = [THREE_MENS.start()]
    for state in waiting:
        turn = THREE_MENS.turn(state)
        moves = turn.moves if isinstance(turn, Choice) else ()
        ways_out[without_past(state)] = len(moves)
        for move in moves:
            after = THREE_MENS.apply(state, move)
            if without_past(after) not in parents:
                waiting.append(after)
            parents[without_past(after)].append(without_past(state))
    return parents, ways_out
