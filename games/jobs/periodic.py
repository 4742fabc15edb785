"""What every server runs and measures beside its requests. A feature declares its share in a module `background`."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Literal

from django.db.models import Model

from games.live import loops
from games.live.servers import leader
from games.live.sleep import while_awake

SWEEPS: list[loops.Step] = []
DUE_COLUMNS: list[tuple[type[Model], str]] = []
_services: list[loops.Step] = []


def service(run: loops.Step) -> loops.Step:
    """Declares a coroutine function that runs for as long as the server does."""
    _services.append(run)
    return run


def every(seconds: float) -> Callable[[loops.Step], loops.Step]:
    """Declares a coroutine function that every server calls at this interval, even while asleep."""

    def declare(step: loops.Step) -> loops.Step:
        service(partial(loops.every, seconds, step))
        return step

    return declare


def sweep(seconds: float) -> Callable[[loops.Step], loops.Step]:
    """As `every`, for work on the whole site. Only the leader calls it, and a sleeping server between its naps."""

    def declare(step: loops.Step) -> loops.Step:
        @wraps(step)
        async def if_leading() -> None:
            if leader.is_here:
                await step()

        SWEEPS.append(step)
        service(partial(while_awake, seconds, if_leading))
        return step

    return declare


def wake_for(model: type[Model], column: str) -> None:
    """Declares a column of times at which a sweep has work, so that no server sleeps through one. Index it."""
    DUE_COLUMNS.append((model, column))


async def run_all() -> None:
    await asyncio.gather(*(run() for run in _services))


@dataclass(frozen=True)
class SiteGauge:
    """Decorates a function that reads a figure from a part of the site at each scrape."""

    name: str
    description: str
    part: Literal["database", "queue"] = "database"
    when_down: float | None = None  # None leaves the figure out while its part is down, as a zero would mislead.

    def __call__(self, read: Callable[[], float]) -> None:
        SITE_GAUGES[self] = read


SITE_GAUGES: dict[SiteGauge, Callable[[], float]] = {}
