"""What players send to the lobby, and what it sends them."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from games.play.messages import ClockTerms, Message, Ping
from games.play.shapes import PlayerJson, SummaryJson


class SeekAction(Message):
    type: Literal["seek"]
    variants: Annotated[list[str], Field(min_length=1, max_length=50)]
    clocks: Annotated[list[ClockTerms | None], Field(min_length=1, max_length=20)]
    rated: bool | None = False


class CancelAction(Message):
    type: Literal["cancel"]
    seek: int | None = None


class AcceptAction(Message):
    type: Literal["accept"]
    seek: int


class ConfirmAction(Message):
    type: Literal["confirm"]


LobbyAction = Annotated[SeekAction | CancelAction | AcceptAction | ConfirmAction | Ping, Field(discriminator="type")]
LOBBY_ACTION: TypeAdapter[LobbyAction] = TypeAdapter(LobbyAction)


class SeekJson(TypedDict):
    id: int
    player: PlayerJson
    variants: list[str]
    clocks: list[dict[str, int] | None]
    rated: bool | None
    live: bool


class ChallengeJson(TypedDict):
    game: str
    by: str


class NewGameJson(TypedDict):
    game: str
    live: bool


class NewsJson(TypedDict):
    type: Literal["lobby"]
    own_seeks: list[SeekJson]
    found: bool
    new_games: list[NewGameJson]
    challenges: list[ChallengeJson]
    revision: str


class LobbyJson(NewsJson):
    seeks: list[SeekJson]
    online: list[PlayerJson]
    games: list[SummaryJson]
