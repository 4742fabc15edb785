"""The moves are the record. A game's row caches what they lead to, and changes only through `actions`."""

import string
from enum import auto

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.crypto import get_random_string

from games.rules.protocol import Ending

GAME_ID_PATTERN = "[A-Za-z0-9]{8}"


def new_game_id() -> str:
    return get_random_string(8, string.ascii_letters + string.digits)


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Pause(models.TextChoices):
    """Why a game is paused."""

    UMPIRE = "umpire"
    HOLIDAY = "holiday"
    TEACHER = "teacher"


class Reason(Ending):
    """Why a game ended, where the rules did not end it."""

    RESIGNATION = auto()
    TIMEOUT = auto()
    AGREEMENT = auto()
    ABANDONMENT = auto()
    ABORTED = auto()
    NO_SHOW = auto()
    ADJUDICATION = auto()
    FORFEIT = auto()
    ANNULLED = auto()
    UNKNOWN = auto()  # An imported record has a result, but does not say how it came about.
    UNFINISHED = auto()  # An imported record has no result.


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=8, default=new_game_id)

    # The terms. A game keeps its own rules, so that a later change to a variant cannot rewrite it.
    variant = models.CharField(max_length=40)
    switches = models.JSONField()
    start_position = models.TextField()
    start_turn = models.CharField(max_length=20)
    custom = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    time_control = models.JSONField(null=True)
    is_correspondence = models.BooleanField(default=False)
    source = models.CharField(max_length=20, db_default="")  # See policy.py.
    policy = models.JSONField(null=True)  # Null is the default policy.
    invited = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="challenges")
    imported = models.JSONField(null=True, help_text="For a game from elsewhere, whose seats are empty: the names.")

    status = models.CharField(max_length=10, choices=Status)
    version = models.PositiveIntegerField(default=0)
    turn_id = models.PositiveIntegerField(default=0)
    ply = models.PositiveIntegerField(default=0)
    state = models.TextField(help_text="The rules' whole state, which only they can read.")
    turn = models.CharField(max_length=20)
    last = models.JSONField(null=True)
    forced = models.JSONField(default=list, help_text="The throws and passes made since `last`.")
    sides_begun = models.JSONField(default=list, help_text="The sides that have finished a turn.")

    remaining_ms = models.JSONField(null=True, help_text="By side, as of turn_started_at.")
    reserves = models.JSONField(null=True)  # A shapes.ReservesJson.
    lag_quota_ms = models.JSONField(null=True)
    turn_started_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True)
    pause = models.CharField(max_length=10, choices=Pause, blank=True, default="", db_default="")
    extra_wait_ms = models.JSONField(null=True, help_text="By side, the time given for its first move.")
    deadline = models.DateTimeField(null=True, help_text="When the game ends unless something happens.")
    computer_due_at = models.DateTimeField(null=True, help_text="When any server may ask for the computer's move.")
    computer_stall = models.CharField(max_length=10, blank=True, default="", db_default="")  # A shapes.Stall.

    offer = models.JSONField(null=True)
    offer_id = models.PositiveIntegerField(default=0, db_default=0)  # Rises with each offer.
    draw_offered_at_ply = models.JSONField(default=dict)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    winner = models.CharField(max_length=20, blank=True)
    reason = models.CharField(max_length=30, blank=True)
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="game_deadline"),
            models.Index(
                fields=["computer_due_at"],
                condition=Q(computer_due_at__isnull=False),
                name="game_computer_due",
            ),
            models.Index(fields=["pause"], condition=Q(paused_at__isnull=False), name="game_paused"),
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.id}"


class Holdable(models.Model):
    """A row with a `seen_at`, which a server can hold while its player is connected. See attendance.py."""

    held_by = models.CharField(max_length=16, null=True, editable=False)  # noqa: DJ001  An older server leaves it out.

    class Meta:
        abstract = True


class Seat(Holdable):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=20)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    # The other seat's player again, so that a history is read from one index.
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    seen_at = models.DateTimeField(null=True, help_text="A lease: it is renewed while the player is present.")
    muted = models.BooleanField(default=False, help_text="This player does not see the other's chat.")
    chat_read = models.BigIntegerField(default=0, db_default=0)  # The last line that this player has read.
    gifts_ms = models.JSONField(default=dict, db_default={})  # Time given to this side, by ply.
    action_ids = models.JSONField(default=list, db_default=[])  # Of the latest actions carried out.
    rating_before = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)
    rating_stakes = models.JSONField(null=True, help_text="The change for a win, a draw and a loss.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_seat_a_side")]
        indexes = [
            models.Index(fields=["player", "-id"], name="seat_history"),
            models.Index(fields=["opponent", "player"], name="seat_rivals"),
            models.Index(fields=["held_by"], condition=Q(held_by__isnull=False), name="seat_held"),
        ]

    def __str__(self) -> str:
        return f"{self.side} in {self.game_id}"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    turn_id = models.PositiveIntegerField(help_text="The turn that it answered, to know it if it is sent again.")
    side = models.CharField(max_length=20, blank=True, help_text="Empty for a throw.")
    forced = models.BooleanField(default=False, help_text="A throw or a pass, made by the server.")
    text = models.CharField(max_length=40)
    captures = models.JSONField()
    position = models.TextField(help_text="After the move.")
    remaining_ms = models.JSONField(null=True, help_text="After the move. A takeback returns to it.")
    reserves = models.JSONField(null=True)  # Likewise.
    played_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


class ChatLine(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="chat_lines")
    text = models.TextField()
    said_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text


class Heartbeat(models.Model):
    """One row, renewed by the server that leads. The site is down while it ages."""

    beat_at = models.DateTimeField()
    nap_began_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"

    @property
    def is_before_nap(self) -> bool:
        """Whether the last beat was by a server that was going to sleep."""
        return self.nap_began_at == self.beat_at


class ServerLease(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Server {self.id}"
