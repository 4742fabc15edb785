"""Whether this server is asleep. It sleeps while nobody is connected and nothing is due, and its loops then wait."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.utils import timezone

from games.live.loops import Step, attempt

# Longer than a seek or a seat stays present after its player has gone, so that what follows from leaving is done.
IDLE_AFTER_S = 20
LONGEST_NAP = timedelta(seconds=30)


class Sleep:
    def __init__(self) -> None:
        self._awake = asyncio.Event()
        self._awake.set()
        self._connections = 0
        self._active_at = time.monotonic()
        self._nap_ends_at: datetime | None = None

    @property
    def is_asleep(self) -> bool:
        return not self._awake.is_set()

    @property
    def is_idle(self) -> bool:
        return not self._connections and time.monotonic() - self._active_at > IDLE_AFTER_S

    @property
    def napped_until(self) -> datetime | None:
        """The server was up until then, though it gave no sign. A machine that is suspended overruns its nap."""
        return self._nap_ends_at and min(self._nap_ends_at, timezone.now())

    @contextmanager
    def connection(self) -> Iterator[None]:
        self._connections += 1
        self.wake()
        try:
            yield
        finally:
            self._connections -= 1
            self._active_at = time.monotonic()

    def wake(self) -> None:
        self._active_at = time.monotonic()
        if self.is_asleep:
            self._nap_ends_at = self.napped_until
            self._awake.set()

    async def nap(self, length: timedelta) -> None:
        """Returns early if the server is woken. Otherwise it is still asleep afterwards."""
        if not self.is_idle:
            return
        self._awake.clear()
        self._nap_ends_at = timezone.now() + length
        with suppress(TimeoutError):
            await asyncio.wait_for(self._awake.wait(), length.total_seconds())

    async def until_awake(self) -> None:
        await self._awake.wait()


sleep = Sleep()


async def while_awake(seconds: float, step: Step) -> None:
    """Calls the step at this interval, whether or not its last call failed."""
    while True:
        await sleep.until_awake()
        due_at = time.monotonic() + seconds
        await attempt(step)
        await asyncio.sleep(due_at - time.monotonic())
