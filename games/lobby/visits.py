"""Who is in the lobby. A socket's server holds the visit. A request leases it for some seconds."""

from collections.abc import Collection, Set
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.live.pushes import SERVER_ID
from games.lobby import timings
from games.lobby.models import Seek, Visit
from games.notices import outbox
from games.play import attendance
from games.play.timings import HELD

_held: set[int] = set()  # The players whose visits this server may be holding.


def keep_present(player_ids: Collection[int]) -> None:
    """Renews these players' live seeks, and their place among those online."""
    renew_seeks(player_ids)
    now = timezone.now()
    _note_seen(player_ids, now, None, unless_since=now - timings.VISIT_RENEWAL)


def renew_seeks(player_ids: Collection[int]) -> None:
    now = timezone.now()
    live = Seek.objects.filter(player__in=player_ids, expires_at__gt=now)
    if live.exists():
        with transaction.atomic():
            # A row that is being paired is skipped: waiting for it could deadlock.
            free = list(live.select_for_update(skip_locked=True).values_list("pk", flat=True))
            Seek.objects.filter(pk__in=free).update(expires_at=now + timings.SEEK_LEASE)


def hold(player_ids: Collection[int]) -> None:
    _held.update(player_ids)
    _note_seen(player_ids, HELD, SERVER_ID, unless_since=HELD)


def release_all_but(here: Set[int]) -> None:
    if left := _held - here:
        attendance.release(Visit.objects.filter(player__in=left, held_by=SERVER_ID), timezone.now())
        _held.difference_update(left)
        outbox.announce_news(*left)  # They may have a socket on another server, which then holds them.


def _note_seen(player_ids: Collection[int], at: datetime, server: str | None, *, unless_since: datetime) -> None:
    fresh = Visit.objects.filter(player__in=player_ids, seen_at__gte=unless_since)
    if stale := sorted(set(player_ids) - set(fresh.values_list("player_id", flat=True))):
        Visit.objects.bulk_create(
            [Visit(player_id=player_id, seen_at=at, held_by=server) for player_id in stale],
            update_conflicts=True,
            update_fields=["seen_at", "held_by"],
            unique_fields=["player"],
        )
