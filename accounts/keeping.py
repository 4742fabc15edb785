"""How long a guest without games is kept. Each use starts the time afresh."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player

IN_A_BROWSER = timedelta(days=366)  # It outlasts the cookie.
BY_TOKEN = timedelta(days=30)
SLACK = timedelta(days=1)  # So that a guest costs one write a day.


def keep(player: Player | None, span: timedelta) -> Player | None:
    """Returns the player, or None for a guest who has been cleared away since they were read."""
    due = timezone.now() + span
    if player is None or not player.is_guest or (player.kept_until and player.kept_until >= due):
        return player
    player.kept_until = due + SLACK
    return player if Player.objects.filter(pk=player.pk).update(kept_until=player.kept_until) else None
