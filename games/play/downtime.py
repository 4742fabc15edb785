"""Stops the clocks in an outage, which is any time when no server ran, or none could use the database."""

from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Case, DateTimeField, F, Value, When
from django.db.models.functions import Least
from django.utils import timezone

from games.live.pushes import SERVER_ID, pushes
from games.live.servers import leader
from games.live.sleep import sleep
from games.play import timings
from games.play.models import Game, Heartbeat, Seat, ServerLease, Status
from games.play.signals import game_changed

TOPIC = "beats"


def _locked_heartbeat() -> Heartbeat:
    return Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"beat_at": timezone.now()})[0]


def _up_until(beat_at: datetime) -> datetime:
    """A nap is no outage: the server would have answered."""
    return max(beat_at, sleep.napped_until or beat_at)


def _renew(heartbeat: Heartbeat, *, knows_of_outage: bool) -> None:
    now = timezone.now()
    # A nap proves nothing if the database was lost, or if a server with players has missed its beats.
    up_at = _up_until(heartbeat.beat_at) if heartbeat.is_before_nap and not knows_of_outage else heartbeat.beat_at
    if now - up_at > (timings.SHORTEST_OUTAGE if knows_of_outage else timings.DOWN_AFTER):
        _refund(up_at, now)
        if (done_at := timezone.now()) - now > timings.DOWN_AFTER:
            # The refund took so long that it was an outage itself. If the next beat refunded it, that would be
            # just as slow, and so on without end.
            _refund(now, done_at)
            now = timezone.now()
    heartbeat.beat_at = now
    if sleep.is_idle:
        heartbeat.nap_began_at = now
    heartbeat.save(update_fields=["beat_at", "nap_began_at"])


def _refund(down_at: datetime, up_at: datetime) -> None:
    gap, up = up_at - down_at, Value(up_at, DateTimeField())
    live = Game.objects.filter(deadline__isnull=False, paused_at=None)
    if gap <= timings.DOWN_AFTER:
        # So short a gap matters only in real time, and most unfinished games are slow ones.
        live = live.filter(status=Status.PLAYING, time_control__isnull=False, is_correspondence=False)
    # This must be one statement. With two, a move delayed by the outage could land between them, and miss both.
    live.filter(turn_started_at__lt=up_at).update(
        # A turn that began after the last beat has lost less than the whole gap, and begins again.
        deadline=Case(
            When(turn_started_at__gt=down_at, then=F("deadline") + (up - F("turn_started_at"))),
            default=F("deadline") + gap,
        ),
        turn_started_at=Least(F("turn_started_at") + gap, up),
        version=F("version") + 1,
    )
    seats = Seat.objects.filter(game__in=live.filter(status=Status.PLAYING), seen_at__lt=up_at)
    # A locked seat is being renewed anyway, and waiting for it could deadlock.
    free = seats.select_for_update(skip_locked=True).values("pk")
    Seat.objects.filter(pk__in=free).update(seen_at=Least(F("seen_at") + gap, up))
    ServerLease.objects.filter(renewed_at__lt=up_at).update(renewed_at=Least(F("renewed_at") + gap, up))
    transaction.on_commit(pushes.doubt_everywhere)


def raise_doubt(**kwargs: Any) -> None:
    """For a process that cannot push. The leader finds a beat that it has not heard, and has all rooms read."""
    tick = timedelta(microseconds=1)
    Heartbeat.objects.update(beat_at=F("beat_at") + tick, nap_began_at=F("nap_began_at") + tick)


def raise_doubt_after_changes() -> None:
    game_changed.connect(raise_doubt)


def _broken_connections() -> int:
    pool = getattr(connection, "pool", None)
    return int(pool.get_stats().get("returns_bad", 0)) if pool else 0


class OutageMonitor:
    """Writes this server's heartbeats and hears the others', and so detects outages.

    A restart of a server, or of Postgres, can be too quick to tell from the pause between two beats. So a server that
    has just started, or has lost the database, takes all the time since anybody's last beat for an outage. If another
    was serving after all, the players gain a second at most.
    """

    def __init__(self) -> None:
        self._beat_at: datetime | None = None
        self._was_out = True
        self._was_refused = False
        self._known_broken = 0

    def beat(self) -> None:
        """Records that the site is up. The first server back from an outage moves every deadline by its length."""
        if self._was_refused and self.silence <= timings.SHORTEST_OUTAGE:
            return  # So early a beat would refund nothing, and yet end the outage.
        try:
            with transaction.atomic():
                heartbeat = _locked_heartbeat()
                broken, was_heard = _broken_connections(), heartbeat.beat_at == self._beat_at
                _renew(heartbeat, knows_of_outage=self.knows_of_outage)
        except DatabaseError:
            self._was_out = True
            raise
        # The first beat comes before the server listens, so its outage lasts until the second.
        self._was_out, self._was_refused = self._beat_at is None, False
        # Keep the time that was written, not the present one, as the commit itself may have hung.
        self._beat_at, self._known_broken = heartbeat.beat_at, broken
        pushes.publish(TOPIC, {"at": heartbeat.beat_at.isoformat(), "by": None if sleep.is_asleep else SERVER_ID})
        if not was_heard:
            # A server whose pushes do not reach us made the beat before, as an older one does during an upgrade.
            pushes.doubt_everywhere()

    def note_refusal(self) -> None:
        """A disk may have room for a beat, and none for a move. The outage then lasts until a refund fits."""
        self._was_refused = self._beat_at is not None

    def hear(self, topic: str, push: Any) -> None:
        beat_at = datetime.fromisoformat(push["at"])
        self._beat_at = max(self._beat_at or beat_at, beat_at)
        if push["by"]:
            leader.note_beat(push["by"])

    @property
    def knows_of_outage(self) -> bool:
        return self._was_out or self._was_refused or _broken_connections() != self._known_broken

    @property
    def silence(self) -> timedelta:
        return timezone.now() - self._beat_at if self._beat_at else timedelta(0)

    @property
    def silence_while_awake(self) -> timedelta:
        return timezone.now() - _up_until(self._beat_at) if self._beat_at else timedelta(0)

    def beat_if_overdue(self) -> None:
        """After an outage, an action may reach the database before the next beat does."""
        if self._beat_at and (self.silence > timings.DOWN_AFTER or self.knows_of_outage):
            self.beat()


monitor = OutageMonitor()
