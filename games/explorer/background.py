"""Lists the games that are queued, a few at a time."""

import asyncio
import time
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.explorer import indexing
from games.explorer.models import Listing, Unlisted
from games.jobs import periodic, runner
from games.jobs.models import enqueue
from games.live.database import in_database
from games.play.models import Game, Reason, Status

# The rest after a batch, as a multiple of the time that it took.
_REST_AMONG_PLAYERS, _REST_ALONE = 9, 0.2
_LONGEST_REST_S = 1
_IN_PLAY_FOR = timedelta(minutes=1)
_SWEEP_EVERY = timedelta(hours=1)
_MOST_ATTEMPTS = 100  # A server that is killed uses one up, and a long build may see many.


@runner.handles(indexing.JOB, most_attempts=_MOST_ATTEMPTS)
async def index(key: str) -> None:
    while True:
        began = time.monotonic()
        if not (batch := await in_database(indexing.next_batch)):
            return
        await in_database(indexing.store, batch, await asyncio.to_thread(batch.entries))
        rest = _REST_AMONG_PLAYERS if await in_database(_is_anybody_playing) else _REST_ALONE
        await asyncio.sleep(min(rest * (time.monotonic() - began), _LONGEST_REST_S))


def _is_anybody_playing() -> bool:
    return Game.objects.filter(deadline__isnull=False, turn_started_at__gt=timezone.now() - _IN_PLAY_FOR).exists()


@periodic.every(_SWEEP_EVERY.total_seconds())
async def sweep() -> None:
    await in_database(queue_missed)


def queue_missed() -> None:
    """Begins the build after an upgrade. It also finds the games that an older server finished meanwhile."""
    listed, queued = (Exists(model.objects.filter(game=OuterRef("pk"))) for model in (Listing, Unlisted))
    recent = Game.objects.filter(~listed, ~queued, status=Status.OVER, ended_at__gt=timezone.now() - 24 * _SWEEP_EVERY)
    if missed := list(
        recent.exclude(reason__in=(Reason.ABORTED, Reason.ANNULLED)).values_list("pk", flat=True)[:5_000]
    ):
        indexing.queue(missed)
    elif Unlisted.objects.exists():
        enqueue(indexing.JOB, "")
