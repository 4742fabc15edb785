from django.db import models, transaction

from games.jobs.models import Progress
from games.jobs.queue import Json
from games.play.models import Game
from games.review.signals import review_done


class Review(Progress):
    """The engine's opinions of a finished game. What they amount to is worked out when they are read."""

    JOB = "review"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    opinions = models.JSONField(default=list, help_text="One for each move so far. Null for a throw or a pass.")
    engine = models.PositiveSmallIntegerField(db_default=1, help_text="The version of the engine that gave them.")

    def __str__(self) -> str:
        return f"Review of {self.game_id}"

    @transaction.atomic
    def add_opinions(self, more: list[Json | None]) -> bool:
        self.opinions += more
        is_stored = self.advance(len(more), opinions=self.opinions)
        if is_stored and self.done == self.game.ply:
            review_done.send(Review, game=self.game)
        return is_stored
