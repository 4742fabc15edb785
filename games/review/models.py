from django.db import models
from django.db.models import Q

from games.bots.backlog import Job
from games.play.models import Game


class Review(Job):
    """The engine's opinions of a finished game. What they amount to is worked out when they are read."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    opinions = models.JSONField(default=list, help_text="One for each move so far. Null for a throw or a pass.")

    class Meta:
        indexes = [models.Index(fields=["requested_at"], condition=Q(due_at__isnull=False), name="review_unfinished")]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"
