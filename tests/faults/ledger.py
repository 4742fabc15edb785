"""What the clients and the faults saw, for the checker to hold against the database."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    """One client's, about its seat in one game."""

    game_id: str
    side: str
    sent: dict[int, str] = field(default_factory=dict)  # By turn_id.
    confirmed: list[tuple[int, str]] = field(default_factory=list)
    positions: dict[int, str] = field(default_factory=dict)  # Each one shown, by ply.
    state: dict | None = None  # The newest.
    is_in_class: bool = False


@dataclass
class StudyNotes:
    authors: list[str]
    confirmed: list[dict] = field(default_factory=list)  # The actions.
    unconfirmed: int = 0


@dataclass
class ClassNotes:
    """The teacher's."""

    pupils: list[str] = field(default_factory=list)  # Those whose joining was confirmed.
    rounds: list[list[str]] = field(default_factory=list)  # The games of each.
    pauses: list[tuple[dict, dict]] = field(default_factory=list)  # Each game's ply, as it began and before it ended.


@dataclass(frozen=True)
class Delivery:
    """A reminder that arrived."""

    game_id: str
    channel: str
    at: float


@dataclass(frozen=True)
class Outage:
    """Unix times, between which no server or no database was up."""

    start: float
    end: float
    is_hang: bool = False


@dataclass
class Ledger:
    notes: list[Notes] = field(default_factory=list)
    events: list[str] = field(default_factory=list)  # Those whose start was confirmed.
    inviters: dict[str, str] = field(default_factory=dict)  # By game.
    studies: dict[str, StudyNotes] = field(default_factory=dict)
    classes: dict[str, ClassNotes] = field(default_factory=dict)
    reviews: list[str] = field(default_factory=list)  # The games whose review was promised.
    imports: dict[str, list[str]] = field(default_factory=dict)  # The name that marks each of its games.
    reminders_due: list[str] = field(default_factory=list)  # The games.
    deliveries: list[Delivery] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
    disturbances: list[tuple[float, float]] = field(default_factory=list)  # When a server or the database had a fault.
    turn_ids_when_mended: dict[str, int] = field(default_factory=dict)  # Of the games then being played.
    surprises: list[str] = field(default_factory=list)  # Answers that a well-behaved client should never get.
    logs: list[str] = field(default_factory=list)
    moves_confirmed: int = 0
    moves_sent_again: int = 0
    requests_repeated: int = 0
    moves_refused: int = 0  # As unavailable.
    moves_refused_for_room: int = 0  # Those among them that met a full disk.
