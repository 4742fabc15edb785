"""What players send to the lobby, and what it sends them."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from games.live.messages import Ping, Repeatable
from games.notices.outbox import NoticeJson
from games.play.messages import ClockTerms
from games.play.shapes import ClockJson, PlayerJson, SummaryJson


class SeekAction(Repeatable):
    type: Literal["seek"]
    variants: Annotated[list[str], Field(min_length=1, max_length=50)]
    clocks: Annotated[list[ClockTerms | None], Field(min_length=1, max_length=20)]
    rated: bool | None = False
    bots: bool = False


class CancelAction(Repeatable):
    type: Literal["cancel"]
    seek: int | None = None


class AcceptAction(Repeatable):
    type: Literal["accept"]
    seek: int


class ConfirmAction(Repeatable):
    type: Literal["confirm"]


class DismissAction(Repeatable):
    type: Literal["dismiss"]
    notice: int


LobbyAction = Annotated[
    SeekAction | CancelAction | AcceptAction | ConfirmAction | DismissAction | Ping, Field(discriminator="type")
]
LOBBY_ACTION: TypeAdapter[LobbyAction] = TypeAdapter(LobbyAction)


class SeekJson(TypedDict):
    id: int
    player: PlayerJson
    variants: list[str]
    clocks: list[ClockJson | None]
    rated: bool | None
    bots: bool
    live: bool


class ChallengeJson(TypedDict):
    game: str
    by: str
    bot: bool
    variant: str
    custom: bool
    clock: ClockJson | None
    rated: bool
    legs: int
    side: str  # That you would play.


class NewGameJson(TypedDict):
    game: str
    live: bool


class NewsJson(TypedDict):
    type: Literal["lobby"]
    own_seeks: list[SeekJson]
    found: bool
    new_games: list[NewGameJson]
    challenges: list[ChallengeJson]
    notices: list[NoticeJson]
    revision: str


class LobbyJson(NewsJson):
    seeks: list[SeekJson]
    online: list[PlayerJson]
    games: list[SummaryJson]
