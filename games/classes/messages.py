"""What a teacher or a pupil can send."""

from typing import Annotated, Literal

from pydantic import Field

from games.live.messages import Message, Repeatable, Whole
from games.play.messages import ClockTerms

_Text = Annotated[str, Field(max_length=200)]
_PupilId = Annotated[Whole, Field(ge=0, lt=2**63)]
TaskKind = Literal["lesson", "puzzles", "study"]


class NewClass(Message):
    name: _Text


class Joining(Message):
    code: _Text
    name: _Text = ""  # A code that hands a place back needs none.


class Pair(Repeatable):
    """Without a variant, the last round's terms hold."""

    type: Literal["pair", "start_tournament"]
    variant: _Text | None = None
    clock: ClockTerms | None = None


class Plain(Repeatable):
    type: Literal[
        "pause", "resume", "stop_games", "end_tournament", "open_door", "close_door", "new_code", "clear_task", "keep"
    ]


class SetTask(Repeatable):
    type: Literal["set_task"]
    kind: TaskKind
    key: _Text = ""


class Rename(Repeatable):
    type: Literal["rename"]
    name: _Text
    pupil: _PupilId | None = None  # Without one, it is the class that is renamed.


class AboutPupil(Repeatable):
    type: Literal["remove", "hand_back", "sit_out", "bring_in"]
    pupil: _PupilId


Action = Annotated[Pair | Plain | SetTask | Rename | AboutPupil, Field(discriminator="type")]
