import asyncio

from games.correspondence import sweeping
from games.correspondence.models import LOOK_EVERY, TOPIC
from games.jobs import periodic
from games.live.database import in_database
from games.live.loops import whenever
from games.live.pushes import pushes

_changed = asyncio.Event()


@periodic.service
async def follow_slow_games() -> None:
    async def sweep() -> None:
        await in_database(sweeping.sweep)

    pushes.listen(TOPIC, lambda topic, push: _changed.set())
    # The rest lets a player who is watching see one move arrive before the next.
    await whenever(_changed, sweep, rest_s=0.5)


@periodic.sweep(LOOK_EVERY.total_seconds())
async def look_again() -> None:
    _changed.set()
