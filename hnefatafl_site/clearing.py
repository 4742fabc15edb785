"""Clears away what nobody will come back for. Every server does it, a short transaction at a time."""

import asyncio
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import ForeignObjectRel
from django.utils import timezone

from accounts import keeping
from accounts.models import Player, Token
from games.lobby.models import Visit
from games.play.live.database import in_database
from games.play.live.repeating import every

BATCH = 200
_MOST_BATCHES = 1000
_REST_S = 0.2  # Between batches, as SQLite's one writer has moves to store.
_EVERY_S = 60 * 60


@transaction.atomic
def clear_guests() -> int:
    """Returns how many it looked at. Those that stay get a new term, so that no batch meets them again."""
    now = timezone.now()
    due = Player.objects.filter(kind=Player.Kind.GUEST, kept_until__lt=now).order_by("kept_until")
    ids = set(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
    if not ids:
        return 0
    # A lobby's socket may stay open for longer than a token's term.
    visits = Visit.objects.filter(player__in=ids, seen_at__gt=now - keeping.BY_TOKEN)
    staying = _referred_to(ids) | set(visits.values_list("player", flat=True))
    Player.objects.filter(pk__in=staying).update(kept_until=now + keeping.IN_A_BROWSER)
    Player.objects.filter(pk__in=ids - staying).delete()
    return len(ids)


def _referred_to(player_ids: set[int]) -> set[int]:
    """By a seat, a seek, a block, a report, or any table that is yet to come."""
    found: set[int] = set()
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model not in (Token, Visit):
            model: Any = relation.related_model
            rows = model._base_manager.filter(**{f"{relation.field.name}__in": player_ids})
            found.update(rows.order_by().values_list(relation.field.name, flat=True).distinct())
    return found


def clear_sessions() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    return expired.filter(pk__in=expired.values("pk")[:BATCH]).delete()[0]


def clear_cache() -> int:
    # Django culls this table only once it is full, and has no model for it.
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    stale = f"SELECT cache_key FROM {table} WHERE expires < %s LIMIT %s"
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE expires < %s AND cache_key IN ({stale})", [now, now, BATCH])
        return int(cursor.rowcount)


async def clear() -> None:
    for clear_batch in (clear_guests, clear_sessions, clear_cache):
        for _batch in range(_MOST_BATCHES):
            if await in_database(clear_batch) < BATCH:
                break
            await asyncio.sleep(_REST_S)


async def run() -> None:
    await every(_EVERY_S, clear)
