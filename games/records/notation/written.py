"""A game as its file has it, before any rules are applied."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from games.families.base import quoted

# Of the variant's two sides, by their place in it.
Result = Literal["first", "second", "draw"]
WarningCode = Literal[
    "variation",
    "text_passed_over",
    "marks_dropped",
    "tag_dropped",
    "tag_not_read",
    "rule_changed",
    "rule_ignored",
    "result_in_doubt",
    "counts_differ",
    "maybe_several_games",
    "characters",
    "moves_in_remark",
    "variant_guessed",
]


@dataclass(frozen=True)
class Entry:
    """One game's part of a file."""

    line: int
    text: str
    is_row: bool = False  # Of a table.
    beside: Sequence[tuple[int, str]] = ()  # Text just before or after it that belongs to no game, by its line.
    # Of a row's table, unless it has no header and its columns are in the usual order.
    separator: str = ""
    header: str = ""


class WarningJson(TypedDict):
    """Something in a record that its imported game does not keep exactly."""

    line: int
    code: WarningCode
    message: str


def warning(line: int, code: WarningCode, message: str, **quotations: str) -> WarningJson:
    """Fills the message's gaps with the record's own words."""
    values = {name: quoted(text) for name, text in quotations.items()}
    return {"line": line, "code": code, "message": message % values if values else message}


def passed_over(line: int, text: str) -> WarningJson:
    return warning(
        line,
        "text_passed_over",
        _("“%(text)s” is passed over: it is not read as a move, a tag or a result."),
        text=text,
    )


@dataclass(eq=False)
class WrittenMove:
    line: int
    written: str
    move: str
    captures: frozenset[str] = frozenset()
    claims_the_end: bool = False  # By a doubled mark.
    comment: str = ""
    mark: str = ""
    after: "WrittenMove | None" = field(default=None, repr=False)  # The move before it in its line.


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
    variations: list[WrittenMove] = field(default_factory=list)  # The moves off the main line, in the file's order.
    result: Result | None = None
    ending: str = ""  # How, if the record says.
    is_ongoing: bool = False  # The record says so.
    is_numbered: bool = False
    counts: tuple[int, ...] = ()  # Of each side's captures, in a row of CSV.
    warnings: list[WarningJson] = field(default_factory=list)

    def warn(self, line: int, code: WarningCode, message: str, **quotations: str) -> None:
        self.warnings.append(warning(line, code, message, **quotations))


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
