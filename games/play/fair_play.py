"""The engine says nothing about a position in which two people are playing now."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.play.models import Game, Move, Seat, Status
from games.rules import VARIANTS, Rules
from games.rules.symmetry import images

_STARTS = {variant.rules.format_position(variant.rules.start()) for variant in VARIANTS.values()}
_POSITIONS_A_QUERY = 5_000


def check_not_in_play(rules: Rules[Any, Any], position: str) -> None:
    if in_play(rules, [position], games_between_people()):
        message = _("Two people are playing this position just now, so the computer keeps silent.")
        raise Refusal("in_play", message, 403)


def games_between_people() -> QuerySet[Game]:
    """One player's game on one screen is none."""
    facing_a_person = Seat.objects.filter(game=OuterRef("pk")).exclude(opponent=F("player"))
    computer = Seat.objects.filter(game=OuterRef("pk"), player__kind=Player.Kind.COMPUTER)
    # The deadline's index holds just the unfinished games.
    return Game.objects.filter(
        Exists(facing_a_person), ~Exists(computer), deadline__isnull=False, status=Status.PLAYING
    )


def in_play(rules: Rules[Any, Any], positions: Collection[str], games: QuerySet[Game]) -> set[str]:
    """Those that one of `games` has reached, in any mirror, by any rules and whoever is to move."""
    views = {position: images(rules, position) for position in set(positions) - _STARTS}
    wanted = list(set().union(*views.values()))
    # A game that is at its own start has no move, and so no position here.
    latest = Move.objects.filter(game=OuterRef("pk"), number=OuterRef("ply")).order_by().values("position")
    current = games.annotate(position=Subquery(latest)).values_list("position", flat=True)
    found: set[str] = set()
    for start in range(0, len(wanted), _POSITIONS_A_QUERY):
        found.update(current.filter(position__in=wanted[start : start + _POSITIONS_A_QUERY]))
    return {position for position, seen_as in views.items() if seen_as & found}
