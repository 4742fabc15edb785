"""Sees the queued reviews through, oldest first."""

import asyncio
from typing import Any

from games.bots.chores import ChoreFailed, errands
from games.engine.chores import Json
from games.play.live.database import in_database
from games.play.live.repeating import every, whenever
from games.review import actions, opinions
from games.review.models import Review
from games.review.tasks import tasks_for

# So a server keeps up to 16 workers busy, and one long review does not hold up all the others.
_AT_ONCE, _MOVES_A_BATCH = 2, 8


class Reviewer:
    def __init__(self) -> None:
        self._in_hand: set[str] = set()
        self._stirs = [asyncio.Event() for _ in range(_AT_ONCE)]
        self._loop = asyncio.get_running_loop()

    async def run(self) -> None:
        actions.review_requested.connect(self._notice)
        lanes = (whenever(stirred, self._review_all, at_latest_s=2) for stirred in self._stirs)
        await asyncio.gather(*lanes, every(actions.LEASE.total_seconds() / 4, self._renew))

    def _notice(self, **kwargs: Any) -> None:
        for stirred in self._stirs:
            self._loop.call_soon_threadsafe(stirred.set)

    async def _renew(self) -> None:
        if self._in_hand:
            await in_database(actions.renew, list(self._in_hand))

    async def _review_all(self) -> None:
        while review := await in_database(actions.claim_next):
            self._in_hand.add(review.pk)
            try:
                await _finish(review)
            except ChoreFailed:
                await in_database(actions.give_up, review)
            finally:
                self._in_hand.discard(review.pk)


async def _finish(review: Review) -> None:
    moves = await in_database(lambda: list(review.game.moves.all()))
    while review.done < len(moves):
        tasks = tasks_for(review.game, moves, range(review.done, len(moves))[:_MOVES_A_BATCH])
        more = await asyncio.gather(*map(_opinion, tasks))
        if not await in_database(actions.add_opinions, review, more):
            return


async def _opinion(task: Json | None) -> Json | None:
    return task and await errands.do(opinions.CHORE, task)
