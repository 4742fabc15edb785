"""A game as its file has it, before any rules are applied."""

from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypedDict

# Of the variant's two sides, by their place in it.
Result = Literal["first", "second", "draw"]
_MOST_QUOTED = 60


@dataclass(frozen=True)
class Entry:
    """One game's part of a file."""

    line: int
    text: str
    is_row: bool = False  # Of a CSV file.


@dataclass
class WrittenMove:
    line: int
    written: str
    move: str
    captures: frozenset[str] = frozenset()
    comment: str = ""


@dataclass(frozen=True)
class Tag:
    line: int
    value: str


@dataclass
class Written:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)
    comment: str = ""  # Before the first move.
    moves: list[WrittenMove] = field(default_factory=list)
    result: Result | None = None
    ending: str = ""  # How, if the record says.


class ProblemJson(TypedDict):
    line: int
    move: str | None
    code: str
    message: str


class Unreadable(Exception):
    """Why one game is left out."""

    def __init__(self, line: int, move: str | None, code: str, message: str) -> None:
        super().__init__(message)
        self.ply = 0  # How many moves were played first.
        self.problem = ProblemJson(line=line, move=move and quoted(move), code=code, message=message)


def quoted(text: str) -> str:
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"
