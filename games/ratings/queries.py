from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player
from games.play.history import RESULTS
from games.ratings.glicko import Offset, Skill
from games.ratings.models import Rating, SideOffset
from games.rules import get_variant

LEADERS = 50
CONTENDING_FOR = timedelta(days=90)
RESULT_COUNTS = {result: Count("pk", filter=condition) for result, condition in RESULTS.items()}


def skills_of(player_ids: Collection[int]) -> dict[tuple[int, str], Skill]:
    """By player and variant. Whoever is missing is new to that variant."""
    now, ratings = timezone.now(), Rating.objects.filter(player__in=player_ids).defer("chart")
    return {(row.player_id, row.variant): row.skill_at(now) for row in ratings}


def _rated(variant: str, *, bots: bool) -> QuerySet[Rating]:
    return Rating.objects.filter(variant=variant, player__is_active=True, player__is_bot=bots)


def _established(variant: str) -> QuerySet[Rating]:
    return _rated(variant, bots=False).filter(established_until__gt=timezone.now())


def bot_ladder(variant: str) -> list[Rating]:
    """Provisional ratings too, as a site has few bots."""
    active = _rated(variant, bots=True).filter(rated_at__gt=timezone.now() - CONTENDING_FOR)
    return list(active.select_related("player").defer("chart").order_by("-rating")[:LEADERS])


def leaderboard(variant: str) -> list[Rating]:
    return list(_established(variant).select_related("player").defer("chart").order_by("-rating")[:LEADERS])


def contenders(variant: str) -> list[Rating]:
    """Provisional ratings that are in use, the nearest to the leaderboard first."""
    now = timezone.now()
    active = _rated(variant, bots=False).filter(rated_at__gt=now - CONTENDING_FOR)
    provisional = active.exclude(established_until__gt=now).select_related("player").defer("chart")
    return list(provisional.order_by("-games", "-rating")[:LEADERS])


def place_of(row: Rating) -> int:
    return _established(row.variant).filter(rating__gt=row.rating).count() + 1


def offset_of(variant: str) -> Offset:
    if row := SideOffset.objects.filter(variant=variant).first():
        return Offset(row.points, row.deviation)
    named = get_variant(variant)
    return Offset(named.second_side_offset, named.offset_deviation)


def results_by_side(player: Player) -> list[dict[str, object]]:
    sums = player.tallies.values("side").annotate(won=Sum("win"), drawn=Sum("draw"), lost=Sum("loss"))
    return [dict(row) for row in sums.order_by("side")]
