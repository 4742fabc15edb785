from django.conf import settings
from django.db import models


class BotProfile(models.Model):
    """What a bot said of itself when it last connected."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="bot_profile"
    )
    engine = models.CharField(max_length=80, blank=True)
    terms = models.JSONField(help_text="A `terms.BotTerms`.")
    connected_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Bot {self.player_id}"
