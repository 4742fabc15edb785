"""Asking for a review, and storing it as it grows."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.engine.chores import Json
from games.play.table import Table
from games.review.models import Review

LONGEST_GAME = 2_000
# A server renews its claims while it works. If it dies, another takes over when they lapse.
LEASE = timedelta(seconds=8)

review_requested = Signal()


def request_review(table: Table, player: Player, network: str) -> None:
    """Asking again changes nothing, unless the review failed."""
    game, now = table.game, timezone.now()
    if not table.is_over:
        raise Refusal("game_not_over", _("A game can be reviewed once it is over."))
    if game.ply > LONGEST_GAME:
        raise Refusal("too_long", _("A review takes at most %(most)d moves.") % {"most": LONGEST_GAME})
    stored = Review.objects.filter(pk=game.pk)
    if stored.exclude(due_at=None, done__lt=game.ply).exists():
        return
    rates.spend("reviewed_move", player.pk, cost=game.ply)
    rates.spend("address_reviewed_move", network, cost=game.ply)
    Review.objects.bulk_create([Review(game=game, requested_at=now)], ignore_conflicts=True)
    stored.filter(due_at=None, done__lt=game.ply).update(due_at=now, requested_at=now)
    transaction.on_commit(lambda: review_requested.send(Review))


def claim_next() -> Review | None:
    now = timezone.now()
    due = Review.objects.filter(due_at__isnull=False, due_at__lte=now)
    while game_id := due.order_by("requested_at").values_list("pk", flat=True).first():
        if due.filter(pk=game_id).update(due_at=now + LEASE):
            return Review.objects.select_related("game").filter(pk=game_id).first()
    return None


def renew(game_ids: Collection[str]) -> None:
    Review.objects.filter(pk__in=game_ids, due_at__isnull=False).update(due_at=timezone.now() + LEASE)


def add_opinions(review: Review, more: list[Json | None]) -> bool:
    """False if the game was deleted, or another server got there first."""
    unchanged = Review.objects.filter(pk=review.pk, done=review.done)
    review.opinions, review.done = review.opinions + more, review.done + len(more)
    due_at = timezone.now() + LEASE if review.done < review.game.ply else None
    return bool(unchanged.update(opinions=review.opinions, done=review.done, due_at=due_at))


def give_up(review: Review) -> None:
    Review.objects.filter(pk=review.pk).update(due_at=None)
