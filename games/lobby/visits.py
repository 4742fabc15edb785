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
    if stale := _not_seen_since(player_ids, now - timings.VISIT_RENEWAL):
        Visit.objects.bulk_create([Visit(player_id=each, seen_at=now) for each in stale], ignore_conflicts=True)
        Visit.objects.filter(player__in=stale, seen_at__lt=now).update(seen_at=now)  # Unless it is held by now.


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
    Visit.objects.bulk_create(
        [Visit(player_id=each, seen_at=HELD, held_by=SERVER_ID) for each in _not_seen_since(player_ids, HELD)],
        update_conflicts=True,
        update_fields=["seen_at", "held_by"],
        unique_fields=["player"],
    )


def release_all_but(here: Set[int]) -> None:
    if left := _held - here:
        attendance.release(Visit.objects.filter(player__in=left, held_by=SERVER_ID), timezone.now())
        _held.difference_update(left)
        outbox.announce_news(*left)  # They may have a socket on another server, which then holds them.


def _not_seen_since(player_ids: Collection[int], since: datetime) -> list[int]:
    fresh = Visit.objects.filter(player__in=player_ids, seen_at__gte=since)
    return sorted(set(player_ids) - set(fresh.values_list("player_id", flat=True)))
