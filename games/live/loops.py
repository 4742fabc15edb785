"""Background loops that go on after any failure."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable

from django.db import OperationalError
from prometheus_client import Counter
from redis import RedisError

logger = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]

_LOG_AGAIN_AFTER_S = 60
_logged_at: dict[tuple[str, type], float] = {}
_failures = Counter("hnefatafl_loop_failures", "Rounds of a background loop that raised", ["loop"])


async def attempt(step: Step) -> bool:
    try:
        await step()
    except Exception as error:
        _report(getattr(step, "func", step).__qualname__, error)
        return False
    return True


def _report(name: str, error: Exception) -> None:
    """Each failure is counted, but one that comes every second must not flood the log."""
    _failures.labels(name).inc()
    key, now = (name, type(error)), time.monotonic()
    if key in _logged_at and now - _logged_at[key] < _LOG_AGAIN_AFTER_S:
        return
    _logged_at[key] = now
    if isinstance(error, OperationalError | RedisError | OSError | sqlite3.OperationalError):
        logger.warning("%s failed: %s", name, error)
    else:
        logger.error("%s failed", name, exc_info=error)


async def forever(step: Step) -> None:
    """For a step that does its own waiting."""
    while True:
        if not await attempt(step):
            await asyncio.sleep(1)


async def every(seconds: float, step: Step) -> None:
    while True:
        await asyncio.gather(attempt(step), asyncio.sleep(seconds))


async def whenever(woken: asyncio.Event, step: Step, *, rest_s: float = 0) -> None:
    """Runs the step each time that `woken` is set, but no sooner than `rest_s` after the last."""
    while await woken.wait():
        woken.clear()
        await attempt(step)
        await asyncio.sleep(rest_s)
