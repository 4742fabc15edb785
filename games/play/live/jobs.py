"""What every server does once a second."""

import asyncio

from django.utils import timezone

from games.play import actions, downtime
from games.play.live.database import in_database
from games.play.live.repeating import every
from games.play.live.rooms import rooms
from games.play.live.socket import close_revoked


async def _beat_and_sweep() -> None:
    # Read before queueing: a move that arrived earlier is ahead of us, and is judged first.
    now = timezone.now()
    await in_database(downtime.pulse.beat)
    await in_database(actions.sweep, now)


async def run() -> None:
    await asyncio.gather(every(1, _beat_and_sweep), every(1, rooms.catch_up), every(1, close_revoked))
