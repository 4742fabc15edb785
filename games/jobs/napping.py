"""Puts an idle server to sleep, and wakes it for whatever is due."""

import asyncio
from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from games.jobs.periodic import DUE_COLUMNS, SWEEPS
from games.live.database import in_database
from games.live.loops import attempt
from games.live.servers import roll
from games.live.sleep import LONGEST_NAP, sleep

# Longer than any lease, so a server stays awake while work is in hand, and can take it over from one that dies.
_WAKES_EARLY = timedelta(seconds=10)


async def nap_if_idle() -> None:
    """The sweeps run before each nap. They find what no column announces, and what a command did meanwhile."""
    if not sleep.is_idle:
        await asyncio.sleep(1)
        return
    length = timedelta()
    try:
        if all([await attempt(sweep) for sweep in SWEEPS]):
            length = await in_database(nap_length)
    finally:
        if length <= timedelta():
            sleep.wake()
    if sleep.is_idle:
        await asyncio.gather(sleep.nap(length), attempt(roll.leave))


def nap_length() -> timedelta:
    now = timezone.now()
    return min([LONGEST_NAP, *(due_at - now - _WAKES_EARLY for due_at in _earliest_times())])


def _earliest_times() -> list[datetime]:
    filled = ((model._default_manager.filter(**{f"{name}__isnull": False}), name) for model, name in DUE_COLUMNS)
    return [due_at for rows, name in filled if (due_at := rows.aggregate(first=Min(name))["first"])]
