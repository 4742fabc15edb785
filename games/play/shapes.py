"""The JSON that the site sends about games. Programs rely on it: add fields, and change none."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from games.play.models import Pause, Status
from games.rules import Side

OfferKind = Literal["draw", "takeback", "rematch"]
Permission = OfferKind | Literal["abort", "give_time", "chat"]
NoShow = Literal["abort", "forfeit"]
Stall = Literal["in_play", "failed"]  # Why the computer does not move.


class VariantJson(TypedDict):
    key: str
    name: str
    sides: list[Side]


class PlayerJson(TypedDict):
    name: str
    kind: str
    closed: NotRequired[bool]
    bot: NotRequired[bool]


class MoveJson(TypedDict):
    side: Side | None
    move: str
    captures: list[str]


class RecordedMoveJson(MoveJson):
    position: str


class OutcomeJson(TypedDict):
    winner: Side | None
    reason: str


class OfferJson(TypedDict):
    kind: OfferKind
    by: Side


class ClockJson(TypedDict, total=False):
    """Either `days` alone, or `initial_s` and `increment_s` with those of the others that apply."""

    initial_s: int
    increment_s: int
    days: int
    least_s: int
    most_s: int
    periods: int
    period_s: int


class ReservesJson(TypedDict, total=False):
    """What some kinds of clock keep beside each side's remaining time."""

    reserve_ms: dict[Side, int]
    periods_left: dict[Side, int]


class PolicyJson(TypedDict):
    first_move_s: int | None
    no_show: NoShow
    forbidden: list[Permission]
    watchers: str
    guarded: bool
    holidays: bool
    legs: int


class StartJson(TypedDict):
    position: str
    turn: str


class SceneJson(TypedDict):
    """What the site's boards show of a position. See `games.rules.Scene`."""

    pieces: str  # A letter for each occupied point, and a number for each run of empty ones.
    counts: NotRequired[dict[str, int]]
    dice: NotRequired[list[int]]
    held: NotRequired[str]
    removing: NotRequired[bool]
    prompt: NotRequired[str]
    button: NotRequired[str]


class PositionJson(TypedDict):
    position: str
    scene: SceneJson
    turn: str
    to_move: Side  # Also while the turn is "chance".
    legal: list[str]
    last: MoveJson | None
    repetitions: int
    marks: dict[str, list[str]]
    outcome: OutcomeJson | None


class RatingChangeJson(TypedDict):
    before: int
    change: int


class SummaryJson(TypedDict):
    id: str
    variant: str
    custom: bool
    status: Status
    ply: int
    players: dict[Side, PlayerJson | None]
    clock: ClockJson | None
    rated: bool
    rating_changes: dict[Side, RatingChangeJson] | None
    position: str
    outcome: OutcomeJson | None
    created_at: str


class StateJson(SummaryJson, PositionJson, ReservesJson):
    type: Literal["state"]
    version: int
    turn_id: int
    invited: str | None
    forced: list[MoveJson]
    remaining_ms: dict[Side, int] | None
    running: Side | None
    paused: Pause | None
    computer_stall: Stall | None
    offer: OfferJson | None
    offer_id: int | None
    rematch: str | None


class ChatLineJson(TypedDict):
    type: Literal["chat"]
    id: int
    side: Side
    name: str
    text: str


class ChatJson(TypedDict):
    open: bool
    muted: bool
    read: int
    lines: list[ChatLineJson]


class PresenceJson(TypedDict):
    type: Literal["presence"]
    present: dict[Side, bool]
    claim_in_ms: int | None


class GameJson(StateJson):
    source: str
    policy: PolicyJson
    start: StartJson
    rules: dict[str, Any]
    moves: list[RecordedMoveJson]
    scenes: list[SceneJson]  # At the start, and after each move.
    presence: PresenceJson
