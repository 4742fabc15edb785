"""Morris: men, room to move, and mills that are one move away."""

from collections.abc import Hashable
from functools import lru_cache

from games.engine.general.guide import Guide, Turn
from games.engine.general.search import Scorer
from games.rules import Choice
from games.rules.morris.boards import points_in
from games.rules.morris.rules import Morris
from games.rules.morris.state import Move, State

MAN, STEP, OPEN_TWO, MILL_NOW, MILL_THREAT = 100, 7, 8, 70, 25


class MorrisGuide(Guide[State]):
    rules: Morris
    chance_scale = 120  # Not fitted to real games: a lead of one man is taken to win 70%.

    def __init__(self, rules: Morris) -> None:
        super().__init__(rules)
        # One side's men recur far more often than whole positions do.
        self._shape = lru_cache(maxsize=None)(self._find_shape)

    def _find_shape(self, men: int) -> tuple[int, list[tuple[int, int]]]:
        """The points beside `men`, and for each two in a line the third point and the men who could step to it."""
        board, beside, twos = self.rules.board, 0, []
        for man in points_in(men):
            beside |= board.neighbours[man]
        for mill in board.mills:
            if (men & mill).bit_count() == 2:
                gap = mill & ~men
                twos.append((gap, men & ~mill & board.neighbours[gap.bit_length() - 1]))
        return beside, twos

    def evaluate(self, state: State) -> float:
        empty = ~(state.own | state.enemy)
        own, own_mills = self._strength(state.own, state.own_hand, empty)
        enemy, enemy_mills = self._strength(state.enemy, state.enemy_hand, empty)
        if own_mills:
            return own - enemy + MILL_NOW
        # One threat can be blocked, but not two.
        return own - enemy - (MILL_NOW if enemy_mills > 1 else MILL_THREAT * enemy_mills)

    def _strength(self, men: int, hand: int, empty: int) -> tuple[int, int]:
        """A side's score, and how many mills it could close with its next move."""
        beside, twos = self._shape(men)
        count = men.bit_count() + hand
        goes_anywhere = hand or (self.rules.flying and count == 3)
        score, mills = MAN * count + STEP * (beside & empty).bit_count(), 0
        for gap, closers in twos:
            if gap & empty:
                score += OPEN_TWO
                mills += bool(goes_anywhere or closers)
        return score, mills

    def turns(self, state: State) -> list[Turn]:
        if state.removing or self.rules.first_mill_wins or not state.enemy:
            return super().turns(state)
        board, choice = self.rules.board, self.rules.turn(state)
        assert isinstance(choice, Choice)
        gaps = {gap.bit_length() - 1 for gap, _ in self._shape(state.own)[1]}
        mills: list[Turn] = []
        others: list[Turn] = []
        for move in choice.moves:
            if move.target in gaps and self.rules.apply(state, move).removing:
                exposed = state.enemy & ~board.in_mills(state.enemy) or state.enemy
                mills += [(move, Move(man, None)) for man in points_in(exposed)]
            else:
                others.append((move,))
        return mills + others

    def surely_goes_on(self, state: State) -> bool:
        rules = self.rules
        return (
            not rules.first_mill_wins
            and state.own.bit_count() + state.own_hand >= 3
            and state.enemy.bit_count() + state.enemy_hand >= 3
            and bool(self._shape(state.own)[0] & ~(state.own | state.enemy))
            and not rules.draw(state.seen)
        )

    def key(self, state: State) -> Hashable:
        return without_past(state)


class CompiledGuide(MorrisGuide):
    def scorer(self, root: State, nodes: float, deadline: float) -> Scorer:
        from games.engine.morris.scorer import CompiledScorer  # Importing is what compiles.

        return CompiledScorer(self.rules, root, nodes, deadline)


def without_past(state: State) -> Hashable:
    return state[:-1]
