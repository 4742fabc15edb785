"""Time during which no server ran is charged to nobody."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, F, Value
from django.utils import timezone

from games.play import timings
from games.play.models import Game, Heartbeat, Seat, Status


@transaction.atomic
def beat() -> None:
    """Says that the site is up. The first server back from an outage moves every deadline by its length."""
    heart, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"beat_at": timezone.now()})
    now = timezone.now()
    if now - heart.beat_at > timings.DOWN_AFTER:
        _forgive(heart.beat_at, now)
    heart.beat_at = now
    heart.save(update_fields=["beat_at"])


def _forgive(down_at: datetime, now: datetime) -> None:
    gap = now - down_at
    live = Game.objects.filter(deadline__isnull=False)
    # A turn that began after the last beat has lost less than the whole gap, and begins again.
    live.filter(turn_started_at__gt=down_at).update(
        deadline=F("deadline") + (Value(now, DateTimeField()) - F("turn_started_at")),
        turn_started_at=now,
        version=F("version") + 1,
    )
    live.filter(turn_started_at__lte=down_at).update(
        deadline=F("deadline") + gap, turn_started_at=F("turn_started_at") + gap, version=F("version") + 1
    )
    seats = Seat.objects.filter(game__in=live.filter(status=Status.PLAYING))
    seats.filter(seen_at__gt=down_at).update(seen_at=now)
    seats.filter(seen_at__lte=down_at).update(seen_at=F("seen_at") + gap)


class Pulse:
    """This server's own beats."""

    def __init__(self) -> None:
        self._beat_at: datetime | None = None

    def beat(self) -> None:
        beat()
        self._beat_at = timezone.now()

    @property
    def silence(self) -> timedelta:
        return timezone.now() - self._beat_at if self._beat_at else timedelta(0)

    def catch_up(self) -> None:
        """After an outage, an action may reach the database before the next beat does."""
        if self.silence > timings.DOWN_AFTER:
            self.beat()


pulse = Pulse()
