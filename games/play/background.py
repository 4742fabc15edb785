"""What the servers do for their games every second or so."""

from django.utils import timezone

from games.jobs import clearing, periodic
from games.live import revocations
from games.live.database import among_moves, in_database
from games.live.pushes import SERVER_ID, pushes
from games.live.servers import leader, roll
from games.live.sleep import sleep, while_awake
from games.play import actions, attendance, downtime, timings
from games.play.models import Game, Status
from games.play.room import rooms

_MANY_SERVERS = 5

periodic.service(rooms.run)
periodic.service(revocations.follow_revocations)
periodic.sweep(1)(revocations.announce_revoked)
periodic.wake_for(Game, "deadline")
clearing.batch(attendance.release_strays)


@periodic.service
async def keep_beating() -> None:
    async def beat_if_due() -> None:
        has_many = len(roll.alive) >= _MANY_SERVERS
        pause = timings.QUICK_BEAT / 2 if has_many else timings.BEAT - timings.QUICK_BEAT / 2
        if downtime.monitor.knows_of_outage or (leader.is_here and downtime.monitor.silence > pause):
            await among_moves(downtime.monitor.beat)

    pushes.listen(downtime.TOPIC, downtime.monitor.hear)
    await while_awake(timings.QUICK_BEAT.total_seconds(), beat_if_due)


@periodic.sweep(1)
async def end_overdue_games() -> None:
    # Take the time before queueing for a thread. Any move that arrived earlier is then ahead of the sweep.
    now = timezone.now()
    await among_moves(downtime.monitor.beat if sleep.is_idle else downtime.monitor.beat_if_overdue)
    await among_moves(actions.sweep, now)


@periodic.sweep(2)
async def renew_leases() -> None:
    await in_database(attendance.renew_leases, set() if sleep.is_asleep else roll.alive)


@periodic.service
async def keep_own_lease() -> None:
    async def renew_if_unlisted() -> None:
        if roll.is_cut_off and not leader.is_here:  # As when Redis carries pushes, but takes no writes.
            await in_database(attendance.renew_leases, {SERVER_ID})

    await while_awake(2, renew_if_unlisted)


@periodic.SiteGauge("hnefatafl_games_playing", "Games begun and not over.")
def count_playing() -> int:
    # Every unfinished game has a deadline, and that index leaves the finished ones out.
    return Game.objects.filter(deadline__isnull=False, status=Status.PLAYING).count()
