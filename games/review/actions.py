"""Asking for a review."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.engine.version import ENGINE_VERSION
from games.jobs.models import enqueue
from games.play.table import Table
from games.review.models import Review

LONGEST_GAME = 2_000

_PLAYER_MOVES = rates.Rate("reviewed_move", "10000/hour")
_ADDRESS_MOVES = rates.Rate("address_reviewed_move", "40000/hour")


def request_review(table: Table, player: Player, network: str, *, refresh: bool = False) -> None:
    """Asking again changes nothing, unless the review failed, or `refresh` finds that an earlier engine made it."""
    game = table.game
    if not table.is_over:
        raise Refusal("game_not_over", _("A game can be reviewed once it is over."))
    if game.ply > LONGEST_GAME:
        raise Refusal("too_long", _("A review takes at most %(most)d moves.") % {"most": LONGEST_GAME})
    review = Review.objects.defer("opinions").filter(pk=game.pk).first()
    if review and review.status(game.ply) != "failed" and not (refresh and review.engine < ENGINE_VERSION):
        return
    _PLAYER_MOVES.spend(player.pk, cost=game.ply)
    _ADDRESS_MOVES.spend(network, cost=game.ply)
    with transaction.atomic():
        # Two engines' opinions are never mixed, as their chances differ.
        Review.objects.filter(pk=game.pk, engine__lt=ENGINE_VERSION).delete()
        fresh = Review(game=game, requested_at=timezone.now(), engine=ENGINE_VERSION)
        Review.objects.bulk_create([fresh], ignore_conflicts=True)
        enqueue(Review.JOB, game.pk)
