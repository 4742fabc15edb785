"""The two searches, behind one interface: the compiled one for tafl, and the general one for any game with a guide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic
from typing import Any, Protocol

from games.engine.general import advice, choice
from games.engine.general.guide import Guide
from games.engine.levels import LEVELS, Effort, Level
from games.engine.opinion import Opinion
from games.rules import Chance, Outcome, Side
from games.rules.tafl import Tafl
from games.rules.tafl.variants import BRANDUBH

LONGEST_TAFL_TURN_S = 2.0
LONGEST_GENERAL_TURN_S = 1.7  # Less, because its turns are then shown step by step.
_WINDING_UP_S = 0.004


class Engine(Protocol):
    """Each method takes the rules of the engine's own family."""

    def warm_up(self) -> None: ...

    def choose_turn(self, rules: Any, moves: Sequence[str], level: Level, seconds: float, rng: Random) -> list[str]: ...

    def consider(self, rules: Any, moves: Sequence[str], effort: float, lines: int, tried: str | None) -> Opinion: ...

    def play_out(self, rules: Any, levels: Mapping[Side, Level], rng: Random) -> tuple[list[str], Outcome]:
        """A whole game, in which each turn is chosen as `choose_turn` would with no clock."""

    def chance_scale(self, rules: Any) -> float:
        """The score that multiplies the odds of winning by e."""


class TaflEngine:
    """Importing the search compiles it, so each method imports it only when it is called."""

    def warm_up(self) -> None:
        self.choose_turn(BRANDUBH, [], LEVELS["journeyman"], LONGEST_TAFL_TURN_S, Random())

    def choose_turn(self, rules: Tafl, moves: Sequence[str], level: Level, seconds: float, rng: Random) -> list[str]:
        from games.engine.tafl.choice import choose, searcher_for
        from games.engine.tafl.game import Game
        from games.engine.weights import network_for

        deadline = monotonic() + min(seconds, LONGEST_TAFL_TURN_S)
        # Nothing is kept from the last move, so any worker gives the same answer.
        game, searcher, steps = Game(rules, moves), searcher_for(level, network_for(rules)), list[str]()
        while not steps or game.board.runner:
            steps.append(choose(game, searcher, level, deadline, rng))
            game.play(steps[-1])
        return steps

    def consider(self, rules: Tafl, moves: Sequence[str], effort: float, lines: int, tried: str | None) -> Opinion:
        from games.engine.advice.tafl import consider

        return consider(rules, moves, effort, lines, tried)

    def play_out(self, rules: Tafl, levels: Mapping[Side, Level], rng: Random) -> tuple[list[str], Outcome]:
        from games.engine.tafl.choice import choose, searcher_for
        from games.engine.tafl.game import Game
        from games.engine.weights import network_for

        game, network, moves = Game(rules), network_for(rules), []
        while not (outcome := game.outcome()):
            level = levels[rules.sides[game.board.side]]
            moves.append(choose(game, searcher_for(level, network), level, None, rng))
            game.play(moves[-1])
        return moves, outcome

    def chance_scale(self, rules: Tafl) -> float:
        """The one that was fitted to real games of Copenhagen."""
        return 180


@dataclass(frozen=True)
class GeneralEngine:
    guide_class: type[Guide[Any]]

    def guide(self, rules: Any, effort: Effort) -> Guide[Any]:
        return self.guide_class(rules)

    def effort(self, rules: Any, level: Level) -> Effort:
        return level.general

    def warm_up(self) -> None:
        """There is nothing to compile."""

    def choose_turn(self, rules: Any, moves: Sequence[str], level: Level, seconds: float, rng: Random) -> list[str]:
        deadline = monotonic() + min(seconds, LONGEST_GENERAL_TURN_S) - _WINDING_UP_S
        guide = self.guide(rules, effort := self.effort(rules, level))
        return choice.choose(guide, choice.replay(guide, moves), effort, deadline, rng)

    def consider(self, rules: Any, moves: Sequence[str], effort: float, lines: int, tried: str | None) -> Opinion:
        return advice.consider(self.guide(rules, LEVELS["master"].general), moves, effort, lines, tried)

    def play_out(self, rules: Any, levels: Mapping[Side, Level], rng: Random) -> tuple[list[str], Outcome]:
        state, moves = rules.start(), []
        while not isinstance(turn := rules.turn(state), Outcome):
            if isinstance(turn, Chance):
                steps = [rules.format_move(rng.choices(turn.throws, turn.weights)[0])]
            elif turn.forced:
                steps = [rules.format_move(turn.moves[0])]
            else:
                effort = self.effort(rules, levels[turn.side])
                steps = choice.choose(self.guide(rules, effort), state, effort, inf, rng)
            for step in steps:
                state = rules.apply(state, rules.parse_move(state, step))
            moves += steps
        return moves, turn

    def chance_scale(self, rules: Any) -> float:
        return self.guide(rules, LEVELS["master"].general).chance_scale
