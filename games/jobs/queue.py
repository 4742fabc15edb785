"""The one queue, which carries tasks from the servers to the workers, and their replies back."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from django.conf import settings
from huey.constants import EmptyData

from games.jobs.doorbell import Doorbell
from games.jobs.storage import LIFE_S, STORAGE_ERRORS, open_storage

Json = dict[str, Any]
WorkerStatus = Literal["ready", "compiling", "starting"]
_STATUSES: tuple[WorkerStatus, ...] = ("ready", "compiling", "starting")
_REPORT_LIFE_S = 5
_SQLITE_POLL_S = 0.02
_UNRUNG_WAIT_S = 2


class Priority(IntEnum):
    """The highest goes first, but a task that has begun is never interrupted."""

    MINING = 0  # Nobody is waiting for it.
    REVIEW = 1
    ANALYSIS = 2
    MOVE = 3


@dataclass(frozen=True)
class Task:
    id: str
    priority: int
    kind: str
    payload: Json
    server: str  # Who gets the replies.


class Reply(TypedDict):
    """With neither a result nor an error, it says that the task is still running."""

    id: str
    result: NotRequired[Json]
    error: NotRequired[str]


class QueueDown(ConnectionError):
    pass


class Queue:
    def __init__(self, redis_url: str, data_dir: Path) -> None:
        self._is_redis = bool(redis_url)
        self._doorbell = Doorbell(data_dir / "workers")
        self._open = lru_cache(maxsize=64)(partial(open_storage, redis_url, data_dir / "engine-queue.sqlite3"))

    @contextmanager
    def _storage(self, name: str = "tasks") -> Iterator[Any]:
        try:
            yield self._open(f"hnefatafl_{name}")
        except STORAGE_ERRORS as error:
            raise QueueDown(str(error)) from error

    def _pop(self, name: str) -> bytes | None:
        """Redis wakes us when an item comes. With SQLite a worker waits for its bell, and a server polls."""
        with self._storage(name) as storage:
            item: bytes | None = storage.dequeue()
        if item is None and not self._is_redis and not (name == "tasks" and self._doorbell.wait(_UNRUNG_WAIT_S)):
            time.sleep(_SQLITE_POLL_S)
        return item

    def put(self, task: Task) -> None:
        # The id and priority come first, so that `waiting` need not parse every payload.
        item = f"{task.id} {task.priority} {json.dumps(vars(task))}"
        with self._storage() as storage:
            storage.enqueue(item.encode(), priority=task.priority)
            if not self._is_redis:
                self._doorbell.ring()

    def take(self) -> Task | None:
        """The next task, after a short wait for one."""
        item = self._pop("tasks")
        return None if item is None else Task(**json.loads(item.split(b" ", 2)[2]))

    def waiting(self, most: int | None = None) -> dict[str, int]:
        """The priority of each task that no worker has taken, by id, in the order in which they will be."""
        with self._storage() as storage:
            heads = [item.split(b" ", 2) for item in storage.enqueued_items(most)]
        return {head[0].decode(): int(head[1]) for head in heads}

    def count_moves(self, most: int | None = None) -> int:
        return list(self.waiting(most).values()).count(Priority.MOVE)

    def reply(self, server: str, reply: Reply) -> None:
        with self._storage(server) as storage:
            storage.enqueue(json.dumps(reply).encode())
            if self._is_redis:
                storage.conn.expire(storage.queue_key, LIFE_S)  # The server may be gone.

    def take_reply(self, server: str) -> Reply | None:
        item = self._pop(server)
        return None if item is None else json.loads(item)

    def report(self, status: WorkerStatus) -> None:
        with self._storage() as storage:
            if self._is_redis:
                storage.put_data(f"worker:{status}", str(time.time()).encode(), is_result=True)
            else:
                self._doorbell.report(status)

    def worker_status(self) -> WorkerStatus | Literal["absent"]:
        """The furthest that any worker has got lately. With the queue down, none is within reach."""
        with suppress(QueueDown), self._storage() as storage:
            is_reported = partial(_is_reported, storage) if self._is_redis else self._doorbell.statuses().__contains__
            return next(filter(is_reported, _STATUSES), "absent")
        return "absent"


def _is_reported(storage: Any, status: str) -> bool:
    reported = storage.peek_data(f"worker:{status}")
    return reported is not EmptyData and time.time() - float(reported) < _REPORT_LIFE_S


@cache
def task_queue() -> Queue:
    return Queue(settings.REDIS_URL, settings.DATA_DIR)
