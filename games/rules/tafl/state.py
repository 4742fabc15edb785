"""A position with the past that the rules can still see."""

from dataclasses import dataclass

from games.rules import repetition
from games.rules.protocol import Side
from games.rules.tafl.position import Position, parse_position


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    side: Side
    written: str  # str(position), which every move needs more than once.
    seen: str  # The positions since the last capture.

    @classmethod
    def reached(cls, position: Position, side: Side, seen: str = "") -> "State":
        written = str(position)
        return cls(position, side, written, repetition.noting(seen, f"{written} {side}"))

    @classmethod
    def load(cls, text: str) -> "State":
        written, side, seen = text.split(" ")
        return cls(parse_position(written), Side(side), written, seen)

    def dump(self) -> str:
        return f"{self.written} {self.side} {self.seen}"

    @property
    def repetitions(self) -> int:
        return repetition.occurrences(self.seen)

    @property
    def quiet_turns(self) -> int:
        return repetition.quiet_turns(self.seen)
