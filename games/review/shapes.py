"""The JSON of reviews and analysis. Programs rely on it, and reviews are stored as `OpinionJson`: only add fields."""

from typing import Literal

from typing_extensions import TypedDict

from games.jobs.models import JobStatus
from games.rules import Side

Judgement = Literal["inaccuracy", "mistake", "blunder", "missed_win"]


class LineJson(TypedDict):
    moves: list[str]
    win_chance: float  # For the first of the variant's sides.
    ends_in: int | None


class ReasonJson(TypedDict):
    kind: str
    move: str
    points: list[str]


class OpinionJson(TypedDict):
    """What a worker says of one choice."""

    side: Side
    lines: list[LineJson]
    tried: LineJson | None
    reason: ReasonJson | None


class JudgedMoveJson(TypedDict):
    side: Side | None
    move: str
    win_chance: float
    best: str | None
    best_line: LineJson | None
    judgement: Judgement | None
    why: str | None
    proven: bool  # The judgement rests on a forced end, and not on the chances.


class ReviewJson(TypedDict):
    status: JobStatus | Literal["none"]
    done: int
    total: int
    start_win_chance: float | None
    moves: list[JudgedMoveJson]
    fitted: bool  # The chances were fitted to real games of these rules.
    engine: int | None  # The version that made it.
    outdated: bool


class AnalysisJson(TypedDict):
    lines: list[LineJson]
    tried: JudgedMoveJson | None
    fitted: bool


class WarningJson(TypedDict):
    text: str
    move: str | None  # The one that the text is about.
    points: list[str]  # Those that the text names, such as men who would be taken.


class CoachJson(TypedDict):
    warning: WarningJson | None
