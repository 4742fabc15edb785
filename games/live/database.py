"""Lets the event loop use the database."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import OperationalError, connection
from django.utils.translation import activate, get_language

from games.live.pushes import pushes

Result = TypeVar("Result")

# Channels would send every socket through one thread, where one slow query stalls them all.
_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")
# Moves have threads of their own, so that a crowd that connects, or a large event, cannot fill the queue before them.
_move_threads = (
    ThreadPoolExecutor(settings.MOVE_THREADS, thread_name_prefix="moves") if settings.MOVE_THREADS else _threads
)
_thread = threading.local()


async def in_database(function: Callable[..., Result], *args: Any) -> Result:
    """The function runs in the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _speaking, get_language(), function, args)


async def among_moves(function: Callable[..., Result], *args: Any, language: str | None = None) -> Result:
    """For the players' actions, and what must keep its place among them.

    Its pushes come back with its result. That saves waking the event loop for each.
    """
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[Result] = loop.create_future()

    def run() -> None:
        with pushes.held_back() as publish:
            try:
                settle = partial(outcome.set_result, _speaking(language or settings.LANGUAGE_CODE, function, args))
            except Exception as error:
                settle = partial(outcome.set_exception, error)
        loop.call_soon_threadsafe(finish, publish, settle)

    def finish(publish: Callable[[], None], settle: Callable[[], None]) -> None:
        if not outcome.cancelled():
            settle()
        publish()

    _move_threads.submit(run)
    return await outcome


def _speaking(language: str | None, function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    if language and language != getattr(_thread, "language", None):  # Django is slow to say which is active.
        activate(language)
        _thread.language = language
    return _call(function, args)


def _call(function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    """Each thread keeps its connection, as taking one from the pool costs as much as a query."""
    if _is_broken():
        _reconnect()
    try:
        return function(*args)
    except OperationalError:
        if not _is_broken():
            raise
    try:
        _reconnect()
        return function(*args)
    finally:
        pushes.doubt_everywhere()  # The first try may have been committed, and its push never sent.


def _is_broken() -> bool:
    return bool(getattr(connection.connection, "closed", False))


def _reconnect() -> None:
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.drain()  # After a restart of Postgres every pooled connection would fail once.


def lock_for_transaction(name: int) -> None:
    """Waits for whoever holds the lock, on any server. SQLite's transactions already run one at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [name])


async def query_and_release(function: Callable[..., Result], *args: Any) -> Result:
    """For a request that then waits. It returns its connection at once, or such requests would use up the pool."""

    def call() -> Result:
        try:
            return function(*args)
        finally:
            if not connection.in_atomic_block:
                connection.close()

    return await sync_to_async(call)()
