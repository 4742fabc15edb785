"""A morris position, and how it is written."""

import re
from typing import NamedTuple

from games.rules.errors import BadPosition, gettext_noop
from games.rules.morris.boards import Board
from games.rules.protocol import Side

SIDES = (Side("white"), Side("black"))

_POSITION = re.compile(r"([WB.]+) ([0-9]) ([0-9])( remove)?")


class Move(NamedTuple):
    """A placement has no origin, and a removal no target."""

    origin: int | None
    target: int | None


class State(NamedTuple):
    """Seen from the side to move."""

    own: int
    enemy: int
    own_hand: int
    enemy_hand: int
    side: Side
    removing: bool = False
    seen: str = ""

    def handed_over(self) -> "State":
        other = SIDES[self.side == SIDES[0]]
        return State(self.enemy, self.own, self.enemy_hand, self.own_hand, other, False, self.seen)


def write_position(board: Board, state: State) -> str:
    """A letter for each point, White's and Black's men in hand, and `remove` after a mill."""
    white = state if state.side == SIDES[0] else state.handed_over()
    men = "".join("W" if white.own >> i & 1 else "B" if white.enemy >> i & 1 else "." for i in range(len(board.names)))
    return f"{men} {white.own_hand} {white.enemy_hand}{' remove' if state.removing else ''}"


def read_position(board: Board, text: str, side: Side) -> State:
    match = _POSITION.fullmatch(" ".join(text.split()))
    if not match or len(match[1]) != len(board.names):
        raise BadPosition(
            gettext_noop("Write W, B or a dot for each of the %(points)d points, then each side's men in hand."),
            points=len(board.names),
        )
    white, black = (sum(1 << i for i, man in enumerate(match[1]) if man == letter) for letter in "WB")
    state = State(white, black, int(match[2]), int(match[3]), SIDES[0])
    if max(white.bit_count() + state.own_hand, black.bit_count() + state.enemy_hand) > board.men:
        raise BadPosition(gettext_noop("A side has at most %(men)d men."), men=board.men)
    state = state if side == SIDES[0] else state.handed_over()
    if match[4] and not (board.in_mills(state.own) and state.enemy):
        raise BadPosition(gettext_noop("Removing a man takes a mill, and a man to remove."))
    return state._replace(removing=bool(match[4]))
