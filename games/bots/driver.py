"""Asks the workers on the computer's turn, and plays their answer."""

import asyncio
import logging
from functools import partial
from typing import Any

from games.bots import search, turns
from games.jobs.queue import Priority, QueueDown
from games.jobs.requests import Failed, workers
from games.jobs.runner import given_up
from games.live.database import in_database
from games.live.loops import attempt, whenever
from games.live.quarantine import OUTAGES
from games.live.sleep import sleep, while_awake
from games.play.signals import game_changed
from games.play.table import Table

logger = logging.getLogger(__name__)

# So that a person can follow a turn of several steps.
_PAUSE_S, _ALL_PAUSES_S = 0.45, 1.0


class Driver:
    def __init__(self) -> None:
        # By game and turn_id: the turns in hand, and the later steps of answers that are being played.
        self._in_hand: dict[tuple[str, int], turns.Turn] = {}
        self._turn_came = asyncio.Event()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def wake(table: Table, **kwargs: Any) -> None:
            if table.game.computer_due_at is not None:
                loop.call_soon_threadsafe(self._wake)

        game_changed.connect(wake)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(while_awake(1, self._renew))
            await whenever(self._turn_came, partial(self.start_due, tasks))

    def _wake(self) -> None:
        sleep.wake()
        self._turn_came.set()

    async def sweep(self) -> None:
        """For turns that another server left behind."""
        self._turn_came.set()

    async def start_due(self, tasks: asyncio.TaskGroup) -> None:
        for turn in await in_database(turns.claim_due):
            if self._in_hand.setdefault((turn.game_id, turn.turn_id), turn) is turn:
                tasks.create_task(attempt(partial(self._take_turn, turn)))

    async def _renew(self) -> None:
        if self._in_hand:
            await in_database(turns.renew, list(self._in_hand.values()))

    async def _take_turn(self, turn: turns.Turn) -> None:
        try:
            for _attempt in range(turn.attempts_allowed):
                if await self._search_and_play(turn) or not await in_database(turns.renew, [turn]):
                    return
            logger.warning("The computer cannot find its move in the game %s. It will try again later.", turn.game_id)
            given_up.labels(search.TASK).inc()
            await in_database(turns.give_up, turn)
        finally:
            self._in_hand = {key: other for key, other in self._in_hand.items() if other is not turn}

    async def _search_and_play(self, turn: turns.Turn) -> bool:
        """False if the attempt failed. In an outage the claim lapses instead, and the turn is taken up afresh."""
        try:
            answer = search.Answer(**await workers.ask(search.TASK, vars(turn.search), Priority.MOVE))
            await self._play(turn, answer)
        except (QueueDown, *OUTAGES):
            raise
        except Exception as error:
            logger.warning("No move in the game %s: %s", turn.game_id, error, exc_info=not isinstance(error, Failed))
            return False
        return bool(answer.steps)

    async def _play(self, turn: turns.Turn, answer: search.Answer) -> None:
        steps = range(len(answer.steps))
        for step in steps:
            self._in_hand.setdefault((turn.game_id, turn.turn_id + step), turn)
        await asyncio.sleep(turn.lead_in_s - answer.search_ms / 1000)
        for step in steps:
            if step:
                await asyncio.sleep(min(_PAUSE_S, _ALL_PAUSES_S / (len(steps) - 1)))
            if not await in_database(turns.play, turn, answer, step):
                break
