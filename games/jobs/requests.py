"""A server's side of the queue: ask the workers for a task, and await its result."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field

from games.jobs.queue import Json, Priority, Reply, Task, task_queue
from games.live.loops import forever
from games.live.sleep import while_awake

# A worker reports on its task every second. One that is neither queued nor reported on for this long went down with
# its worker, or with Redis.
LOST_AFTER_S = 4


class Failed(Exception):
    """An attempt failed for a reason that the message gives, and that needs no traceback."""


class Lost(Failed):
    """The work was interrupted, which is seldom its own fault."""


@dataclass
class _Pending:
    reply: asyncio.Future[Reply]
    seen_at: float = field(default_factory=time.monotonic)


class Requests:
    def __init__(self) -> None:
        self._server = secrets.token_hex(8)
        self._pending: dict[str, _Pending] = {}
        self._has_asked = asyncio.Event()

    async def ask(self, kind: str, payload: Json, priority: Priority) -> Json:
        """Makes one attempt, and waits for as long as there is no worker. Raises Failed or QueueDown."""
        task = Task(secrets.token_hex(8), priority, kind, payload, self._server)
        pending = self._pending[task.id] = _Pending(asyncio.get_running_loop().create_future())
        try:
            await asyncio.to_thread(task_queue().put, task)
            pending.seen_at = time.monotonic()
            self._has_asked.set()
            reply = await pending.reply
        finally:
            del self._pending[task.id]
        if "error" in reply:
            raise Failed(reply["error"])
        return reply["result"]

    async def run(self) -> None:
        await asyncio.gather(forever(self._receive), while_awake(1, self._fail_lost))

    async def _receive(self) -> None:
        if not self._pending:
            self._has_asked.clear()
            await self._has_asked.wait()
        if reply := await asyncio.to_thread(task_queue().take_reply, self._server):
            self._note(reply)

    async def _fail_lost(self) -> None:
        if not (watched := dict(self._pending)):
            return
        waiting = await asyncio.to_thread(task_queue().waiting)
        for task_id, pending in watched.items():
            if task_id in waiting:
                pending.seen_at = time.monotonic()
            elif time.monotonic() - pending.seen_at > LOST_AFTER_S and not pending.reply.done():
                pending.reply.set_exception(Lost("The task was lost, as when its worker dies."))

    def _note(self, reply: Reply) -> None:
        if (pending := self._pending.get(reply["id"])) and not pending.reply.done():
            pending.seen_at = time.monotonic()
            if "result" in reply or "error" in reply:
                pending.reply.set_result(reply)


workers = Requests()
