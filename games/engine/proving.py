"""Tries every line of a few turns, so that a puzzle rests on proof and not on an evaluation."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.engine.engines import GeneralEngine
from games.engine.families import engine_for
from games.engine.general.choice import replay
from games.engine.general.guide import Guide
from games.engine.levels import LEVELS
from games.rules import AnyRules, Side
from games.rules.tafl import Tafl

Steps = tuple[str, ...]  # A whole turn.


def try_turns(
    rules: AnyRules, moves: Sequence[str], side: Side, turns: int, *, for_a_man: bool = False
) -> Iterator[tuple[Steps, bool]]:
    """Each turn that can follow `moves`, and whether `side` then forces a win within so many more turns of both sides.

    With `for_a_man`, whoever first takes a man counts as winning. That is not for tafl.
    Nothing here is for dice, or for runs.
    """
    if isinstance(rules, Tafl):
        return _try_tafl(rules, moves, side, turns)
    return _GeneralProof(rules, side, for_a_man).try_turns(moves, turns)


def _try_tafl(rules: Tafl, moves: Sequence[str], side: Side, turns: int) -> Iterator[tuple[Steps, bool]]:
    from games.engine.tafl.game import Game, format_move
    from games.engine.tafl.moves import list_moves
    from games.engine.tafl.proofs import wins_after

    board, winner = Game(rules, moves).board, rules.sides.index(side)
    for move in board.moves[0, : list_moves(board, 0)].tolist():
        # A quick win is found far sooner by looking for it first.
        yield (format_move(move),), any(wins_after(board, move, winner, n) for n in range(turns % 2, turns + 1, 2))


class _GeneralProof:
    def __init__(self, rules: AnyRules, side: Side, for_a_man: bool) -> None:
        engine = engine_for(rules)
        assert isinstance(engine, GeneralEngine)
        self._guide: Guide[Any] = engine.guide(rules, LEVELS["journeyman"].general)
        self._rules, self._side, self._for_a_man = rules, side, for_a_man

    def try_turns(self, moves: Sequence[str], turns: int) -> Iterator[tuple[Steps, bool]]:
        state = replay(self._guide, moves)
        for turn in self._guide.turns(state):
            steps = tuple(map(self._rules.format_move, self._guide.moves(state, turn)))
            yield steps, self._wins_after(state, turn, turns)

    def _wins_after(self, state: Any, turn: Any, turns: int) -> bool:
        rules, guide = self._rules, self._guide
        is_own = rules.side_to_move(state) == self._side
        for move in guide.moves(state, turn):
            if self._for_a_man and rules.captures(state, move):
                return is_own
            state = rules.apply(state, move)
        if outcome := guide.ending(state):
            return outcome.winner == self._side
        if turns == 0:
            return False
        results = (self._wins_after(state, following, turns - 1) for following in guide.turns(state))
        return all(results) if is_own else any(results)
