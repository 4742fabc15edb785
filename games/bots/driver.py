"""Asks the engine on the computer's turn, and sees each search through to its move."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

from games.bots import turns
from games.bots.engine import engine_queue
from games.engine.worker import ROUND_S
from games.play.live.database import in_database
from games.play.live.repeating import every, forever, whenever
from games.play.signals import game_changed
from games.play.table import Table

# A search that has left the queue and has no answer by now went down with its worker, or with Redis.
LOST_AFTER_S = ROUND_S + 2
_COLLECT_EVERY_S = 0.02


@dataclass
class Asked:
    turn: turns.Turn
    queued_at: float  # When it was last seen in the queue.


class Driver:
    def __init__(self) -> None:
        self._asked: dict[str, Asked] = {}
        self._turn_came = asyncio.Event()
        self._has_asked = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    async def run(self) -> None:
        game_changed.connect(self._notice)
        await asyncio.gather(
            # Once a second it also sweeps for turns that another server left behind.
            whenever(self._turn_came, self._ask, at_latest_s=1),
            forever(self._collect),
            every(1, self._ask_again_if_lost),
        )

    def _notice(self, table: Table, **kwargs: Any) -> None:
        if table.game.computer_due_at is not None:
            self._loop.call_soon_threadsafe(self._turn_came.set)

    async def _ask(self) -> None:
        for turn in await in_database(turns.claim_due):
            if turn.search.id not in self._asked:
                self._asked[turn.search.id] = Asked(turn, time.monotonic())
                self._has_asked.set()
                await asyncio.to_thread(engine_queue().ask, turn.search)

    async def _collect(self) -> None:
        await self._has_asked.wait()
        await asyncio.sleep(_COLLECT_EVERY_S)
        if not self._asked:
            self._has_asked.clear()
            return
        answers = await asyncio.to_thread(engine_queue().collect, list(self._asked))
        answered = [(self._asked.pop(key).turn, answer) for key, answer in answers.items() if key in self._asked]
        await asyncio.gather(*(in_database(turns.play, turn, answer) for turn, answer in answered))

    async def _ask_again_if_lost(self) -> None:
        if not self._asked:
            return
        watched = list(self._asked.values())
        standing = await in_database(turns.renew, [asked.turn for asked in watched])
        waiting = await asyncio.to_thread(engine_queue().waiting_ids)
        now = time.monotonic()
        for asked in watched:
            search = asked.turn.search
            if search.id in waiting:
                asked.queued_at = now
            elif now - asked.queued_at > LOST_AFTER_S and search.id in self._asked:
                if asked.turn in standing:
                    asked.queued_at = now
                    await asyncio.to_thread(engine_queue().ask, search)
                else:
                    del self._asked[search.id]
