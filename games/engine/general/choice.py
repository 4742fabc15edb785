"""Chooses a turn: deepens the search until the level's budget or the time is spent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, Generic

from games.engine.general.guide import Guide, State, Turn
from games.engine.general.search import DECIDED, OutOfBudget, Scorer, Search
from games.engine.levels import Effort
from games.rules import Choice
from games.rules.protocol import points_of


@dataclass(slots=True)
class Candidate(Generic[State]):
    turn: Turn
    after: State
    bias: float
    score: float = -inf


def replay(guide: Guide[State], moves: Sequence[str]) -> State:
    state = guide.rules.start()
    for text in moves:
        state = guide.rules.apply(state, guide.parse_move(state, text))
    return state


def choose(guide: Guide[State], state: State, effort: Effort, deadline: float, rng: Random) -> list[str]:
    """`deadline` is on the clock of `time.monotonic`."""
    rules = guide.rules
    if guide.ending(state):
        raise ValueError("The game is over.")
    if not _can_choose(guide, state):
        raise ValueError("There is nothing to choose: the next move is a throw or a pass.")
    steps = []
    for move in guide.moves(state, pick(guide, state, effort, deadline, rng)):
        if not _can_choose(guide, state):
            break
        steps.append(rules.format_move(move))
        state = rules.apply(state, move)
    return steps


def _can_choose(guide: Guide[Any], state: object) -> bool:
    turn = guide.rules.turn(state)
    return isinstance(turn, Choice) and not turn.forced


def pick(guide: Guide[State], state: State, effort: Effort, deadline: float, rng: Random) -> Turn:
    side = guide.rules.side_to_move(state)
    noise = max(effort.noise, effort.opening_noise * guide.opening_scale) if guide.is_opening(state) else effort.noise
    candidates = []
    # No budget applies here, so that a win is never missed.
    for turn in guide.turns(state):
        after = guide.after(state, turn)
        if (outcome := guide.ending(after)) and outcome.winner == side:
            return turn
        candidates.append(Candidate(turn, after, rng.random() * noise))
    # The biases are random, so this shuffles.
    candidates.sort(key=lambda candidate: candidate.bias)
    if rng.random() < effort.haste * guide.carelessness.get(side, 1):
        return next((each for each in candidates if not _gives_man_away(guide, state, each)), candidates[0]).turn
    if len(candidates) > 1:
        search = guide.scorer(state, effort.nodes, deadline) or Search(guide, state, effort.nodes, deadline)
        with suppress(OutOfBudget):
            for depth in range(min(effort.depth, guide.deepest)):
                _rank(search, candidates, depth)
                if abs(candidates[0].score) > DECIDED:
                    break
    return candidates[0].turn


def _gives_man_away(guide: Guide[State], state: State, candidate: Candidate[State]) -> bool:
    """Whether one step can take the man that the turn has moved. Even a hasty player sees that."""
    rules, after = guide.rules, candidate.after
    if not isinstance(answer := rules.turn(after), Choice):
        return False
    side, steps = rules.side_to_move(state), map(rules.format_move, guide.moves(state, candidate.turn))
    landed = [point for step in steps for point in points_of(rules, side, step)][-1:]
    return any(point in rules.captures(after, move) for move in answer.moves for point in landed)


def _rank(search: Scorer, candidates: list[Candidate[State]], depth: int) -> None:
    """Sorts the best to the front. The last best is searched first, so a pass that is cut short still counts."""
    best, searched = -inf, 0
    try:
        for candidate in candidates:
            bias = candidate.bias if abs(best) < DECIDED else 0
            score = -search.score(candidate.after, depth, beta=bias - best)
            # Noise must not outweigh a quicker win.
            candidate.score = score + candidate.bias if abs(score) < DECIDED else score
            if score <= best - bias:
                # Only a bound, which rounding could otherwise lift above the best.
                candidate.score = min(candidate.score, best)
            best = max(best, candidate.score)
            searched += 1
    finally:
        candidates[:searched] = sorted(candidates[:searched], key=lambda candidate: -candidate.score)
        if best < -DECIDED:
            # All the searched turns lose, so prefer one that was not searched.
            candidates[:] = candidates[searched:] + candidates[:searched]
