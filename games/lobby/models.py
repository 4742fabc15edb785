from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import models, transaction

from accounts.models import Player
from games.live.database import lock_for_transaction
from games.live.pushes import pushes
from games.notices.outbox import NEWS_TOPIC
from games.play.clock import TimeControl
from games.play.models import Game, Holdable

PAIRING_TOPIC = "pairing"
_LOCK = 0x7365656B  # "seek"


@contextmanager
def changing_lobby() -> Iterator[None]:
    """A transaction under the lobby's lock. After it commits, seeks are paired, and their owners are told.

    One lock is enough, as seeks change far less often than games, and a single lock cannot deadlock.
    """
    with transaction.atomic():
        lock_for_transaction(_LOCK)
        yield
        transaction.on_commit(_announce_change)


def _announce_change() -> None:
    pushes.publish_here(PAIRING_TOPIC)
    pushes.publish(NEWS_TOPIC, {"seeks": True})


class Seek(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seeks", db_index=False)
    variants = models.JSONField(help_text="In order of preference, like the clocks.")
    clocks = models.JSONField()
    rated = models.BooleanField(null=True, help_text="Null takes either.")
    bots = models.BooleanField(default=False, db_default=False, help_text="It takes a bot as the opponent.")
    is_live = models.BooleanField(help_text="Its owner must be here. Otherwise it is for correspondence, and waits.")
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    held_for = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    confirm_by = models.DateTimeField(null=True, help_text="While it is held, and its owner has yet to answer.")
    stands_in = models.BooleanField(default=False, help_text="For a player who accepted a seek. It ends with the hold.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "is_live", "stands_in"], name="one_seek_of_a_kind")]

    def __str__(self) -> str:
        return f"Seek {self.pk} of player {self.player_id}"

    def welcomes(self, player: Player | None) -> bool:
        return self.bots or not (player and player.is_bot)

    @property
    def controls(self) -> list[TimeControl | None]:
        return [TimeControl(**clock) if clock else None for clock in self.clocks]


class Placement(models.Model):
    """A player put into a game by the lobby. Its constraints make pairing safe across servers."""

    seek_id = models.BigIntegerField(null=True, help_text="Null for a player who accepted a seek without making one.")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="placements")
    side_index = models.PositiveSmallIntegerField()
    announced = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seek_id"], name="a_seek_makes_one_game"),
            models.UniqueConstraint(fields=["game", "player"], name="nobody_meets_themself"),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in {self.game_id}"


class Visit(Holdable):
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    seen_at = models.DateTimeField(db_index=True)
    action_ids = models.JSONField(default=list, db_default=[])  # Of the latest actions carried out.

    class Meta:
        indexes = [models.Index(fields=["held_by"], condition=models.Q(held_by__isnull=False), name="visit_held")]

    def __str__(self) -> str:
        return f"Player {self.player_id} at {self.seen_at}"
