from datetime import timedelta

from django.conf import settings
from django.db import models

from games.play.models import Seat

TOPIC = "correspondence"  # A change wakes the sweeps on its own server. The leader also looks every few seconds.
LOOK_EVERY = timedelta(seconds=5)


class Note(models.Model):
    """It belongs to a seat, and so follows the game when a guest's games become a member's."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="note")
    text = models.TextField()
    revision = models.PositiveIntegerField(help_text="Rises with each change.")

    def __str__(self) -> str:
        return f"Note of seat {self.seat_id}"


class Plan(models.Model):
    """A player's conditional moves in one game. The row is deleted with its last line."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="plan")
    turn_id = models.PositiveIntegerField(help_text="Of the position that the lines start from.")
    lines = models.JSONField(help_text="Each is a list of both sides' moves.")

    def __str__(self) -> str:
        return f"Plan of seat {self.seat_id}"


class Holiday(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True, help_text="Ending it early changes this.")

    def __str__(self) -> str:
        return f"Holiday {self.pk} of player {self.player_id}"
