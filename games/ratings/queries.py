from collections.abc import Collection

from django.db.models import Count, Sum
from django.utils import timezone

from accounts.models import Player
from games.play.history import RESULTS
from games.ratings.glicko import Skill
from games.ratings.models import Rating

LEADERS = 50


def skills_of(player_ids: Collection[int]) -> dict[tuple[int, str], Skill]:
    """By player and variant. Whoever is missing is new to that variant."""
    now, ratings = timezone.now(), Rating.objects.filter(player__in=player_ids).defer("chart")
    return {(row.player_id, row.variant): row.skill_at(now) for row in ratings}


def leaderboard(variant: str) -> list[Rating]:
    established = Rating.objects.filter(variant=variant, established_until__gt=timezone.now(), player__is_active=True)
    return list(established.select_related("player").defer("chart").order_by("-rating")[:LEADERS])


def results_by_side(player: Player) -> list[dict[str, object]]:
    sums = player.tallies.values("side").annotate(won=Sum("win"), drawn=Sum("draw"), lost=Sum("loss"))
    return [dict(row) for row in sums.order_by("side")]


def score_against(player: Player, opponent: Player) -> dict[str, int]:
    counts = {result: Count("pk", filter=condition) for result, condition in RESULTS.items()}
    return player.seats.filter(opponent=opponent).aggregate(**counts)
