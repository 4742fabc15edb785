"""Has the workers do a chore, and waits for its result."""

import asyncio
import secrets
import time
from dataclasses import dataclass
from functools import cache

from django.conf import settings

from games.engine.chores import Chore, ChoreQueue, Json, Routine
from games.play.live.repeating import every, forever

# By kind. An app adds its own when it is ready. Each should take a tenth of a second or so, as a game's
# search waits for the chore in hand, and none may touch the database.
ROUTINES: dict[str, Routine] = {}

# A chore that has left the queue and has no result by now went down with its worker, or with Redis.
LOST_AFTER_S = 10
_COLLECT_EVERY_S = 0.02


class ChoreFailed(Exception):
    """Its routine raised an exception, which the worker has logged."""


@cache
def chore_queue() -> ChoreQueue:
    return ChoreQueue(settings.REDIS_URL, settings.DATA_DIR)


@dataclass
class _Awaited:
    chore: Chore
    is_urgent: bool
    result: asyncio.Future[Json | None]
    queued_at: float  # When it was last seen in the queue.


class Errands:
    """The chores that this server is waiting for. One poll serves them all."""

    def __init__(self) -> None:
        self._awaited: dict[str, _Awaited] = {}
        self._has_asked = asyncio.Event()

    async def do(self, kind: str, task: Json, *, is_urgent: bool = False) -> Json:
        """Waits for as long as there is no worker. Urgent chores go before the others, though after all games."""
        chore = Chore(secrets.token_hex(8), kind, task)
        await asyncio.to_thread(chore_queue().ask, chore, is_urgent=is_urgent)
        awaited = _Awaited(chore, is_urgent, asyncio.get_running_loop().create_future(), time.monotonic())
        self._awaited[chore.id] = awaited
        self._has_asked.set()
        if (result := await awaited.result) is None:
            raise ChoreFailed(kind)
        return result

    async def run(self) -> None:
        await asyncio.gather(forever(self._collect), every(LOST_AFTER_S / 4, self._ask_again_if_lost))

    async def _collect(self) -> None:
        await self._has_asked.wait()
        await asyncio.sleep(_COLLECT_EVERY_S)
        if not self._awaited:
            self._has_asked.clear()
            return
        # Results that nobody wants any more are collected too, or SQLite would keep them.
        for chore_id, result in (await asyncio.to_thread(chore_queue().collect, list(self._awaited))).items():
            if (awaited := self._awaited.pop(chore_id, None)) and not awaited.result.cancelled():
                awaited.result.set_result(result)

    async def _ask_again_if_lost(self) -> None:
        if not (watched := list(self._awaited.values())):
            return
        waiting = await asyncio.to_thread(chore_queue().waiting_ids)
        now = time.monotonic()
        for awaited in watched:
            if awaited.chore.id in waiting:
                awaited.queued_at = now
            elif now - awaited.queued_at > LOST_AFTER_S:
                awaited.queued_at = now
                if awaited.result.done():
                    self._awaited.pop(awaited.chore.id, None)
                else:
                    await asyncio.to_thread(chore_queue().ask, awaited.chore, is_urgent=awaited.is_urgent)


errands = Errands()
