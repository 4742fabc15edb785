"""Background loops that no failure ends."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]


async def attempt(job: Job) -> bool:
    name = getattr(job, "func", job).__qualname__
    try:
        await job()
    except (OperationalError, RedisError, OSError) as error:
        logger.warning("%s failed: %s", name, error)
    except Exception:
        logger.exception("%s failed", name)
    else:
        return True
    return False


async def forever(job: Job) -> None:
    """For a job that does its own waiting."""
    while True:
        if not await attempt(job):
            await asyncio.sleep(1)


async def every(seconds: float, job: Job) -> None:
    while True:
        await asyncio.gather(attempt(job), asyncio.sleep(seconds))


async def whenever(stirred: asyncio.Event, job: Job, *, at_latest_s: float, rest_s: float = 0) -> None:
    while True:
        stirred.clear()
        await attempt(job)
        await asyncio.sleep(rest_s)
        with suppress(TimeoutError):
            await asyncio.wait_for(stirred.wait(), at_latest_s - rest_s)
