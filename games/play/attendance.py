"""A server holds the rows of the players who are connected to it, so that they need no renewing.

A held row's `seen_at` is in the far future, and counts as present in every query. The database hears only of arriving
and leaving. What is renewed is one lease for each server, and when that lapses, its rows are released.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone

from games.live.pushes import pushes
from games.play import downtime, timings
from games.play.models import Holdable, ServerLease


def release(rows: QuerySet[Any], left_at: datetime) -> int:
    """Time away counts from `left_at`."""
    return rows.update(held_by=None, seen_at=Least("seen_at", Value(left_at)))


def renew_leases(servers: Collection[str]) -> None:
    """Also releases the rows of every server whose lease has lapsed."""
    downtime.monitor.beat_if_overdue()  # An outage lengthens the leases.
    now = timezone.now()
    leases = [ServerLease(id=server, renewed_at=now) for server in sorted(servers)]
    ServerLease.objects.bulk_create(leases, update_conflicts=True, update_fields=["renewed_at"], unique_fields=["id"])
    for lease in ServerLease.objects.filter(renewed_at__lt=now - timings.PRESENCE_LEASE):
        if release_all([lease.pk], lease.renewed_at):
            ServerLease.objects.filter(pk=lease.pk, renewed_at=lease.renewed_at).delete()


def release_strays(most: int) -> int:
    """For a server that died before its first lease was written."""
    leased = set(ServerLease.objects.values_list("pk", flat=True))
    for model in Holdable.__subclasses__():
        holders = model._default_manager.filter(held_by__isnull=False).values_list("held_by", flat=True)
        if strays := set(map(str, holders.distinct())) - leased:
            release_all(strays, timezone.now())
    return 0


def release_all(servers: Collection[str], left_at: datetime) -> bool:
    """False if it left some rows. Waiting for one that is locked could deadlock."""
    held = [model._default_manager.filter(held_by__in=servers) for model in Holdable.__subclasses__()]
    with transaction.atomic():
        free = (rows.filter(pk__in=rows.select_for_update(skip_locked=True, no_key=True).values("pk")) for rows in held)
        if sum(release(rows, left_at) for rows in free):
            # Another server may have a socket of the same player. The server itself may only have hung.
            transaction.on_commit(pushes.doubt_everywhere)
    return not any(rows.exists() for rows in held)
