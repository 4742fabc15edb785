"""Runs the stored jobs, oldest first, on whichever server claims each."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import prometheus_client
from django.db.models import F
from django.utils import timezone

from games.jobs.models import TOPIC, Job
from games.jobs.queue import QueueDown
from games.jobs.requests import Failed, Lost
from games.live.database import in_database
from games.live.loops import attempt, whenever
from games.live.pushes import pushes
from games.live.quarantine import OUTAGES
from games.live.sleep import sleep, while_awake

logger = logging.getLogger(__name__)

Handler = Callable[[str], Awaitable[None]]

# A server renews its claims while it works. If it dies, another takes over when they lapse.
LEASE = timedelta(seconds=8)
MOST_ATTEMPTS = 3
# A deploy can interrupt healthy work several times. Work that kills its server or worker must be given up all the same.
MOST_INTERRUPTIONS = 10
_LONGEST_WAIT = timedelta(minutes=30)

given_up = prometheus_client.Counter("hnefatafl_work_given_up", "Work that failed at every attempt", ["kind"])


@dataclass(frozen=True)
class JobKind:
    handle: Handler  # It is given the job's key, and must be safe to run again.
    at_once: int = 1  # On each server.
    most_attempts: int = MOST_ATTEMPTS  # For Failed. Any other exception is a bug, and gets the usual number.
    first_wait: timedelta = timedelta(seconds=2)  # It doubles with each failed attempt.
    most_interruptions: int = MOST_INTERRUPTIONS

    def attempts_allowed(self, error: Exception) -> int:
        if isinstance(error, Lost):
            return max(self.most_attempts, self.most_interruptions)
        return self.most_attempts if isinstance(error, Failed) else MOST_ATTEMPTS


KINDS: dict[str, JobKind] = {}


def handles(kind: str, **options: Any) -> Callable[[Handler], Handler]:
    """Declares a kind of job. The options are JobKind's."""
    return lambda handle: KINDS.setdefault(kind, JobKind(handle, **options)).handle


class Runner:
    def __init__(self) -> None:
        self._in_hand: set[Job] = set()
        self._woken = asyncio.Event()

    async def run(self) -> None:
        pushes.listen(TOPIC, self._wake)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(while_awake(LEASE.total_seconds() / 4, self._renew))
            await whenever(self._woken, partial(self._start_due, tasks))

    def _wake(self, topic: str, push: Any) -> None:
        sleep.wake()
        self._woken.set()

    async def _start_due(self, tasks: asyncio.TaskGroup) -> None:
        while job := await in_database(claim_next, self._kinds_with_room()):
            if job not in self._in_hand:  # After an outage, our own lease may have lapsed.
                self._in_hand.add(job)
                tasks.create_task(attempt(partial(self._run, job)))

    def _kinds_with_room(self) -> list[str]:
        running = Counter(job.kind for job in self._in_hand)
        return [name for name, kind in KINDS.items() if running[name] < kind.at_once]

    async def _run(self, job: Job) -> None:
        try:
            await run_job(job)
        finally:
            self._in_hand.discard(job)
            self._woken.set()

    async def _renew(self) -> None:
        if held := [job.pk for job in self._in_hand]:
            until = timezone.now() + LEASE
            await in_database(lambda: Job.objects.filter(pk__in=held, due_at__lt=until).update(due_at=until))


async def announce_due_jobs() -> None:
    """For a job that was delayed, or whose push or server was lost."""
    if await in_database(Job.objects.filter(due_at__lte=timezone.now()).exists):
        pushes.publish(TOPIC, {})


def claim_next(kinds: Collection[str]) -> Job | None:
    """The attempt is counted now, so that a job which kills its server is given up too."""
    now = timezone.now()
    due = Job.objects.filter(kind__in=kinds, due_at__lte=now)
    while job := due.order_by("requested_at").first():
        if due.filter(pk=job.pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
            job.attempts += 1
            return job
    return None


async def run_job(job: Job) -> None:
    kind = KINDS[job.kind]
    try:
        if job.attempts > kind.attempts_allowed(stopped := Lost("Its server stopped at every attempt.")):
            raise stopped
        await kind.handle(job.key)
    except (QueueDown, *OUTAGES, asyncio.CancelledError):  # Neither an outage nor an orderly stop is the job's fault.
        await in_database(_release, job)
        raise
    except Exception as error:
        await in_database(_note_failure, job, error)
    else:
        await in_database(_finish, job)


def _release(job: Job) -> None:
    retry_at = timezone.now() + KINDS[job.kind].first_wait
    Job.objects.filter(pk=job.pk, attempts__gt=0).exclude(due_at=None).update(
        due_at=retry_at, attempts=F("attempts") - 1
    )


def _note_failure(job: Job, error: Exception) -> None:
    kind, row = KINDS[job.kind], Job.objects.filter(pk=job.pk)
    is_expected = isinstance(error, Failed)
    logger.warning("The job %s failed: %s", job, error, exc_info=None if is_expected else error)
    attempts = row.values_list("attempts", flat=True).first() or 1  # Progress may have reset the count.
    doublings = 0 if isinstance(error, Lost) else min(attempts - 1, 20)
    retry_at: datetime | None = timezone.now() + min(kind.first_wait * 2**doublings, _LONGEST_WAIT)
    if attempts >= kind.attempts_allowed(error):
        logger.warning("The job %s is given up.", job)
        given_up.labels(job.kind).inc()
        retry_at = None
    row.update(due_at=retry_at, last_error=(str(error) if is_expected else repr(error))[:500])


def _finish(job: Job) -> None:
    row = Job.objects.filter(pk=job.pk)
    if not row.filter(requested_at=job.requested_at).delete()[0]:  # It was asked for again while it ran.
        row.update(due_at=timezone.now(), attempts=0)
