"""Runs the director as a job, one for each event, and wakes it when an event's time has come."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from django.db import transaction
from django.utils import timezone

from games.events.changes import JOB, wake_director
from games.events.director import LOOK_AGAIN_LIVE, Director
from games.events.models import Event
from games.events.room import rooms
from games.jobs import periodic, runner
from games.live.database import in_database, query_and_release

Result = TypeVar("Result")

_MOST_A_SWEEP = 100
# A look costs the same however much it finds, so it pays to let changes gather.
_REST_AFTER_LOOKING, _REST_AFTER_A_STEP, _LONGEST_REST_S = 20, 3, 1
_MOST_ATTEMPTS = 100  # A server that is killed uses one up, and is no fault of the event's.

periodic.service(rooms.run)
periodic.wake_for(Event, "due_at")


@runner.handles(JOB, at_once=8, most_attempts=_MOST_ATTEMPTS)
async def direct(event_id: str) -> None:
    director = Director(event_id)
    # Pairing is not done in a database thread: with SQLite there is only one, and every move needs it.
    while steps := await _then_rest(query_and_release(director.due_steps), _REST_AFTER_LOOKING):
        for step in steps:
            await _then_rest(in_database(step), _REST_AFTER_A_STEP)


async def _then_rest(work: Awaitable[Result], times_as_long: int) -> Result:
    """So that a large event leaves most of a server's time to the games, and more of it the busier the server is."""
    began = time.monotonic()
    result = await work
    await asyncio.sleep(min(times_as_long * (time.monotonic() - began), _LONGEST_REST_S))
    return result


@periodic.sweep(1)
async def wake_due_events() -> None:
    await in_database(sweep)


def sweep() -> None:
    due = Event.objects.filter(due_at__lte=timezone.now())
    for event_id in due.order_by("due_at").values_list("pk", flat=True)[:_MOST_A_SWEEP]:
        with transaction.atomic():
            # The director sets the true time. This one stands if its job fails.
            if due.filter(pk=event_id).update(due_at=timezone.now() + LOOK_AGAIN_LIVE):
                wake_director(event_id)
