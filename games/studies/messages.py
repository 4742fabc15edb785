"""What authors send."""

from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from accounts.refusal import Refusal
from games.live.messages import Message, Repeatable, Whole
from games.play.messages import Setup
from games.studies.limits import MOST_NODES, MOST_SHAPES

Path = Annotated[list[str], Field(max_length=MOST_NODES, fail_fast=True)]  # The moves that lead to a node.
Mark = Literal["", "!", "?", "!!", "??", "!?", "?!"]
Count = Annotated[Whole, Field(ge=0, le=2**31 - 1)]
Visibility = Literal["private", "link", "public"]


class NewStudy(Message):
    name: str
    visibility: Visibility = "private"


class Edit(Repeatable):
    chapter: str
    path: Path
    editor: Annotated[str, Field(pattern=r"^[!-~]{0,20}$")] = ""  # Tells one page's changes from all others'.


class SentNode(Message):
    parent: Count  # 0 is the node at the path, and the nodes that are sent count from 1.
    move: str
    comment: str = ""
    mark: Mark = ""
    shapes: Annotated[list[str], Field(max_length=MOST_SHAPES)] = []


class AddMoves(Edit):
    type: Literal["add_moves"]
    nodes: Annotated[list[SentNode], Field(max_length=MOST_NODES, fail_fast=True)] = []


class SetComment(Edit):
    type: Literal["comment"]
    text: str
    was: str | None = None  # The comment that its writer saw. If it has changed since, both changes are kept.


class SetMark(Edit):
    type: Literal["mark"]
    mark: Mark
    was: Mark | None = None  # If it has changed since, it is left alone.


class SetShape(Edit):
    type: Literal["shape"]
    shape: Annotated[str, Field(max_length=60)]
    shown: bool = True


class PlaceMove(Edit):
    type: Literal["place"]
    index: Count = 0  # Among the moves from the same position.


class CutMove(Edit):
    type: Literal["cut"]
    version: Count | None = None  # The chapter's, as its sender saw it. What others have changed since is kept.


class AddChapter(Repeatable):
    """From a game, a puzzle, a text, or else the setup. `moves` are added to any but a text, as a link writes them."""

    type: Literal["add_chapter"]
    name: str = ""
    game: str | None = None
    puzzle: str | None = None
    text: str | None = None
    variant: str | None = None
    rules: dict[str, Any] | None = None
    position: str | None = None
    turn: str | None = None
    moves: Annotated[str, Field(max_length=20 * MOST_NODES)] = ""

    def setup(self) -> Setup:
        return Setup(variant=self.variant or "hnefatafl", rules=self.rules, position=self.position, turn=self.turn)


class ChangeChapter(Repeatable):
    type: Literal["change_chapter"]
    chapter: str
    name: str | None = None
    index: Count | None = None
    deleted: bool | None = None


class ChangeStudy(Repeatable):
    type: Literal["change_study"]
    name: str | None = None
    visibility: Visibility | None = None


class ChangeAuthors(Repeatable):
    type: Literal["add_author", "remove_author"]
    player: str


class Present(Repeatable):
    type: Literal["present"]
    chapter: str | None = None  # Null stops it.
    path: Path = []


TreeEdit = AddMoves | SetComment | SetMark | SetShape | PlaceMove | CutMove
Action = Annotated[
    TreeEdit | AddChapter | ChangeChapter | ChangeStudy | ChangeAuthors | Present, Field(discriminator="type")
]
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)


def parse_action(sent: dict[str, Any]) -> Action:
    """For a page's form."""
    try:
        return _ACTION.validate_python(sent)
    except ValidationError as error:
        raise Refusal("bad_request", _("The form cannot be read. Load the page again."), 400) from error
