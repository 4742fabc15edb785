"""What every server does once a second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.db import OperationalError
from django.utils import timezone
from redis import RedisError

from games.play import actions, downtime
from games.play.live.database import in_database
from games.play.live.rooms import rooms

logger = logging.getLogger(__name__)


async def attempt(job: Callable[[], Awaitable[None]]) -> bool:
    """Runs a job that will be tried again, so no failure may end the loop around it."""
    try:
        await job()
    except (OperationalError, RedisError) as error:
        logger.warning("%s failed: %s", job.__qualname__, error)
    except Exception:
        logger.exception("%s failed", job.__qualname__)
    else:
        return True
    return False


async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.gather(attempt(job), asyncio.sleep(seconds))


async def _beat_and_sweep() -> None:
    # Read before queueing: a move that arrived earlier is ahead of us, and is judged first.
    now = timezone.now()
    await in_database(downtime.beat)
    await in_database(actions.sweep, now)


async def run() -> None:
    await asyncio.gather(every(1, _beat_and_sweep), every(1, rooms.catch_up))
