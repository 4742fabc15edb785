from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from accounts.models import Player
from games.play.models import Seat


class Notice(models.Model):
    """Something to tell a player. It holds no text: its kind words it each time that it is shown or mailed."""

    # Null only in a reminder that was stored before there were other notices.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=40)
    params = models.JSONField(db_default={})
    created_at = models.DateTimeField(db_default=Now())
    # The player's seat, if it is about a game. With a turn as well, no two servers can both post it.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    turn_id = models.PositiveIntegerField(null=True)

    class Meta:
        db_table = "reminders_reminder"
        constraints = [models.UniqueConstraint(fields=["seat", "turn_id", "kind"], name="one_reminder_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for player {self.player_id}"

    @property
    def opponent(self) -> Player | None:
        """Read from the game and never stored, so that a changed or erased name is not kept here."""
        return (self.seat.opponent or self.seat.game.invited) if self.seat else None


class MutedTopic(models.Model):
    """A member wants no mail about this."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="muted_topics", db_index=False)
    topic = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="one_mute_a_topic")]

    def __str__(self) -> str:
        return f"No mail about {self.topic} for player {self.player_id}"


class Subscription(models.Model):
    """A device that takes pushes. It lasts no longer than the session or the token that made it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    service = models.CharField(max_length=20, help_text="A key of PUSH_SERVICES.")
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    # Not foreign keys, which would stop a server of the release before from deleting a session or a token.
    session_key = models.CharField(max_length=40, blank=True)
    token_digest = models.CharField(max_length=64, blank=True)
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Subscription {self.pk} of player {self.player_id}"
