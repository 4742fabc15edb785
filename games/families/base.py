"""What a family of games may override: how its games are written down, and a review's reasons for a bad move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.rules import AnyRules, Side

_MOST_QUOTED = 60


def quoted(text: str) -> str:
    """Short enough for a message."""
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"


# For the arrows and circles in a comment. A record gives each by its first letter.
SHAPE_COLOURS = ("green", "red", "blue", "yellow")


class Notation:
    """For a family whose moves are written just as its rules read them."""

    # Other sites write its games too: as two squares with captures and marks, in CSV, and under a rules string.
    is_shared_with_other_sites = False
    colours: Mapping[Side, str] = {}  # What records call a side, if that is not its name.
    first_in_a_score = "white"  # What records call the side for which 1-0 is a win.
    # Each shares a board and most rules with a better known variant, which is taken if a game's moves fit both.
    less_likely: Sequence[str] = ()
    # Patterns that tell a line of moves from prose, for a family whose moves do not name points like d4.
    numbered_line = ""  # How a line may go on after its turn number.
    bare_line = ""  # How a line may start with no turn number.

    def move_text(self, move: str, captures: Sequence[str], position_after: str, ending: str) -> str:
        """`ending` is the game's reason for its last move, and otherwise empty."""
        return move

    def steps_of(self, written: str) -> list[str]:
        """The rules' moves that a record has written as one."""
        return [written]

    def unwritten_step(self, position: str, following: str) -> str | None:
        """A move that a record may leave out before the `following` one."""
        return None

    def unwritten_captures(self, position_before: str) -> set[str]:
        """The points whose capture a record may leave out."""
        return set()

    def start_tags(self, rules: AnyRules, named: AnyRules) -> dict[str, str]:
        """What a record needs beside its variant, which has the rules `named`, and its switches."""
        start = rules.start()
        if start == named.start():
            return {}
        return {"position": rules.format_position(start), "turn": rules.side_to_move(start)}


@dataclass(frozen=True)
class Step:
    """One move of a line."""

    side: Side
    turn: int  # From 1.
    move: str
    captures: list[str]
    after: Any


class Reason(NamedTuple):
    kind: str  # Stored reviews hold it, so none may lose its sentence.
    move: str = ""
    points: Sequence[str] = ()


class Reasons:
    """Each method gives None where the family has nothing of its own to say."""

    sentences: Mapping[str, Any] = {}  # By kind, translated lazily.

    def for_loss(self, rules: AnyRules, state: Any, line: list[Step], ending: str, reply: str) -> Reason | None:
        """The line loses by force, for the reason `ending` if it goes that far. `reply` may be empty."""
        return None

    def for_missed_win(self, line: list[Step], ending: str) -> Reason | None:
        return None

    def kind_of_capture(self, rules: AnyRules, step: Step, *, is_missed: bool) -> str | None:
        """For a step that leads to taking men: one that was missed, or one that was allowed."""
        return None

    def for_position(self, rules: AnyRules, good: list[Step], bad: list[Step]) -> Reason | None:
        """Where neither line ends the game or wins men."""
        return None
