"""What the search needs to know of a game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from games.rules import Choice, Outcome, Rules

if TYPE_CHECKING:
    from games.engine.general.search import Scorer

State = TypeVar("State", bound=Hashable)
Turn = tuple[Any, ...]  # All that a side does before the other acts: its moves, unless a guide has a shorter form.


class Guide(ABC, Generic[State]):
    """A game must supply `evaluate`. The rest works from the rules alone, and is overridden for speed."""

    deepest = 100  # Turns beyond which looking ahead is no use.
    chance_scale: float  # The score that multiplies the odds of winning by e.
    contempt = 0  # How far behind the computer must be before it seeks a draw.
    carelessness: Mapping[str, float] = {}  # By side. It scales a level's haste.
    opening_scale = 1  # It scales the opening's noise, for an evaluation on a larger scale.
    throw_nodes = 1  # The nodes charged for finding the replies to one throw.

    def __init__(self, rules: Rules[State, Any]) -> None:
        self.rules = rules

    @abstractmethod
    def evaluate(self, state: State) -> float:
        """How good an unfinished game is for the side whose turn begins. A man is worth about 100."""

    def scorer(self, root: State, nodes: float, deadline: float) -> "Scorer | None":
        """A search of the game's own, to choose turns with in place of the general one."""
        return None

    def progress(self, state: State) -> float:
        """A bonus for the computer, whichever side it plays, that keeps a game from stalling."""
        return 0

    def is_opening(self, state: State) -> bool:
        """Whether to add the opening's extra noise. Not needed if the first turns score alike anyway."""
        return False

    def turns_to_end(self, score: float) -> int | None:
        """The turns left after a turn with this score, if `evaluate` is exact."""
        return None

    def turns(self, state: State) -> list[Turn]:
        """Every way to finish the turn, with the likeliest to be good first."""
        return list(self._ways_on(state))

    def _ways_on(self, state: State) -> Iterator[Turn]:
        choice = self.rules.turn(state)
        assert isinstance(choice, Choice)
        for move in choice.moves:
            after = self.rules.apply(state, move)
            if self.rules.side_to_move(after) == choice.side and isinstance(self.rules.turn(after), Choice):
                yield from ((move, *rest) for rest in self._ways_on(after))
            else:
                yield (move,)

    def replies(self, state: State) -> list[Turn]:
        """The turns worth trying when looking ahead."""
        return self.turns(state)

    def after(self, state: State, turn: Turn) -> State:
        for move in turn:
            state = self.rules.apply(state, move)
        return state

    def moves(self, state: State, turn: Turn) -> Sequence[Any]:
        """The turn as the rules' own moves."""
        return turn

    def parse_move(self, state: State, text: str) -> Any:
        return self.rules.parse_move(state, text)

    def ending(self, state: State) -> Outcome | None:
        if self.surely_goes_on(state):
            return None
        turn = self.rules.turn(state)
        return turn if isinstance(turn, Outcome) else None

    def surely_goes_on(self, state: State) -> bool:
        """A quick test that spares asking the rules, which list every move to answer."""
        return False

    def key(self, state: State) -> Hashable:
        """The position without its repetition history."""
        return state
